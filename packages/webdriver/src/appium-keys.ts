import { keyNamed } from '@thumbwright/browser';
import { unsupported, type KeyInput } from '@thumbwright/core';

/** The bits of `KeyEvent.getMetaState`, for either key and for the left one. */
const META = new Map([
  ['SHIFT_LEFT', 0x41],
  ['ALT_LEFT', 0x12],
  ['CTRL_LEFT', 0x3000],
  ['META_LEFT', 0x30000],
]);
/** The constants of `InputDevice`. Older drivers take none, and use the keyboard. */
const SOURCES = { keyboard: undefined, dpad: 0x201, gamepad: 0x401 };

/** The arguments of Appium's `mobile: pressKey`, and the names of the keys. */
export function keyPress({ keys: given, action, source, holdMs }: KeyInput): {
  names: string[];
  press: object;
} {
  const keys = given.map(keyNamed);
  const bits = keys.slice(0, -1).map(({ name }) => META.get(name));
  if (action === 'down' || action === 'up' || holdMs) {
    throw unsupported('Appium cannot hold a key down', 'Use press or long_press.');
  }
  if (bits.includes(undefined)) {
    const cause = 'Appium combines a key only with SHIFT, CTRL, ALT and META';
    throw unsupported(cause, 'Press the keys one by one.');
  }
  const press = {
    keycode: keys.at(-1)?.code,
    metastate: bits.reduce((all = 0, bit = 0) => all | bit, undefined),
    isLongPress: action === 'long_press' || undefined,
    source: SOURCES[source],
  };
  return { names: keys.map(({ name }) => name), press };
}
