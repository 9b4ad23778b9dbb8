// Waits for an element to be visible or gone, as long as Maestro does.
import { hasCode, quote, sleep, ThumbwrightError } from '@thumbwright/core';
import { POLL_MS } from '../step/presence.ts';
import { isPassingFault, matchesOf } from './matches.ts';
import { usesOwnKey } from './own-keys.ts';
import { isPaid, nameOf, targetOf } from './selector-target.ts';
import type { Selector } from './selector.ts';
import type { FlowStep } from './types.ts';

/** Maestro's lookupTimeoutMs and optionalLookupTimeoutMs. */
export const LOOK_UP_MS = 17_000;
const OPTIONAL_MS = 7000;
/** Maestro takes an element for absent only when it has looked for this long. */
export const ABSENT_MS = 500;

/** What is left of a wait, which Maestro counts from the last input. */
export function timeLeft(step: FlowStep, totalMs?: number): number {
  const total = totalMs ?? (step.command.optional ? OPTIONAL_MS : LOOK_UP_MS);
  return Math.max(0, Math.round(total - (performance.now() - step.state.lastInteraction)));
}

/** The screen was read and the element was not seen, but a search of pixels can miss things. */
export const isUnproven = ({ inconclusive, hint }: ThumbwrightError): boolean =>
  inconclusive && /expect what should show instead/i.test(hint);

type Presence = 'visible' | 'gone';

/** Only `wait_for` says that something is absent, as it knows what a reading can prove. */
async function askTool(
  selector: Selector,
  state: Presence,
  step: FlowStep,
  timeoutMs: number,
): Promise<ThumbwrightError | undefined> {
  const { target, display } = await targetOf(selector, step);
  try {
    await step.device.waitFor(target, state, timeoutMs, display);
    return undefined;
  } catch (error) {
    if (!hasCode(error, 'EXPECT_FAILED')) throw error;
    const { code, message, hint, details, inconclusive } = error;
    const cause = message.replace(quote(target, 80), () => nameOf(selector));
    return new ThumbwrightError(code, cause, hint, { details, inconclusive });
  }
}

/** One look, for the selectors that `wait_for` cannot judge alone. */
async function askList(
  selector: Selector,
  state: Presence,
  step: FlowStep,
): Promise<ThumbwrightError | undefined> {
  const failed = (how: string): ThumbwrightError =>
    new ThumbwrightError('EXPECT_FAILED', `${nameOf(selector)} ${how}`, 'Check the screen.');
  try {
    if ((await matchesOf(selector, step)).length > 0)
      return state === 'gone' ? failed('is still there') : undefined;
  } catch (error) {
    if (!isPassingFault(error)) throw error;
    return new ThumbwrightError('EXPECT_FAILED', error.message, error.hint, { inconclusive: true });
  }
  const doubt = await askTool(selector, 'gone', step, 0);
  // With an index, other matches may well be there.
  if (doubt && (doubt.inconclusive || (state === 'gone' && selector.index === undefined)))
    return doubt;
  return state === 'gone' ? undefined : failed('did not appear');
}

type IsFinal = (failure: ThumbwrightError) => boolean;

/** Gives the failure, or undefined once the element is visible or gone. A final failure ends the wait. */
export async function waitUntil(
  selector: Selector,
  state: Presence,
  step: FlowStep,
  timeoutMs: number,
  isFinal?: IsFinal,
): Promise<ThumbwrightError | undefined> {
  const end = performance.now() + timeoutMs;
  const needsList =
    selector.drawnText !== undefined || (usesOwnKey(selector) && selector.index !== undefined);
  if (isPaid(selector) && !needsList) return askTool(selector, state, step, timeoutMs);
  // The first look does not wait, to tell an element that was there from one that is coming in.
  for (let waitMs = 0; ; waitMs = Math.max(0, Math.ceil(end - performance.now()))) {
    const failure = await (needsList
      ? askList(selector, state, step)
      : askTool(selector, state, step, waitMs));
    if (!failure && waitMs > 0) step.state.mayBeMoving = true;
    if (!failure || performance.now() >= end || isPaid(selector) || isFinal?.(failure))
      return failure;
    if (needsList) await sleep(POLL_MS, step.signal);
  }
}

/** Like a wait for `gone`, but something that the last input is about to show counts as there. */
export async function waitUntilAbsent(
  selector: Selector,
  step: FlowStep,
  timeoutMs: number,
  isFinal?: IsFinal,
): Promise<ThumbwrightError | undefined> {
  const end = performance.now() + timeoutMs;
  await sleep(timeLeft(step, ABSENT_MS), step.signal);
  return waitUntil(
    selector,
    'gone',
    step,
    Math.max(0, Math.ceil(end - performance.now())),
    isFinal,
  );
}

/** For `when` and `while`. A screen that cannot be read makes a condition fail, and not false. */
export async function isVisible(selector: Selector, step: FlowStep): Promise<boolean> {
  const miss = await waitUntil(selector, 'visible', step, timeLeft(step, OPTIONAL_MS));
  if (miss && isUnproven(miss)) warnOfMiss(selector, step);
  else if (miss?.inconclusive) throw miss;
  return miss === undefined;
}

/** For `when` and `while`. Unlike an assertion, it needs no proof that something drawn is absent. */
export async function isNotVisible(selector: Selector, step: FlowStep): Promise<boolean> {
  const timeoutMs = timeLeft(step, OPTIONAL_MS);
  const doubt = await waitUntilAbsent(selector, step, timeoutMs, isUnproven);
  if (!doubt) return true;
  if (!doubt.inconclusive) return false;
  if (!isUnproven(doubt)) throw doubt;
  warnOfMiss(selector, step);
  return true;
}

function warnOfMiss(selector: Selector, step: FlowStep): void {
  step.warn(`${nameOf(selector)} was not seen, and is taken as absent without proof`);
}
