// What a selector matches now, and which of the matches a command takes.
import { hasCode, quote, sleep, ThumbwrightError, type Rect } from '@thumbwright/core';
import type { SuiteElement } from '../device.ts';
import { controlsOf } from '../step/matches.ts';
import { usesOwnKey } from './own-keys.ts';
import { nameOf, targetOf } from './selector-target.ts';
import type { Selector } from './selector.ts';
import type { FlowStep } from './types.ts';

/** Maestro's ELEMENT_STABILITY_TIMEOUT_MS and its interval. */
const MOVING_MS = 3000;
const MOVING_POLL_MS = 100;

/** A later reading may succeed, as when the app was between two screens. */
export const isPassingFault = (error: unknown): error is ThumbwrightError =>
  hasCode(error, 'DUMP_FAILED', 'SCREEN_NOT_IDLE', 'CAPTURE_FAILED');

/** What the selector matches now, best first. An empty list does not prove that there is nothing. */
export async function matchesOf(selector: Selector, step: FlowStep): Promise<SuiteElement[]> {
  const query = await targetOf(selector, step);
  let matches = await step.device.elements(query);
  // A view that draws its own text need not look like a canvas in the tree.
  if (matches.length === 0 && selector.drawnText !== undefined)
    matches = await step.device.elements({ ...query, pixels: true });
  if (!usesOwnKey(selector) || selector.index === undefined) return matches;
  const match = matches.at(selector.index);
  return match ? [match] : [];
}

/**
 * The matches, once the first is in the same place in two readings. What our own keys find is not
 * waited for, since in a game it may never rest.
 */
async function matchesAtRest(selector: Selector, step: FlowStep): Promise<SuiteElement[]> {
  const end = performance.now() + MOVING_MS;
  const placeOf = ([first]: SuiteElement[]): string => (first ? regionOf(first.bounds) : '');
  let matches = await matchesOf(selector, step);
  while (matches.length > 0 && !usesOwnKey(selector)) {
    await sleep(MOVING_POLL_MS, step.signal);
    const place = placeOf(matches);
    matches = await matchesOf(selector, step);
    if (placeOf(matches) === place) break;
    if (performance.now() < end) continue;
    step.note(`the element was still moving after ${MOVING_MS} ms`);
    break;
  }
  return matches;
}

/** For a look that is repeated: it waits for an element that may be moving, and passes over a failed reading. */
export async function lookFor(selector: Selector, step: FlowStep): Promise<SuiteElement[]> {
  const look = step.state.mayBeMoving ? matchesAtRest : matchesOf;
  step.state.mayBeMoving = false;
  return look(selector, step).catch((error: unknown) => {
    if (!isPassingFault(error)) throw error;
    return [];
  });
}

/** Says which of several matches Maestro's rules chose. */
export function noteChoice(step: FlowStep, count: number, chosen: SuiteElement): void {
  if (count < 2) return;
  step.warn(`${count} elements match, and Maestro's order takes ${describe(chosen)}`);
}

function describe({ role, label, bounds }: SuiteElement): string {
  const name = label === '' ? '' : ` ${quote(label, 200)}`;
  return `the ${role}${name} at ${regionOf(bounds)}`;
}

const regionOf = ({ left, top, right, bottom }: Rect): string =>
  `px:${left},${top}..${right},${bottom}`;

/** Maestro takes its first match. With our own keys, as in the tools, a choice has to be written. */
export function choose(
  selector: Selector,
  matches: SuiteElement[],
  step: FlowStep,
): SuiteElement | undefined {
  const [first] = matches;
  if (!first) return undefined;
  if (!usesOwnKey(selector)) {
    noteChoice(step, matches.length, first);
    return first;
  }
  const [only, other] = controlsOf(matches);
  if (!other) return only;
  const cause = `${nameOf(selector)} matches ${matches.length} elements`;
  const details = matches.slice(0, 12).map((each, index) => `index ${index}: ${describe(each)}`);
  throw new ThumbwrightError('AMBIGUOUS_TARGET', cause, 'Add index.', { details });
}
