import {
  POLL_MS,
  quote,
  sleep,
  ThumbwrightError,
  type Driver,
  type KeyAction,
  type KeySource,
} from '@thumbwright/core';
import { stateForKeys, type DisplayState } from '../read/display-state.ts';
import type { ActionContext, Outcome, Plan } from './plan.ts';
import type { ActionOptions } from './result.ts';

export interface KeyOptions extends ActionOptions {
  action?: KeyAction;
  source?: KeySource;
  holdMs?: number;
}

const KEYBOARD_TIMEOUT_MS = 3000;

const hidesKeyboard = (key: string): boolean => key.trim().toLowerCase() === 'hide_keyboard';

function splitKeys(key: string): string[] {
  const keys = key.split('+').map((name) => name.trim());
  if (!keys.includes('')) return keys;
  const hint = 'Write a combination as CTRL+A, and the plus key as PLUS.';
  throw new ThumbwrightError('UNKNOWN_KEY', `${quote(key, 80)} has an empty part`, hint);
}

/** Refuses a key that the driver does not know, and sends nothing. */
export function checkKey(driver: Driver, key: string, source: KeySource = 'keyboard'): void {
  if (!hidesKeyboard(key)) driver.keys.checkKeys?.(splitKeys(key), source);
}

export async function planKey(
  context: ActionContext,
  key: string,
  options: KeyOptions,
): Promise<Plan> {
  const { driver, perception, signal } = context;
  const { action = 'press', source = 'keyboard', holdMs } = options;
  const states = await perception.screens.states(signal);
  const state = stateForKeys(states, options.display);
  if (hidesKeyboard(key)) {
    const showing =
      options.display === undefined ? states.find(({ window }) => window.keyboard) : undefined;
    const target = showing ?? state;
    return { display: target.display.id, send: () => hideKeyboard(context, target) };
  }
  const unfocused = state !== stateForKeys(states);
  const { display } = options;
  const input = { keys: splitKeys(key), action, source, holdMs, display, unfocused };
  const verbs = {
    press: 'pressed',
    long_press: 'long-pressed',
    double_press: 'double-pressed',
    down: 'holding',
    up: 'released',
  };
  return {
    display: state.display.id,
    send: async () => {
      const names = await context.input(() => driver.keys.press(input, signal));
      const how = [
        source === 'keyboard' ? [] : `on the ${source}`,
        holdMs ? `for ${holdMs} ms` : [],
      ];
      // Android reads a bare number as a key code. See KeyEvent.keyCodeFromString:
      // https://cs.android.com/android/platform/superproject/main/+/main:frameworks/base/core/java/android/view/KeyEvent.java
      const misread = /^\d$/.test(key) && names[0] !== key;
      return {
        summary: [verbs[action], names.join('+'), ...how.flat()].join(' '),
        notes: misread ? [`${key} was taken as a key code; the digit is KEYCODE_${key}`] : [],
      };
    },
  };
}

/**
 * Back is pressed only while a keyboard shows, since otherwise it reaches the app and leaves the
 * screen. See InputMethodService.handleBack:
 * https://cs.android.com/android/platform/superproject/main/+/main:frameworks/base/core/java/android/inputmethodservice/InputMethodService.java
 */
async function hideKeyboard(
  context: ActionContext,
  { display, window }: DisplayState,
): Promise<Outcome> {
  const { perception, signal } = context;
  if (!window.keyboard) return { summary: 'no keyboard is showing, so nothing was pressed' };
  await sendKey(context, 'BACK', { window });
  const end = performance.now() + KEYBOARD_TIMEOUT_MS;
  while ((await perception.screens.state(display.id, signal)).window.keyboard) {
    if (performance.now() > end) {
      const cause = 'the keyboard is still showing';
      const failure = new ThumbwrightError('EXPECT_FAILED', cause, 'Tap outside the field.');
      return { summary: 'pressed BACK', failure };
    }
    await sleep(POLL_MS, signal);
  }
  return { summary: 'hid the keyboard' };
}

/** Presses one keyboard key as part of a larger action. */
export async function sendKey(
  { driver, input, signal }: ActionContext,
  key: string,
  { window }: Pick<DisplayState, 'window'>,
): Promise<void> {
  const to = { display: window.display, unfocused: !window.focused };
  await input(() =>
    driver.keys.press({ keys: [key], action: 'press', source: 'keyboard', ...to }, signal),
  );
}
