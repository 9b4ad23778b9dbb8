// Taps the element that a selector names, once it is there and can be reached.
import { centerOf, hasCode, sleep, ThumbwrightError } from '@thumbwright/core';
import type { Action, ActionResult } from '../device.ts';
import { targetOf as targetOfMatch } from '../step/matches.ts';
import { POLL_MS } from '../step/presence.ts';
import { heal } from './heal.ts';
import { findElement, notFound } from './look-up.ts';
import { isPassingFault, lookFor, noteChoice } from './matches.ts';
import { usesOwnKey } from './own-keys.ts';
import { pixelTarget, pointWithin, type FlowPoint } from './point.ts';
import { timeLeft, waitUntil } from './presence.ts';
import { isPaid, nameOf, targetOf } from './selector-target.ts';
import type { Selector } from './selector.ts';
import type { FlowStep } from './types.ts';

export type Tap = Extract<Action, { tool: 'tap' }>;

export interface TouchOptions {
  /** Where in the element. Default: its centre. */
  point?: FlowPoint;
  waitUntilVisible?: boolean;
}

/** How long another control may lie over the element before the tap goes to that one. */
const COVERED_MS = 2000;
/** The same with `waitUntilVisible`, for which Maestro looks ten times, a second apart. */
const UNTIL_VISIBLE_MS = 10_000;

/** The tap with the selector's target, so that the tool finds and touches it in one reading. */
async function aimed(tap: Tap, selector: Selector, step: FlowStep): Promise<Tap> {
  const { index } = selector;
  const own = index === undefined || index < 0 ? undefined : index + 1;
  return { ...tap, ...(await targetOf(selector, step)), nth: usesOwnKey(selector) ? own : 1 };
}

/** The tap on an element that is found first. */
async function aimedAtMatch(
  tap: Tap,
  selector: Selector,
  step: FlowStep,
  point?: FlowPoint,
): Promise<Tap> {
  const element = await findElement(selector, step);
  const target = point
    ? pixelTarget(pointWithin(element.words ?? element.bounds, point))
    : targetOfMatch(element);
  return { ...tap, target };
}

const wasNotSent = (error: unknown): error is ThumbwrightError =>
  error instanceof ThumbwrightError && (error.delivery ?? 'not_sent') === 'not_sent';

/** Input goes out once. The result is not yet recorded, and its error may be that of a miss. */
async function tapWhenThere(
  tap: Tap,
  selector: Selector,
  step: FlowStep,
  { point, waitUntilVisible }: TouchOptions,
): Promise<ActionResult> {
  let findsFirst = point !== undefined || (usesOwnKey(selector) && (selector.index ?? 0) < 0);
  let coveredSince: number | undefined;
  for (;;) {
    const overdue = timeLeft(step) === 0;
    if (!findsFirst && step.state.mayBeMoving && !usesOwnKey(selector))
      await lookFor(selector, step);
    const action = await (findsFirst
      ? aimedAtMatch(tap, selector, step, point)
      : aimed(tap, selector, step));
    const result = await step.device.act(action);
    const { error } = result;
    if (!wasNotSent(error)) return result;

    if (error.code === 'COVERED') {
      coveredSince ??= performance.now();
      const limit = waitUntilVisible ? UNTIL_VISIBLE_MS : COVERED_MS;
      if (performance.now() - coveredSince >= limit || isPaid(selector)) {
        if (error.coveredBy === 'element') return tapThroughCover(tap, selector, step);
        if (overdue || error.coveredBy === 'keyboard' || isPaid(selector)) return result;
      }
    } else if (error.code === 'NOT_FOUND' && selector.drawnText !== undefined && !findsFirst) {
      // The tool reads pixels only on a canvas, and a look-up anywhere.
      findsFirst = true;
      continue;
    } else if (overdue) {
      return result;
    } else if (error.code === 'NOT_FOUND') {
      const miss = await waitUntil(selector, 'visible', step, timeLeft(step));
      if (miss) return { error: notFound(selector, miss) };
      step.state.mayBeMoving = true;
      // The tool may refuse what the wait has seen, such as a link whose place it cannot tell.
      if (isPaid(selector)) return step.device.act(action);
      continue;
    } else if (!hasCode(error, 'STALE_REF', 'STALE_FRAME') && !isPassingFault(error)) {
      return result;
    }
    await sleep(POLL_MS, step.signal);
  }
}

/** Apps lay clear buttons over cards and fields, and Maestro taps whatever is on top. */
async function tapThroughCover(
  tap: Tap,
  selector: Selector,
  step: FlowStep,
): Promise<ActionResult> {
  const { bounds } = await findElement(selector, step);
  step.note('another control lies over the element, and takes the tap, as in Maestro');
  return step.device.act({ ...tap, target: pixelTarget(centerOf(bounds)) });
}

/** Rewords a tool's refusal for a flow, which has no refs, no `nth` and no `press_key`. */
function reworded(selector: Selector, error: ThumbwrightError): ThumbwrightError {
  const { code, message, details, coveredBy } = error;
  if (error.matches !== undefined) {
    const listed = details.map((line, at) => line.replace(/^(e\d+|px:\S+) /, `index ${at}: `));
    const cause = `${nameOf(selector)} matches ${error.matches} elements`;
    return new ThumbwrightError(code, cause, 'Add index.', { details: listed });
  }
  if (coveredBy === 'keyboard')
    return new ThumbwrightError(code, message, 'Use hideKeyboard first.', { coveredBy });
  if (code === 'SCREEN_NOT_IDLE') {
    const hint = 'Use the on-device agent (see doctor), or tap by drawnText, template or point.';
    return new ThumbwrightError(code, message, hint);
  }
  // The tool's own report of a miss has a delivery. That of a wait is reworded already.
  return code === 'NOT_FOUND' && error.delivery ? notFound(selector, error) : error;
}

/** Taps the element, with healing if it never came, and throws if that fails. */
export async function tapElement(
  tap: Tap,
  selector: Selector,
  step: FlowStep,
  options: TouchOptions,
): Promise<ActionResult> {
  let result = await tapWhenThere(tap, selector, step, options).catch(
    (error: unknown): ActionResult => {
      if (!hasCode(error, 'NOT_FOUND')) throw error;
      return { error };
    },
  );
  const { error } = result;
  if (wasNotSent(error)) {
    // A repair knows nothing of a point in the element, and after a scroll an index is another row.
    const mayHeal = step.mayHeal && !options.point && selector.index === undefined;
    if (!mayHeal || !/^(NOT_FOUND|COVERED)$/.test(error.code)) throw reworded(selector, error);
    result = await heal(await aimed(tap, selector, step), selector, step);
    if (wasNotSent(result.error)) throw reworded(selector, error);
  }
  const { element, matches = 1 } = result;
  if (element && !usesOwnKey(selector)) noteChoice(step, matches, element);
  if (element?.disabled) step.note('the element is disabled');
  return step.record(result);
}
