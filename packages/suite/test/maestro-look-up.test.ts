// Look-ups on a stub, where a test can set each reading and skip the wait of 17 or 7 seconds.
import { expect, test } from 'vitest';
import { ThumbwrightError } from '@thumbwright/core';
import { TAPS } from '../src/maestro/commands/taps.ts';
import { isNotVisible, isVisible } from '../src/maestro/presence.ts';

const [tapOn] = TAPS;

function stepOn(device, written = {}, mayHeal = false) {
  return {
    device,
    mayHeal,
    command: { type: tapOn, written, optional: false },
    state: { lastInteraction: -Infinity },
    result: {},
    note: () => undefined,
    record: (result) => result,
  };
}

test.each([isVisible, isNotVisible])('a condition is false only on evidence', async (holds) => {
  const failing = (inconclusive) => ({
    waitFor: () =>
      Promise.reject(new ThumbwrightError('EXPECT_FAILED', 'no', 'Look.', { inconclusive })),
  });
  expect(await holds({ text: 'Offer' }, stepOn(failing(false)))).toBe(false);
  await expect(holds({ text: 'Offer' }, stepOn(failing(true)))).rejects.toMatchObject({
    inconclusive: true,
  });
});

test('a condition takes a drawn text that was not seen for absent, and warns', async () => {
  const hint = 'Use image= with a template, expect what should show instead, or take a screenshot.';
  const doubt = new ThumbwrightError('EXPECT_FAILED', 'cannot tell', hint, { inconclusive: true });
  const warnings = [];
  const device = { elements: async () => [], waitFor: () => Promise.reject(doubt) };
  const step = { ...stepOn(device), warn: (text) => warnings.push(text) };
  expect(await isVisible({ drawnText: 'You win' }, step)).toBe(false);
  expect(await isNotVisible({ drawnText: 'You win' }, step)).toBe(true);
  expect(warnings).toEqual(Array(2).fill(expect.stringContaining('without proof')));
});

test('a repair is suggested as commands, and only for a touch that may be healed', async () => {
  const error = new ThumbwrightError('NOT_FOUND', 'no', 'Look.', { delivery: 'not_sent' });
  const act = async ({ target }, heal) => {
    const steps = [
      { tool: 'press_key', key: 'hide_keyboard' },
      { tool: 'swipe', direction: 'up', until: target },
      { tool: 'tap', target: 'Pay (now)' },
    ];
    return heal ? { repair: { summary: 'repaired', steps } } : { error };
  };
  async function tap(written, mayHeal) {
    const step = stepOn({ act }, written, mayHeal);
    await tapOn.run(tapOn.args.parse(written), step);
    return step.result.healing.suggestedSteps.map(({ text }) => text);
  }
  expect(await tap({ text: 'Pay', repeat: 2 }, true)).toEqual([
    'hideKeyboard',
    'scrollUntilVisible: { element: { text: Pay }, direction: DOWN }',
    String.raw`tapOn: { text: Pay \(now\), repeat: 2 }`,
  ]);
  await expect(tap({ text: 'Pay' }, false)).rejects.toThrow('nothing visible matches "Pay"');
  await expect(tap({ text: 'Pay', index: 1 }, true)).rejects.toThrow('nothing visible matches');
});

test('an element that came late is tapped once it has stopped moving', async () => {
  const tops = [900, 500, 300, 300];
  const seenAtTaps = [];
  let top;
  const device = {
    waitFor: () => Promise.resolve(),
    async elements() {
      top = tops.shift();
      return [{ bounds: { left: 0, top, right: 100, bottom: top + 50 } }];
    },
    async act() {
      seenAtTaps.push(top);
      return top ? {} : { error: new ThumbwrightError('NOT_FOUND', 'no', 'Look.') };
    },
  };
  const step = { ...stepOn(device), state: { lastInteraction: performance.now() } };
  await tapOn.run(tapOn.args.parse({ text: 'Accept' }), step);
  expect(seenAtTaps).toEqual([undefined, 300]);

  // One that is there at once costs no reading but that of the tap.
  tops.push(1);
  await tapOn.run(tapOn.args.parse({ text: 'Accept' }), step);
  expect(tops).toEqual([1]);
});
