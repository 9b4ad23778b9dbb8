// Finds the element that a command works on, or says why there is none.
import { ThumbwrightError } from '@thumbwright/core';
import type { SuiteElement } from '../device.ts';
import { choose, lookFor } from './matches.ts';
import { usesOwnKey } from './own-keys.ts';
import { isUnproven, timeLeft, waitUntil } from './presence.ts';
import { nameOf } from './selector-target.ts';
import type { Selector } from './selector.ts';
import type { FlowStep } from './types.ts';

/** Waits for the selector's element. */
export async function findElement(selector: Selector, step: FlowStep): Promise<SuiteElement> {
  const end = performance.now() + timeLeft(step);
  for (let overdue = false; ; overdue = performance.now() >= end) {
    const element = choose(selector, await lookFor(selector, step), step);
    if (element) return element;
    const left = Math.max(0, Math.ceil(end - performance.now()));
    const miss = await waitUntil(selector, 'visible', step, left);
    if (miss) throw notFound(selector, miss);
    if (overdue) {
      const cause = `${nameOf(selector)} keeps coming and going`;
      throw new ThumbwrightError('NOT_FOUND', cause, 'Wait for the screen to settle first.');
    }
    step.state.mayBeMoving = true;
  }
}

/** Rewords a tool's report of a miss for a flow, which has no refs and cannot observe. */
export function notFound(
  selector: Selector,
  miss: ThumbwrightError,
  remedy = 'use scrollUntilVisible or extendedWaitUntil first',
): ThumbwrightError {
  const { message, details, inconclusive } = miss;
  if (isUnproven(miss)) {
    const hint = 'Check the screen. If it is there, find it with a template.';
    const cause = `${nameOf(selector)} was not seen`;
    return new ThumbwrightError('NOT_FOUND', cause, hint, { details, inconclusive });
  }
  if (inconclusive)
    return new ThumbwrightError('NOT_FOUND', message, miss.hint, { details, inconclusive });
  const how = usesOwnKey(selector) ? '' : ' A text or id is a regular expression for all of it.';
  const hint = `Check the screen, or ${remedy}.${how}`;
  const cause = `nothing visible matches ${nameOf(selector)}`;
  return new ThumbwrightError('NOT_FOUND', cause, hint, { details });
}
