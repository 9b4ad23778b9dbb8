import { sleep } from '@thumbwright/core';
import * as z from 'zod';
import type { ActionResult } from '../../device.ts';
import { flag, whole } from '../fields.ts';
import { checkOwnKeys, namesElement, templatesOf } from '../own-keys.ts';
import { pixelTarget, point, pointTarget } from '../point.ts';
import { displayOf } from '../selector-target.ts';
import { SELECTOR_KEYS } from '../selector.ts';
import { replyWithin, settle } from '../settle.ts';
import { tapElement, type Tap } from '../touch.ts';
import { defineCommand, type CommandType, type FlowStep } from '../types.ts';

/** Maestro's times: AndroidDriver.longPress, and DEFAULT_REPEAT_DELAY. */
const LONG_PRESS_MS = 3000;
const DELAY_MS = 100;
/** The most taps that one call of the tool sends. */
const MAX_COUNT = 20;

const args = z
  .strictObject({
    ...SELECTOR_KEYS,
    point: point.optional(),
    repeat: whole.optional(),
    delay: whole.optional(),
    retryTapIfNoChange: flag.optional(),
    waitUntilVisible: flag.optional(),
    waitToSettleTimeoutMs: whole.optional(),
  })
  .transform(
    ({
      point,
      repeat,
      delay,
      retryTapIfNoChange,
      waitUntilVisible,
      waitToSettleTimeoutMs,
      ...selector
    }) => ({
      selector,
      point,
      repeat,
      delay,
      retryTapIfNoChange,
      waitUntilVisible,
      waitToSettleTimeoutMs,
    }),
  )
  .superRefine(({ selector, point }, context) => {
    checkOwnKeys(selector, context);
    if (!point && !namesElement(selector)) context.addIssue('give a selector or a point');
  });

type TapArgs = z.output<typeof args>;

/** Sends `count` taps, `delayMs` apart. `first` aims the first, and the others go to its point. */
async function tapSeries(
  step: FlowStep,
  first: (tap: Tap) => Promise<ActionResult>,
  tap: Tap,
  count: number,
  delayMs: number,
): Promise<ActionResult> {
  // Only taps that are timed on the device are sure to count as a double tap.
  if (count === 1 || (delayMs <= DELAY_MS && count <= MAX_COUNT)) return first({ ...tap, count });
  let result = await first({ ...tap, reply: 'none' });
  const target = result.point && pixelTarget(result.point);
  const start = performance.now();
  for (let sent = 1; sent < count; sent++) {
    await sleep(start + sent * delayMs - performance.now(), step.signal);
    result = await step.send({ ...tap, target, reply: sent < count - 1 ? 'none' : tap.reply });
  }
  return result;
}

async function tapOn(given: TapArgs, step: FlowStep, times = 1, holdMs?: number): Promise<void> {
  const { selector, point, delay = DELAY_MS, retryTapIfNoChange, waitToSettleTimeoutMs } = given;
  const display = displayOf(selector);
  // Only a read-back can tell that nothing changed.
  const reply = retryTapIfNoChange ? undefined : replyWithin(waitToSettleTimeoutMs);
  const series = (first: (tap: Tap) => Promise<ActionResult>): Promise<ActionResult> =>
    tapSeries(
      step,
      first,
      { tool: 'tap', display, hold_ms: holdMs, reply },
      Math.max(1, times),
      delay < 0 ? DELAY_MS : delay,
    );

  let result = await series((tap) =>
    point && !namesElement(selector)
      ? step.send({ ...tap, target: pointTarget(point) })
      : tapElement(tap, selector, step, given),
  );
  if (retryTapIfNoChange && result.verdict === 'unchanged' && result.point) {
    const target = pixelTarget(result.point);
    step.note('nothing changed, so the tap was sent again');
    result = await series((tap) => step.send({ ...tap, target }));
  }
  await settle(step, result, display, waitToSettleTimeoutMs);
}

const touch = { args, shorthand: 'text', files: templatesOf };

export const TAPS: CommandType[] = [
  defineCommand({
    ...touch,
    name: 'tapOn',
    run: (given, step) => tapOn(given, step, given.repeat),
  }),
  defineCommand({ ...touch, name: 'doubleTapOn', run: (given, step) => tapOn(given, step, 2) }),
  defineCommand({
    ...touch,
    name: 'longPressOn',
    run: (given, step) => tapOn(given, step, 1, LONG_PRESS_MS),
  }),
];
