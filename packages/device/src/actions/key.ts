import {
  quote,
  sleep,
  ThumbwrightError,
  type Driver,
  type KeyAction,
  type KeySource,
} from '@thumbwright/core';
import { POLL_MS } from '../read/polls.ts';
import { focusedScene, pickScene } from '../read/scenes.ts';
import type { Scene } from '../read/snapshot.ts';
import type { Hands, Outcome, Plan } from './plan.ts';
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

export async function planKey(hands: Hands, key: string, options: KeyOptions): Promise<Plan> {
  const { driver, perception, signal } = hands;
  const { action = 'press', source = 'keyboard', holdMs } = options;
  const scenes = await perception.screens.scenes(signal);
  const scene =
    options.display === undefined ? focusedScene(scenes) : pickScene(scenes, options.display);
  if (hidesKeyboard(key)) {
    const showing =
      options.display === undefined ? scenes.find(({ window }) => window.keyboard) : undefined;
    return {
      display: (showing ?? scene).display.id,
      send: () => hideKeyboard(hands, showing ?? scene),
    };
  }
  const input = { keys: splitKeys(key), action, source, holdMs, display: options.display };
  const verbs = {
    press: 'pressed',
    long_press: 'long-pressed',
    double_press: 'double-pressed',
    down: 'holding',
    up: 'released',
  };
  return {
    display: scene.display.id,
    send: async () => {
      const names = await hands.input(() => driver.keys.press(input, signal));
      const how = [
        source === 'keyboard' ? [] : `on the ${source}`,
        holdMs ? `for ${holdMs} ms` : [],
      ];
      const misread = /^\d$/.test(key) && names[0] !== key;
      return {
        summary: [verbs[action], names.join('+'), ...how.flat()].join(' '),
        notes: misread ? [`${key} was taken as a key code; the digit is KEYCODE_${key}`] : [],
      };
    },
  };
}

/** With no keyboard showing, Back would leave the screen. */
async function hideKeyboard(hands: Hands, { display, window }: Scene): Promise<Outcome> {
  const { driver, perception, signal } = hands;
  if (!window.keyboard) return { summary: 'no keyboard is showing, so nothing was pressed' };
  const back = {
    keys: ['BACK'],
    action: 'press' as const,
    source: 'keyboard' as const,
    display: display.id,
  };
  await hands.input(() => driver.keys.press(back, signal));
  const end = performance.now() + KEYBOARD_TIMEOUT_MS;
  while ((await perception.screens.scene(display.id, signal)).window.keyboard) {
    if (performance.now() > end) {
      const failure = new ThumbwrightError(
        'EXPECT_FAILED',
        'the keyboard is still showing',
        'Tap outside the field.',
      );
      return { summary: 'pressed BACK', failure };
    }
    await sleep(POLL_MS, signal);
  }
  return { summary: 'hid the keyboard' };
}
