import type { Action } from '../device.ts';
import type { Arguments } from '../step/arguments.ts';
import type { StepContext } from '../step/context.ts';
import { act, matchOptionsOf, tapElement } from '../step/targets.ts';
import { AREA, type Keyword } from './keyword.ts';

/**
 * The special keys of optics, the test framework whose suite format we read, with Android's name
 * where it differs.
 */
const KEYS = new Map(
  'enter tab space escape back home menu search camera power volume_up volume_down page_up page_down backspace=DEL delete=FORWARD_DEL up=DPAD_UP down=DPAD_DOWN left=DPAD_LEFT right=DPAD_RIGHT'
    .split(' ')
    .map((entry) => [entry.replace(/=.*/, ''), entry.replace(/.*=/, '').toUpperCase()]),
);

/** The key that a cell names: `<enter>`, or the older `enter_key` where `older` allows it. */
function keyIn(args: Arguments, name: string, older = false): string | undefined {
  if (args.isLiteral(name)) return undefined;
  const [, bracketed, suffixed] = /^<(\w+)>$|^(\w+)_key$/.exec(args.text(name).toLowerCase()) ?? [];
  return KEYS.get(bracketed ?? (older ? suffixed : undefined) ?? '');
}

function typing(args: Arguments, text: string): Action {
  const options = { clear: args.flag('clear'), submit: args.flag('submit'), display: args.display };
  return { tool: 'type_text', text, ...options };
}

function typeInElement(args: Arguments, step: StepContext, text: string): Promise<void> {
  return act(step, typing(args, text), { target: args.locators('element') }, matchOptionsOf(args));
}

async function typeInFocused(args: Arguments, step: StepContext, name: string): Promise<void> {
  const key = keyIn(args, name, name === 'text_input');
  await step.send(
    key ? { tool: 'press_key', key, display: args.display } : typing(args, args.text(name)),
  );
}

export const TEXT: Keyword[] = [
  {
    name: 'Enter Text',
    signature: `element text ${AREA} event_name? index? * clear? submit? display?`,
    description: "Replace a field's text, or press a key such as <enter> in it.",
    async run(args, step) {
      const key = keyIn(args, 'text');
      if (!key) return typeInElement(args, step, args.text('text'));
      await tapElement(step, args);
      await step.send({ tool: 'press_key', key, display: args.display });
    },
  },
  {
    name: 'Enter Number',
    signature: `element number ${AREA} event_name? index? * clear? submit? display?`,
    description: "Replace a field's text with a number, as it is written.",
    run: (args, step) => typeInElement(args, step, args.text('number')),
  },
  {
    name: 'Clear Element Text',
    signature: `element ${AREA} event_name? index? * display?`,
    description: 'Empty a field.',
    run: (args, step) => typeInElement(args, step, ''),
  },
  {
    name: 'Enter Text Direct',
    signature: 'text event_name? * clear? submit? display?',
    description: 'Type into the focused field.',
    run: (args, step) => typeInFocused(args, step, 'text'),
  },
  {
    name: 'Enter Text Using Keyboard',
    signature: 'text_input event_name? * display?',
    description: 'Type into the focused field, or press a key such as <enter>.',
    run: (args, step) => typeInFocused(args, step, 'text_input'),
  },
];
