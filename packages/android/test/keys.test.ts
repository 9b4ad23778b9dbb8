import type { KeyInput } from '@thumbwright/core';
import { expect, test } from 'vitest';
import { direct } from './rig.ts';

const press = (keys: string, more: Partial<KeyInput> = {}): KeyInput => ({
  keys: keys.split('+'),
  action: 'press',
  source: 'keyboard',
  ...more,
});

test('names, aliases and codes reach the device as the right keys', async () => {
  const { driver, device } = await direct({ api: 36 });
  const gamepad = { source: 'gamepad' } as const;
  const cases: [KeyInput, number[]][] = [
    [press('keycode_enter'), [66]],
    [press('Volume Up'), [24]],
    [press('esc'), [111]],
    [press('Backspace'), [67]],
    [press('7'), [7]],
    [press('KEYCODE_7'), [14]],
    [press('7+ctrl'), [113, 14]],
    [press('a'), [29]],
    [press('a', gamepad), [96]],
    [press('KEYCODE_A', gamepad), [29]],
    [press('L1+start', gamepad), [102, 108]],
    [press('down', { source: 'dpad', action: 'double_press' }), [20, 20]],
    [press('PROFILE_SWITCH'), [288]],
  ];
  for (const [input, codes] of cases) {
    device.events.length = 0;
    await driver.keys.press(input);
    const downs = device.events.filter((event) => event.type === 'key' && event.action === 'down');
    expect(downs).toMatchObject(codes.map((code) => ({ code, source: input.source })));
  }
  expect(await driver.keys.press(press('1+shift'))).toEqual(['SHIFT_LEFT', 'KEYCODE_1']);
  expect(await driver.keys.press(press('312'))).toEqual(['RECENT_APPS']);
  expect(await driver.keys.press(press('337'))).toEqual(['F24']);
});

test.each([
  [30, press('a', { action: 'double_press' }), 'keyevent KEYCODE_A KEYCODE_A'],
  [30, press('a', { action: 'long_press', display: 2 }), '-d 2 keyevent --longpress KEYCODE_A'],
  [31, press('a+b'), 'keycombination KEYCODE_A KEYCODE_B'],
  [33, press('alt+b', { holdMs: 20 }), 'keycombination -t 20 KEYCODE_ALT_LEFT KEYCODE_B'],
  [35, press('a', { holdMs: 20 }), 'keyevent --duration 20 KEYCODE_A'],
])('API %i uses what it has (%#)', async (api, input, command) => {
  const { driver, device } = await direct({ api });
  await driver.keys.press(input);
  expect(device.commandLines.at(-1)).toBe(`input keyboard ${command}`);
});

test.each([
  [30, press('a+b'), 'UNSUPPORTED', 'Android 12'],
  [31, press('ctrl+a'), 'UNSUPPORTED', 'drops modifiers'],
  [34, press('a', { holdMs: 500 }), 'UNSUPPORTED', 'Android 15'],
  [34, press('SCREENSHOT'), 'UNSUPPORTED', 'API level 35'],
  [36, press('a', { action: 'down' }), 'UNSUPPORTED', 'between calls'],
  [36, press('ctrl+entr'), 'UNKNOWN_KEY', 'Try ENTER'],
  [36, press('delete'), 'UNKNOWN_KEY', 'FORWARD_DEL'],
  [36, press('0'), 'UNKNOWN_KEY', 'KEYCODE_0'],
  [36, press('9000'), 'UNKNOWN_KEY', 'not a key code'],
  [36, press('a+A'), 'BAD_ARGUMENT', 'repeated'],
])('API %i refuses what it cannot do, and sends nothing (%#)', async (api, input, code, words) => {
  const { driver, device } = await direct({ api });
  const error = await driver.keys.press(input).catch((thrown: unknown) => thrown);
  expect(error).toMatchObject({ code, delivery: 'not_sent' });
  const { message, hint } = error as { message: string; hint: string };
  expect(`${message}. ${hint}`).toContain(words);
  expect(device.events).toEqual([]);
});
