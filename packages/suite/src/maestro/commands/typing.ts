// Text and keys. The clipboard of a flow is a variable, as in Maestro, and not that of the device.
import * as z from 'zod';
import { oneOf, text, whole } from '../fields.ts';
import { findElement } from '../look-up.ts';
import { templatesOf } from '../own-keys.ts';
import { selector, type Selector } from '../selector.ts';
import { defineCommand, type CommandType, type FlowStep } from '../types.ts';

/** Android's key for each name of Maestro's. */
export const KEYS: Record<string, string> = {
  Enter: 'ENTER',
  Backspace: 'DEL',
  Back: 'BACK',
  Home: 'HOME',
  Lock: 'SOFT_SLEEP',
  Power: 'POWER',
  Escape: 'ESCAPE',
  // Maestro 2.8 sends key code 62 for this one, which is the space bar.
  Tab: 'TAB',
  'Volume Up': 'VOLUME_UP',
  'Volume Down': 'VOLUME_DOWN',
  'Remote Dpad Up': 'DPAD_UP',
  'Remote Dpad Down': 'DPAD_DOWN',
  'Remote Dpad Left': 'DPAD_LEFT',
  'Remote Dpad Right': 'DPAD_RIGHT',
  'Remote Dpad Center': 'DPAD_CENTER',
  'Remote Media Play Pause': 'MEDIA_PLAY_PAUSE',
  'Remote Media Stop': 'MEDIA_STOP',
  'Remote Media Next': 'MEDIA_NEXT',
  'Remote Media Previous': 'MEDIA_PREVIOUS',
  'Remote Media Rewind': 'MEDIA_REWIND',
  'Remote Media Fast Forward': 'MEDIA_FAST_FORWARD',
  'Remote System Navigation Up': 'SYSTEM_NAVIGATION_UP',
  'Remote System Navigation Down': 'SYSTEM_NAVIGATION_DOWN',
  'Remote Button A': 'BUTTON_A',
  'Remote Button B': 'BUTTON_B',
  'Remote Menu': 'MENU',
  'TV Input': 'TV_INPUT',
  'TV Input HDMI 1': 'TV_INPUT_HDMI_1',
  'TV Input HDMI 2': 'TV_INPUT_HDMI_2',
  'TV Input HDMI 3': 'TV_INPUT_HDMI_3',
};

/** Maestro's MAX_ERASE_CHARACTERS. */
const ERASED_BY_DEFAULT = 50;

/**
 * Types at the cursor of whatever has the focus. As in Maestro, it passes if the app shows no sign
 * of the text, since a flow may be testing that a field refuses it.
 */
export async function typeText(typed: string, step: FlowStep, display?: number): Promise<void> {
  if (typed === '') return;
  const { notes = [] } = await step.send({ tool: 'input_text', text: typed, display });
  for (const note of notes) {
    if (/does not hold the text|went nowhere/.test(note)) step.warn(note);
    else step.note(note);
  }
}

async function pressKey(key: string, step: FlowStep, display?: number): Promise<void> {
  await step.send({ tool: 'press_key', key, display });
}

/** Maestro presses Back whether or not a keyboard shows, and a flow may count on where that leads. */
async function hideKeyboard(step: FlowStep, display?: number): Promise<void> {
  const { text: reply } = await step.callTool('press_key', { key: 'hide_keyboard', display });
  if (!reply.includes('no keyboard is showing')) return;
  step.warn('no keyboard was showing, so Back went to the app, as in Maestro');
  await pressKey('BACK', step, display);
}

async function copyTextFrom(sought: Selector, step: FlowStep): Promise<void> {
  const { nodeText, value, label } = await findElement(sought, step);
  step.scripts.copiedText = nodeText ?? (value || label);
  if (step.scripts.copiedText === '') step.note('the element has no text');
  step.result.output = step.scripts.copiedText;
}

const onDisplay = { display: whole.optional() };

export const TYPING: CommandType[] = [
  defineCommand({
    name: 'inputText',
    args: z.strictObject({ text, ...onDisplay }),
    shorthand: 'text',
    run: (args, step) => typeText(args.text, step, args.display),
  }),
  defineCommand({
    name: 'eraseText',
    args: z.strictObject({
      charactersToErase: whole.pipe(z.number().max(10_000)).optional(),
      ...onDisplay,
    }),
    shorthand: 'charactersToErase',
    async run({ charactersToErase: count = ERASED_BY_DEFAULT, display }, step) {
      if (count > 0) await step.send({ tool: 'erase_text', count, display });
    },
  }),
  defineCommand({
    name: 'pressKey',
    args: z.strictObject({ key: oneOf(...Object.keys(KEYS)), ...onDisplay }),
    shorthand: 'key',
    run: ({ key, display }, step) => pressKey(KEYS[key] ?? key, step, display),
  }),
  defineCommand({
    name: 'back',
    args: z.strictObject(onDisplay),
    run: ({ display }, step) => pressKey('BACK', step, display),
  }),
  defineCommand({
    name: 'hideKeyboard',
    args: z.strictObject(onDisplay),
    run: ({ display }, step) => hideKeyboard(step, display),
  }),
  defineCommand({
    name: 'copyTextFrom',
    args: selector,
    shorthand: 'text',
    files: templatesOf,
    run: copyTextFrom,
  }),
  defineCommand({
    name: 'setClipboard',
    args: z.strictObject({ text }),
    shorthand: 'text',
    offDevice: true,
    run(args, { scripts }) {
      scripts.copiedText = args.text;
      return Promise.resolve();
    },
  }),
  defineCommand({
    name: 'pasteText',
    args: z.strictObject(onDisplay),
    async run({ display }, step) {
      const { copiedText } = step.scripts;
      if (copiedText === undefined) step.note('nothing has been copied, so nothing was typed');
      else await typeText(copiedText, step, display);
    },
  }),
];
