// Whether an element is there, gone or in a state. Only `wait_for` decides that, as it knows what a
// reading of the screen can prove. Assertions are never healed.
import { ELEMENT_STATES, quote, sleep, ThumbwrightError } from '@thumbwright/core';
import type { ElementState, SuiteElement } from '../device.ts';
import type { StepContext } from './context.ts';
import type { Locator } from './locators.ts';
import { ambiguous, controlsOf, isUnusable, matchesOf, refOf } from './matches.ts';

export const POLL_MS = 250;

export interface WaitCondition {
  state: ElementState;
  display?: number;
  /** Which of several matches, from 0. */
  index?: number;
}

/** The test of a state, unless it is only about being there. */
const testOf = (state: ElementState): ((element: SuiteElement) => boolean) | undefined =>
  state === 'visible' || state === 'gone' ? undefined : ELEMENT_STATES[state];

const failed = (cause: string): ThumbwrightError =>
  new ThumbwrightError('EXPECT_FAILED', cause, 'Check the screen and the locator.');

export const isInconclusive = (error: unknown): boolean =>
  error instanceof ThumbwrightError && error.inconclusive;

/** `wait_for` reads pixels only where the tree is opaque, or for a ref that was read from them. */
async function waitInPixels(
  step: StepContext,
  locator: Locator,
  condition: WaitCondition,
): Promise<void> {
  const { state, display, index = 0 } = condition;
  const element = (await matchesOf(step, locator, display))[index];
  const ref = element ? refOf(element) : step.runner.ocrRefs.get(locator.target);
  if (ref !== undefined) {
    await step.device.waitFor(ref, state, 0, display);
  } else if (!locator.guessed) {
    const cause = `it is not known whether ${quote(locator.target, 80)} is ${state}, as OCR has not read it in this run`;
    const hint = 'Assert it while it is there, or use a picture.';
    throw new ThumbwrightError('EXPECT_FAILED', cause, hint, { inconclusive: true });
  } else if (state !== 'gone') {
    throw failed(`${quote(locator.target, 80)} did not appear`);
  }
}

async function waitInTree(
  step: StepContext,
  locator: Locator,
  { state, display, index }: WaitCondition,
  timeoutMs: number,
): Promise<void> {
  const { target } = locator;
  await step.device.waitFor(target, index === undefined ? state : 'visible', timeoutMs, display);
  const holds = testOf(state);
  if (!holds && index === undefined) return;

  // The wait is content with any one match, such as the title above a disabled button.
  const matches = await matchesOf(step, locator, display);
  const candidates = index === undefined ? controlsOf(matches) : matches.slice(index, index + 1);
  const [first] = candidates;
  if (!first) throw failed(`nothing matches ${quote(target, 80)} at index ${index ?? 0}`);
  if (holds && candidates.some(holds) && !candidates.every(holds))
    throw ambiguous(locator, matches);
  if (matches.length === 1 && index === undefined) return;
  // A wrapper's ref is a point, which cannot be waited for.
  if (!first.ref.startsWith('px:')) await step.device.waitFor(refOf(first), state, 0, display);
  else if (holds && !holds(first)) throw failed(`${quote(target, 80)} is not ${state}`);
}

/** Gives the failure, or undefined if one locator finds the element in the state, or all find it gone. */
export async function checkState(
  step: StepContext,
  locators: Locator[],
  condition: WaitCondition,
  timeoutMs = 0,
): Promise<ThumbwrightError | undefined> {
  const failures: ThumbwrightError[] = [];
  const unusable: ThumbwrightError[] = [];
  for (const locator of locators) {
    // OCR takes a disabled control for a text like any other.
    if (locator.guessed && locator.pixels && testOf(condition.state)) continue;
    try {
      if (locator.pixels) await waitInPixels(step, locator, condition);
      else await waitInTree(step, locator, condition, timeoutMs);
      step.recordTarget(locator);
      if (condition.state !== 'gone') return undefined;
    } catch (error) {
      if (!(error instanceof ThumbwrightError)) throw error;
      const { code, message, hint } = error;
      if (error.inconclusive && locator.unlikely) {
        if (condition.state !== 'gone')
          failures.push(failed(`${quote(locator.target, 80)} did not appear`));
      } else if (/^(EXPECT_FAILED|NOT_FOUND|STALE_REF|AMBIGUOUS_TARGET)$/.test(code))
        failures.push(error);
      else if (!isUnusable(error, locator)) throw error;
      else if (unusable.push(error) === locators.length) throw unusable[0];
      // A locator for another driver says nothing. One that could not be read leaves the answer open.
      else if (code !== 'UNSUPPORTED' && !locator.guessed)
        failures.push(new ThumbwrightError('EXPECT_FAILED', message, hint, { inconclusive: true }));
    }
  }
  // One match disproves "gone". For other states, one inconclusive locator leaves a miss unproved.
  const decisive =
    condition.state === 'gone'
      ? failures.find((failure) => !failure.inconclusive)
      : failures.find((failure) => failure.inconclusive || failure.code === 'AMBIGUOUS_TARGET');
  return decisive ?? failures[0];
}

/** Waits until every element, each with its fallbacks, is in the state at once. */
export async function expectState(
  step: StepContext,
  elements: Locator[][],
  condition: WaitCondition,
  timeoutMs: number,
): Promise<void> {
  // With a single locator the tool does the waiting.
  const alone = elements.flat().length === 1;
  for (const end = performance.now() + timeoutMs; ; await sleep(POLL_MS, step.signal)) {
    const left = Math.max(0, Math.ceil(end - performance.now()));
    let failure: ThumbwrightError | undefined;
    for (const locators of elements) {
      failure = await checkState(step, locators, condition, alone ? Math.min(left, timeoutMs) : 0);
      if (!failure) continue;
      step.result.target = [...new Set(locators.map(({ target }) => target))].join(' | ');
      break;
    }
    if (!failure) return;
    if (alone ? performance.now() < end : left > 0) continue;
    const { code, message, details, inconclusive } = failure;
    const cause = message.replace(/\b(in|after) \d+ ms/, `$1 ${timeoutMs} ms`);
    const hint =
      inconclusive || code === 'AMBIGUOUS_TARGET'
        ? failure.hint
        : 'Check the screen, or allow more time. A label matches whole, and contains= a part of one.';
    throw new ThumbwrightError(code, cause, hint, { details, inconclusive });
  }
}
