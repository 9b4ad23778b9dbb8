import { applyTextFaults } from '../faults.ts';
import { illegalArgument, JavaException, javaInteger, pause } from '../shell/command.ts';
import type { Display } from '../system/display.ts';
import type { KeyInput } from '../system/key-dispatcher.ts';
import { keyNamed, metaOf } from '../system/keycodes.ts';
import { LONG_PRESS_MS } from '../system/touchscreen.ts';
import type { InputCall, InputCommand } from './input-call.ts';

const DOUBLE_TAP_GAP_MS = 40;

/** The API level that first knows each flag. Before that, it is read as the name of a key. */
const FLAGS = new Map([
  ['--longpress', 30],
  ['--doubletap', 31],
  ['--duration', 35],
  ['--async', 35],
  ['--delay', 35],
]);

function displayOf({ phone, displayId = -1 }: InputCall): Display | undefined {
  return displayId < 0 ? phone.focusedDisplay : phone.display(displayId);
}

function send(
  call: InputCall,
  action: KeyInput['action'],
  key: string,
  extra?: Partial<KeyInput>,
): void {
  const display = displayOf(call);
  const source = call.source ?? 'keyboard';
  if (display) call.phone.keys.inject(display, { action, key, source, meta: 0, ...extra });
}

export const text: InputCommand = ([word], call) => {
  if (word === undefined) throw illegalArgument('Invalid arguments for command: text');
  if (/[^ -~\t\n]/.test(word)) {
    throw new JavaException('NullPointerException', 'Attempt to get length of null array');
  }
  const typed = applyTextFaults(call.phone.faults, word.replaceAll('%s', ' '));
  const display = displayOf(call);
  if (display) call.phone.keys.type(display, typed);
};

async function press(
  call: InputCall,
  key: string,
  holdMs: number,
  longPress: boolean,
): Promise<void> {
  send(call, 'down', key);
  if (holdMs > 0) await pause(call, holdMs);
  if (longPress) send(call, 'down', key, { longPress });
  send(call, 'up', key);
}

export const keyevent: InputCommand = async (args, call) => {
  const { api } = call.phone;
  const words = [...args];
  const flags = new Map<string, number>();
  while (api >= (FLAGS.get(words[0] ?? '') ?? Infinity)) {
    const flag = words.shift() ?? '';
    flags.set(flag, ['--duration', '--delay'].includes(flag) ? javaInteger(words.shift()) : 0);
  }
  if (words.length === 0) throw illegalArgument('Invalid arguments for command: keyevent');
  if (flags.has('--longpress') && flags.has('--duration')) {
    throw illegalArgument('--duration and --longpress cannot be used at the same time.');
  }
  // Before API 33 a long press is only a flag on the event, and takes no time.
  const longPressMs = flags.has('--longpress') && api >= 33 ? LONG_PRESS_MS : 0;
  const holdMs = flags.get('--duration') ?? longPressMs;
  const delayMs = flags.get('--delay') ?? 0;

  for (const [index, key] of words.flatMap((word) => keyNamed(word, api) ?? []).entries()) {
    if (index > 0 && delayMs > 0) await pause(call, delayMs);
    await press(call, key, holdMs, flags.has('--longpress') || holdMs >= LONG_PRESS_MS);
    if (flags.has('--doubletap')) {
      await pause(call, DOUBLE_TAP_GAP_MS);
      await press(call, key, 0, false);
    }
  }
};

export const keycombination: InputCommand = async (args, call) => {
  const { api } = call.phone;
  const timed = api >= 33 && args[0] === '-t';
  const holdMs = timed ? javaInteger(args[1]) : 0;
  const keys = args.slice(timed ? 2 : 0).map((word) => {
    const key = keyNamed(word, api);
    if (!key) throw illegalArgument(`Unknown keycode: ${word}`);
    return key;
  });
  if (keys.length < 2) throw illegalArgument('keycombination requires at least 2 keycodes');

  // Before API 33 the events carry no meta state, so CTRL with A just types an a.
  const meta = (held: string[]): number => (api >= 33 ? metaOf(held) : 0);
  for (const [index, key] of keys.entries()) {
    send(call, 'down', key, { held: keys.slice(0, index), meta: meta(keys.slice(0, index + 1)) });
  }
  if (holdMs > 0) await pause(call, holdMs);
  for (const [index, key] of keys.entries()) {
    send(call, 'up', key, { meta: meta(keys.slice(index + 1)) });
  }
};
