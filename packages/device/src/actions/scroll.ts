import {
  centerOf,
  containsPoint,
  containsRect,
  counted,
  isSettable,
  quote,
  throwIfAborted,
  ThumbwrightError,
  type Element,
  type Rect,
} from '@thumbwright/core';
import { drag } from '@thumbwright/touch';
import { inconclusiveNotes } from '../locate/choose-match.ts';
import type { FindResult } from '../locate/target-finder.ts';
import { wasRead, type Snapshot } from '../read/snapshot.ts';
import { Condition } from '../waiting.ts';
import { describeElement } from './describe.ts';
import type { ActionContext, Outcome, Plan } from './plan.ts';
import { laneAcross, listsOn, mainArea, type ScrollArea } from './scroll-lane.ts';
import { NearMisses } from './scroll-misses.ts';
import { HEADINGS, type Direction, type Line } from './swipe-line.ts';
import { takeBaseline, verdictOf, type Verdict } from './verdict.ts';

/** The search ends before its call would become a job, which would go on holding the device. */
const DEFAULT_TIMEOUT_MS = 38_000;
/** A list that loads more at its end stands still for one swipe. */
const STILL_SWIPES = 2;

interface Scroll {
  until: string;
  direction: Direction;
  display: number;
  durationMs?: number;
  timeoutMs?: number;
}

/** Where the caller asked for the swipes to start. */
interface Start {
  line: Line;
  element?: Element;
}

/** Swipes until the target shows, nothing moves any more, or the time is up. */
export async function scrollUntil(
  context: ActionContext,
  { until, direction, display, durationMs = 300, timeoutMs = DEFAULT_TIMEOUT_MS }: Scroll,
  start: Start | undefined,
  first: Snapshot | undefined,
): Promise<Plan['send']> {
  const { perception, fingers, signal } = context;
  const condition = await Condition.create(perception, until, 'visible', display);
  const read = (settle: boolean): Promise<Snapshot> =>
    perception.screens.read(display, { settle, signal });
  return async (): Promise<Outcome> => {
    const end = performance.now() + timeoutMs;
    let after = wasRead(first) ? first : await read(false);
    const route = new Route(direction, start, after);
    const misses = new NearMisses(until);
    for (let swipes = 0; ; swipes++) {
      throwIfAborted(signal);
      const done = `swiped ${direction} ${counted(swipes, 'time')}`;
      const atEnd = route.hasEnded;
      const isLast = atEnd || (swipes > 0 && performance.now() > end);
      const { found, error } = await condition.check({
        snapshot: after,
        provisional: !isLast,
        signal,
      });
      if (wasRead(found?.snapshot)) after = found.snapshot;
      const element = found?.elements.find(({ point }) => point);
      if (element) {
        context.targets.recordElement(until, element, after);
        const summary = swipes
          ? `${done} to ${describeElement(element)}`
          : `no swipe needed for ${describeElement(element)}`;
        return { summary, after, element };
      }
      misses.see(after.elements);
      if (isLast) {
        const failure = error ?? notReachedError(until, atEnd, found, misses.lines());
        return { summary: done, after, failure };
      }
      const before = await takeBaseline(perception, display, after, signal);
      const line = route.nextLine(after);
      context.targets.recordSwipe(line, after);
      // A drag stops before the finger lifts, so no row is flung past without being read.
      await context.touch(() => drag(fingers, { display, ...line, durationMs }, signal));
      const previous = after;
      after = await read(true);
      if (after.window.app !== previous.window.app) {
        const cause = `the app left the screen before ${quote(until, 80)} was reached`;
        const failure = new ThumbwrightError('NOT_FOUND', cause, 'Observe before going on.', {
          inconclusive: true,
        });
        return { summary: `swiped ${direction} ${counted(swipes + 1, 'time')}`, after, failure };
      }
      route.record(previous, after, await verdictOf(before, after));
    }
  };
}

/** Decides where each swipe goes: along the main list to its end, then along the lists inside it. */
class Route {
  hasEnded = false;
  readonly #direction: Direction;
  readonly #start: Start | undefined;
  /** The list that is being swiped, once it is no longer the main one. */
  #list: ScrollArea | undefined;
  #area: Rect;
  readonly #ended = new Set<string | undefined>();
  #still = 0;
  /** The share of each line that is swiped. It is halved, once, if a swipe skips rows. */
  #reach = 1;
  #goesBack = false;

  constructor(direction: Direction, start: Start | undefined, first: Snapshot) {
    this.#direction = direction;
    this.#start = start;
    const isUnder = ({ area }: ScrollArea): boolean =>
      start !== undefined && containsPoint(area, start.line.from);
    const lists = listsOn(first, direction);
    this.#list =
      lists.find(({ element }) => element.ref === start?.element?.ref) ?? lists.findLast(isUnder);
    this.#area = (this.#list ?? mainArea(first, direction)).area;
  }

  nextLine(snapshot: Snapshot): Line {
    const { line, element } = this.#start ?? {};
    // Whoever names a picker as the start means to turn it.
    if (line && element && isSettable(element)) return line;
    const lists = listsOn(snapshot, this.#direction);
    const own = lists.find((list) => list.element.ref === this.#list?.element?.ref);
    const list = own ?? this.#list ?? mainArea(snapshot, this.#direction);
    this.#area = list.area;
    const { from, to } = laneAcross(snapshot, list, this.#direction, line);
    const reach = this.#goesBack ? 1 : this.#reach;
    const end = {
      x: Math.round(from.x + reach * (to.x - from.x)),
      y: Math.round(from.y + reach * (to.y - from.y)),
    };
    return this.#goesBack
      ? laneAcross(snapshot, list, this.#direction === 'up' ? 'down' : 'up')
      : { from, to: end };
  }

  record(before: Snapshot, after: Snapshot, verdict: Verdict): void {
    const [olds, news] = [before, after].map(({ elements }) =>
      elements.filter(
        ({ bounds, scrollable }) => !scrollable && containsPoint(this.#area, centerOf(bounds)),
      ),
    ) as [Element[], Element[]];
    const isVertical = HEADINGS[this.#direction].x === 0;
    const labels = new Set(olds.map(({ label }) => label));
    const skipped =
      olds.filter(({ inList }) => inList).length > 3 &&
      !news.some(({ label }) => label && labels.has(label));
    this.#goesBack = isVertical && skipped && this.#reach === 1 && !this.#start;
    if (this.#goesBack) this.#reach = 0.5;

    this.#still = hasMoved(olds, news, isVertical, verdict) ? 0 : this.#still + 1;
    const needed = this.#ended.size === 0 ? STILL_SWIPES : 1;
    if (this.#still < needed) return;
    this.#still = 0;
    const lists = listsOn(after, this.#direction);
    const current = this.#list ?? lists[0];
    this.#ended.add(current?.element?.ref);
    // A list around the one that has ended has had the rest of each swipe already.
    this.#list = lists.find(
      ({ element, area }) => !this.#ended.has(element.ref) && !containsRect(area, this.#area),
    );
    this.hasEnded = this.#start !== undefined || this.#list === undefined;
  }
}

/** A clock that ticks, or a banner that turns by itself, changes a screen that has not moved. */
function hasMoved(
  olds: Element[],
  news: Element[],
  isVertical: boolean,
  verdict: Verdict,
): boolean {
  if (verdict === 'unchanged') return false;
  const placeOf = ({ bounds }: Element): string =>
    isVertical ? `${bounds.top} ${bounds.bottom}` : `${bounds.left} ${bounds.right}`;
  const places = new Map(
    olds.map((element) => [element.ref, { place: placeOf(element), label: element.label }]),
  );
  const hasShifted = (element: Element): boolean => {
    const old = places.get(element.ref);
    return old?.label === element.label && old.place !== placeOf(element);
  };
  if (news.some(hasShifted)) return true;
  const keyOf = (element: Element): string =>
    `${placeOf(element)} ${element.label} ${element.value}`;
  const known = new Set(olds.map(keyOf));
  const fresh = news.filter((element) => !known.has(keyOf(element))).length;
  if (fresh > 0 || olds.length !== news.length) return fresh > news.length / 3;
  // With the tree the same, only the pixels can tell, as for one long text or picture. A sideways
  // swipe may nudge a list up or down, which explains them too.
  const isNudged = olds.some(({ bounds }, at) => bounds.top !== news[at]?.bounds.top);
  return verdict === 'changed' && !isNudged;
}

function notReachedError(
  until: string,
  atEnd: boolean,
  found: FindResult | undefined,
  near: string[],
): ThumbwrightError {
  const name = quote(until, 80);
  if (!atEnd) {
    const cause = `${name} was not reached, and the list was still moving`;
    return new ThumbwrightError('TIMEOUT', cause, 'Swipe again to go on.', { details: near });
  }
  if (found && found.elements.length > 0) {
    const cause = `the list ended with ${name} still covered`;
    return new ThumbwrightError('COVERED', cause, 'Close what is over it.');
  }
  const notes = inconclusiveNotes(found?.inconclusive).map((note) => `note: ${note}`);
  const hint =
    near.length > 0
      ? 'Use a near match below, or try the other direction.'
      : 'Try the other direction, or contains=.';
  const more = { details: [...near, ...notes], inconclusive: found?.inconclusive !== undefined };
  return new ThumbwrightError('NOT_FOUND', `the list ended without ${name}`, hint, more);
}
