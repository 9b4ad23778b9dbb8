import { badArgument, unsupported, type KeyInput } from '@thumbwright/core';
import type { DeviceDescription } from '../device-info.ts';
import type { InputCapabilities } from '../input/help.ts';
import { displayArgs } from '../input/send.ts';
import { resolveKeys } from './names.ts';
import { apiOfKey } from './table.ts';

const MODIFIER = /^(CTRL|ALT|SHIFT|META)_(LEFT|RIGHT)$|^FUNCTION$/;
const LONG_PRESS_MS = 1000;

/** Android's names for the keys, in the order in which they go down. */
export function keyNames(press: KeyInput, api: number): string[] {
  const names = resolveKeys(press.keys, press.source);
  checkPress(press, names, api);
  // A modifier affects only the keys that go down after it.
  return names.toSorted((a, b) => Number(MODIFIER.test(b)) - Number(MODIFIER.test(a)));
}

/** A bare digit would read as a key code if it were given back to us. */
export function shownName(name: string): string {
  return /^\d+$/.test(name) ? constant(name) : name;
}

/** The one `input` call that does all of a key press. Throws when there is none. */
export function planPress(press: KeyInput, { api, input }: DeviceDescription): string[] {
  const names = keyNames(press, api);
  if (press.action === 'down' || press.action === 'up') {
    throw unsupported(
      'plain adb cannot leave a key down between calls',
      'Press it with a hold time, or combine keys as A+B.',
    );
  }
  if (press.source !== 'keyboard' && !input.sources.includes(press.source)) {
    throw unsupported(`this device's input command has no ${press.source}`, 'Use the keyboard.');
  }
  const [first = ''] = names;
  const verb = names.length > 1 ? combination(names, press, input) : single(first, press, input);
  return [press.source, ...displayArgs(input, press.display), ...verb];
}

function checkPress({ action, holdMs }: KeyInput, names: string[], api: number): void {
  if (names.length === 0 || new Set(names).size < names.length) {
    throw badArgument('a key is missing or repeated', 'Name each once.');
  }
  if (action === 'double_press' && holdMs) {
    throw badArgument('a double press cannot be held', 'Choose one.');
  }
  // The device would send KEYCODE_UNKNOWN and report success.
  // KeyEvent.keyCodeFromString: https://cs.android.com/android/platform/superproject/+/android-15.0.0_r36:frameworks/base/core/java/android/view/KeyEvent.java;l=3647
  const tooNew = names.find((name) => apiOfKey(name) > api);
  if (tooNew) {
    const cause = `${tooNew} needs API level ${apiOfKey(tooNew)}, and this device has ${api}`;
    throw unsupported(cause, 'Use another key.');
  }
}

function single(name: string, { action, holdMs }: KeyInput, input: InputCapabilities): string[] {
  const key = constant(name);
  if (holdMs) {
    if (input.keyDuration) return ['keyevent', '--duration', String(Math.round(holdMs)), key];
    const cause = 'holding a key for a set time over plain adb needs Android 15';
    throw unsupported(cause, 'Use a long press with no hold time.');
  }
  if (action === 'long_press') {
    if (input.longPress) return ['keyevent', '--longpress', key];
    throw unsupported("this device's input command has no long press", 'Use a plain press.');
  }
  if (action !== 'double_press') return ['keyevent', key];
  return input.doubleTap ? ['keyevent', '--doubletap', key] : ['keyevent', key, key];
}

function combination(names: string[], press: KeyInput, input: InputCapabilities): string[] {
  if (!input.combination) {
    const cause = 'pressing keys together over plain adb needs Android 12';
    throw unsupported(cause, 'Press them one at a time.');
  }
  if (press.action === 'double_press') {
    throw unsupported('plain adb cannot double-press a combination', 'Press it twice.');
  }
  const holdMs = press.holdMs || (press.action === 'long_press' ? LONG_PRESS_MS : 0);
  // Android 12 sends every key of a combination with no meta state.
  // InputShellCommand.sendKeyCombination: https://cs.android.com/android/platform/superproject/+/android-12.0.0_r34:frameworks/base/services/core/java/com/android/server/input/InputShellCommand.java;l=493
  if (!input.timedCombination && names.some((name) => MODIFIER.test(name))) {
    throw unsupported(
      'before Android 13 the input command drops modifiers, so the app would get the plain key',
      'Use a key of its own (COPY, CUT, PASTE) or the menu on screen.',
    );
  }
  if (!input.timedCombination && holdMs) {
    throw unsupported(
      'holding a combination over plain adb needs Android 13',
      'Use a plain press.',
    );
  }
  const hold = holdMs ? ['-t', String(Math.round(holdMs))] : [];
  return ['keycombination', ...hold, ...names.map(constant)];
}

function constant(name: string): string {
  return `KEYCODE_${name}`;
}
