// Assertions. They are never healed.
import { hasCode, quote, sleep, ThumbwrightError } from '@thumbwright/core';
import type { Locator } from './locators.ts';
import type { StepContext } from './step.ts';
import { isUnusable, matchesOf, POLL_MS, refOf } from './targets.ts';
import type { Args } from './types.ts';

interface Wanted {
  state: string;
  display: Args;
}

/** Undefined when the locator is in the state, and otherwise why not. */
async function faultOf(
  step: StepContext,
  locator: Locator,
  { state, display }: Wanted,
  timeoutMs: number,
): Promise<ThumbwrightError | undefined> {
  const fault = (cause: string): ThumbwrightError =>
    new ThumbwrightError('EXPECT_FAILED', cause, 'Check the screen and the locator.');
  try {
    const [seen] = locator.by ? await matchesOf(step, locator, display) : [];
    if (locator.by && state === 'gone') {
      return seen && fault(`${quote(seen.label, 80)} is still there`);
    }
    if (locator.by && !seen) return fault(`${quote(locator.target, 80)} did not appear`);
    if (!seen || state !== 'visible') {
      const target = seen ? refOf(seen) : locator.target;
      await step.send('wait_for', { target, state, timeout_ms: timeoutMs, ...display });
    }
    step.found(locator, seen?.label);
    return undefined;
  } catch (error) {
    if (hasCode(error, 'EXPECT_FAILED') || isUnusable(error)) return error;
    throw error;
  }
}

/** An element is in a state when one of its locators is, and gone when all of them are. */
async function faultOfAny(
  step: StepContext,
  locators: Locator[],
  wanted: Wanted,
  timeoutMs: number,
): Promise<ThumbwrightError | undefined> {
  const faults: ThumbwrightError[] = [];
  for (const locator of locators) {
    const fault = await faultOf(step, locator, wanted, timeoutMs);
    if (fault) faults.push(fault);
    else if (wanted.state !== 'gone') return undefined;
  }
  if (faults[0] && faults.length === locators.length && faults.every(isUnusable)) throw faults[0];
  return faults.find((fault) => !isUnusable(fault));
}

/** Waits until every element, each with its fallbacks, is in the state at once. */
export async function expectState(
  step: StepContext,
  elements: Locator[][],
  state: string,
  timeoutMs: number,
  display: Args,
): Promise<void> {
  // With a single locator the tool does the waiting.
  const alone = elements.flat().length === 1 && !elements[0]?.[0]?.by;
  for (const end = performance.now() + timeoutMs; ; await sleep(POLL_MS, step.signal)) {
    const last = alone || performance.now() >= end;
    let fault: ThumbwrightError | undefined;
    for (const locators of elements) {
      fault = await faultOfAny(step, locators, { state, display }, alone ? timeoutMs : 0);
      if (!fault) continue;
      step.result.target = [...new Set(locators.map(({ target }) => target))].join(' | ');
      break;
    }
    if (!fault) return;
    if (!last) continue;
    const cause = alone
      ? fault.message
      : fault.message.replace(/\b(in|after) \d+ ms/, `$1 ${timeoutMs} ms`);
    throw new ThumbwrightError(fault.code, cause, 'Check the screen, or allow more time.', {
      details: fault.details,
    });
  }
}
