import type { Arguments } from '../run/arguments.ts';
import type { StepContext } from '../run/step.ts';
import { act, choiceOf } from '../run/targets.ts';
import { AREA, type Keyword } from './keyword.ts';

/** optics' special keys, with Android's name where it differs. */
const KEYS = new Map(
  'enter tab space escape back home menu search camera power volume_up volume_down page_up page_down backspace=DEL delete=FORWARD_DEL up=DPAD_UP down=DPAD_DOWN left=DPAD_LEFT right=DPAD_RIGHT'
    .split(' ')
    .map((entry) => [entry.replace(/=.*/, ''), entry.replace(/.*=/, '').toUpperCase()]),
);

/** `<enter>`, or the older `enter_key` where `older` allows it. */
function keyIn(args: Arguments, name: string, older = false): string | undefined {
  if (args.isLiteral(name)) return undefined;
  const [, bracketed, suffixed] = /^<(\w+)>$|^(\w+)_key$/.exec(args.text(name).toLowerCase()) ?? [];
  return KEYS.get(bracketed ?? (older ? suffixed : undefined) ?? '');
}

async function enter(args: Arguments, step: StepContext, text: string): Promise<void> {
  const given = { text, ...args.pick('clear', 'submit', 'display') };
  await act(step, 'type_text', given, { target: args.locators('element') }, choiceOf(args));
}

async function enterHere(args: Arguments, step: StepContext, name: string): Promise<void> {
  const key = keyIn(args, name, name === 'text_input');
  const typed = { text: args.text(name), ...args.pick('clear', 'submit', 'display') };
  if (key) await step.send('press_key', { key, ...args.pick('display') });
  else await step.send('type_text', typed);
}

export const TEXT: Keyword[] = [
  {
    name: 'Enter Text',
    signature: `element text ${AREA} event_name? index? * clear? submit? display?`,
    about: "Replace a field's text, or press a key such as <enter> in it.",
    async run(args, step) {
      const key = keyIn(args, 'text');
      if (!key) return enter(args, step, args.text('text'));
      const display = args.pick('display');
      await act(step, 'tap', display, { target: args.locators('element') }, choiceOf(args));
      await step.send('press_key', { key, ...display });
    },
  },
  {
    name: 'Enter Number',
    signature: `element number ${AREA} event_name? index? * clear? submit? display?`,
    about: "Replace a field's text with a number, as it is written.",
    run: (args, step) => enter(args, step, args.text('number')),
  },
  {
    name: 'Clear Element Text',
    signature: `element ${AREA} event_name? index? * display?`,
    about: 'Empty a field.',
    run: (args, step) => enter(args, step, ''),
  },
  {
    name: 'Enter Text Direct',
    signature: 'text event_name? * clear? submit? display?',
    about: 'Type into the focused field.',
    run: (args, step) => enterHere(args, step, 'text'),
  },
  {
    name: 'Enter Text Using Keyboard',
    signature: 'text_input event_name? * display?',
    about: 'Type into the focused field, or press a key such as <enter>.',
    run: (args, step) => enterHere(args, step, 'text_input'),
  },
];
