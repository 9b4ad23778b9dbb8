// Finds what a selector names, and waits for it as long as Maestro does.
import { resolve } from 'node:path';
import { hasCode, parseTarget, quote, sleep, ThumbwrightError, type Rect } from '@thumbwright/core';
import type { SuiteElement } from '../device.ts';
import { IMAGE, renameImages } from '../step/locators.ts';
import { controlsOf } from '../step/matches.ts';
import { POLL_MS } from '../step/presence.ts';
import { usesOwnKey } from './own-keys.ts';
import type { Selector } from './selector.ts';
import type { FlowStep } from './step.ts';

/** Maestro's lookupTimeoutMs and optionalLookupTimeoutMs. */
export const LOOK_UP_MS = 17_000;
const OPTIONAL_MS = 7000;
/** Maestro takes an element for absent only when it has looked for this long. */
export const ABSENT_MS = 500;
/** Maestro's ELEMENT_STABILITY_TIMEOUT_MS and its interval. */
const MOVING_MS = 3000;
const MOVING_POLL_MS = 100;

/** The flows whose screen was last seen changing, so that an element on it may still be moving. */
const changing = new WeakSet<FlowStep['state']>();

export const markChanging = ({ state }: FlowStep): void => void changing.add(state);

/** Whether the screen was marked as changing since the last call. */
export const takeChanging = ({ state }: FlowStep): boolean => changing.delete(state);

/** What is left of a wait, which Maestro counts from the last input. */
export function timeLeft(step: FlowStep, totalMs?: number): number {
  const total = totalMs ?? (step.command.optional ? OPTIONAL_MS : LOOK_UP_MS);
  return Math.max(0, Math.round(total - (performance.now() - step.state.lastInteraction)));
}

/** The selector as a flow would write it, for messages. */
export function nameOf(selector: Selector): string {
  const keys = Object.entries(selector).filter(([, value]) => value !== undefined);
  if (keys.length === 1 && selector.text !== undefined) return quote(selector.text, 200);
  return keys.map(([key, value]) => `${key}: ${JSON.stringify(value)}`).join(', ');
}

export const displayOf = ({ display, target }: Selector): number | undefined =>
  display ?? (target === undefined ? undefined : parseTarget(target).display);

/** The target for a selector. Beside one of our own keys, `index` is left for the caller to apply. */
export async function targetOf(
  selector: Selector,
  { host, command }: FlowStep,
): Promise<{ target: string; display?: number }> {
  const { display, template, drawnText, target, ...node } = selector;
  const besideFlow = (name: string): string => resolve(command.folder, name);
  if (template !== undefined)
    return { target: `image=${await host.locate(besideFlow(template))}`, display };
  if (drawnText !== undefined) return { target: `text=${drawnText}`, display };
  if (target === undefined) return { target: `maestro=${JSON.stringify(node)}`, display };
  const withImages = renameImages(target, (name) => (IMAGE.test(name) ? besideFlow(name) : name));
  return { target: withImages, display: displayOf(selector) };
}

/** Each search for a description costs money, so only a tool may wait for one. */
export function isPaid({ target }: Selector): boolean {
  const parsed = target === undefined ? undefined : parseTarget(target);
  return parsed?.kind === 'element' && parsed.path.some(({ kind }) => kind === 'describe');
}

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

/** Rewords a tool's report of a miss for a flow, which has no refs and cannot observe. */
export function notFound(selector: Selector, miss: ThumbwrightError): ThumbwrightError {
  const { message, details, inconclusive } = miss;
  if (inconclusive)
    return new ThumbwrightError('NOT_FOUND', message, miss.hint, { details, inconclusive });
  const how = usesOwnKey(selector) ? '' : ' A text or id is a regular expression for all of it.';
  const hint = `Check the screen, or use scrollUntilVisible or extendedWaitUntil first.${how}`;
  const cause = `nothing visible matches ${nameOf(selector)}`;
  return new ThumbwrightError('NOT_FOUND', cause, hint, { details });
}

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

/** Gives the failure, or undefined once the selector's element is visible or gone. */
export async function waitUntil(
  selector: Selector,
  state: Presence,
  step: FlowStep,
  timeoutMs: number,
): Promise<ThumbwrightError | undefined> {
  const end = performance.now() + timeoutMs;
  const needsList =
    selector.drawnText !== undefined || (usesOwnKey(selector) && selector.index !== undefined);
  if (isPaid(selector) && !needsList) return askTool(selector, state, step, timeoutMs);
  for (let waitMs = 0; ; waitMs = Math.max(0, Math.ceil(end - performance.now()))) {
    const failure = await (needsList
      ? askList(selector, state, step)
      : askTool(selector, state, step, waitMs));
    if (!failure && waitMs > 0) markChanging(step);
    if (!failure || performance.now() >= end || isPaid(selector)) return failure;
    if (needsList) await sleep(POLL_MS, step.signal);
  }
}

/** Like a wait for `gone`, but something that the last input is about to show counts as there. */
export async function waitUntilAbsent(
  selector: Selector,
  step: FlowStep,
  timeoutMs: number,
): Promise<ThumbwrightError | undefined> {
  const end = performance.now() + timeoutMs;
  await sleep(timeLeft(step, ABSENT_MS), step.signal);
  return waitUntil(selector, 'gone', step, Math.max(0, Math.ceil(end - performance.now())));
}

/**
 * The matches, once the first is in the same place in two readings. What our own keys find is not
 * waited for, since in a game it may never rest.
 */
export async function matchesAtRest(selector: Selector, step: FlowStep): Promise<SuiteElement[]> {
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

/** Waits for the selector's element. `timeoutMs` is counted from now. */
export async function findElement(
  selector: Selector,
  step: FlowStep,
  { timeoutMs = timeLeft(step) }: { timeoutMs?: number } = {},
): Promise<SuiteElement> {
  const end = performance.now() + timeoutMs;
  for (let overdue = false; ; overdue = performance.now() >= end) {
    const look = takeChanging(step) ? matchesAtRest : matchesOf;
    const matches = await look(selector, step).catch((error: unknown) => {
      if (!isPassingFault(error)) throw error;
      return [];
    });
    const element = choose(selector, matches, step);
    if (element) return element;
    const left = Math.max(0, Math.ceil(end - performance.now()));
    const miss = await waitUntil(selector, 'visible', step, left);
    if (miss) throw notFound(selector, miss);
    if (overdue) {
      const cause = `${nameOf(selector)} keeps coming and going`;
      throw new ThumbwrightError('NOT_FOUND', cause, 'Wait for the screen to settle first.');
    }
    markChanging(step);
  }
}

/** A screen that gives no evidence either way makes a condition fail, and not false. */
function holds(failure: ThumbwrightError | undefined): boolean {
  if (failure?.inconclusive) throw failure;
  return failure === undefined;
}

/** For `when` and `while`. */
export async function isVisible(selector: Selector, step: FlowStep): Promise<boolean> {
  return holds(await waitUntil(selector, 'visible', step, timeLeft(step, OPTIONAL_MS)));
}

/** For `when` and `while`. */
export async function isNotVisible(selector: Selector, step: FlowStep): Promise<boolean> {
  return holds(await waitUntilAbsent(selector, step, timeLeft(step, OPTIONAL_MS)));
}
