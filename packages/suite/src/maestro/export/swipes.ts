// Writes a swipe as one of Maestro's, where the recorded line shows that it does the same.
import { isSettable, type Point, type SwipeRecord } from '@thumbwright/core';
import type { TraceStep } from '../../export/trace-step.ts';
import { nested, percentages, verified, type Selectors, type WrittenPlace } from './selectors.ts';
import { command, type Written } from './yaml.ts';

/** The tool's time for a swipe. One between two targets that takes `FLING_MS` or more stops before it lifts. */
const SWIPE_MS = 300;
const FLING_MS = 200;
/** Maestro never stops before it lifts, but at this pace across a whole phone, a list hardly flies on. */
const SLOW_MS = { x: 1600, y: 3200 };
/** Maestro's timeout of scrollUntilVisible. */
const SCROLL_MS = 20_000;
/** The swipes along a list that may be needed to bring an element into view. */
const MOST_SWIPES = 30;
/** Where the tool's finger comes down on a list or a row, for each way that it goes. */
const STARTS = { up: '50%,80%', down: '50%,20%', left: '80%,50%', right: '20%,50%' };
/** Maestro names the way that the view goes, and the tool the way that the finger does. */
const VIEW_GOES = { up: undefined, down: 'UP', left: 'RIGHT', right: 'LEFT' };

type Direction = keyof typeof STARTS;

export function swipeCommands(step: TraceStep, selectors: Selectors): Written[] {
  const { until, direction, duration_ms: duration, hold_ms: hold } = step.args;
  const display = step.display || undefined;
  const [from, to] = [step.args.from, step.args.to].map((end) =>
    typeof end === 'string' ? selectors.touched(end) : undefined,
  );
  const record = selectors.resolved('', 'swipe')?.swipe;
  const way = (direction ?? 'up') as Direction;
  const ends = { from: from && nested(from), to: to && nested(to) };
  if (typeof until === 'string') {
    const goal = selectors.checked(until) ?? {};
    const drag = { from: ends.from, direction: way, until: nested(goal), duration, display };
    return scrollTo(step, { ...goal, display }, way, record) ?? [command('drag', drag)];
  }

  const drag = [command('drag', { ...ends, direction, duration, hold, display })];
  const ms = Number(duration ?? SWIPE_MS);
  if (hold || !record) return drag;
  const along = (time: number): Written[] => {
    const [start, end] = [record.from, record.to].map(percentages);
    return [command('swipe', { start, end, duration: time, display })];
  };
  const isPosition = (place?: WrittenPlace): boolean =>
    Object.entries(place ?? {}).every(([key, value]) => key === 'point' || value === undefined);
  if (isPosition(from) && isPosition(to)) {
    if (!to || ms < FLING_MS) return along(ms);
    return record.native ? along(Math.max(ms, slowTime(record.from, record.to))) : drag;
  }

  // Maestro's swipe from an element runs on to the edge of the display, which a picker would count.
  const { selector, element, share } = selectors.resolved(String(step.args.from), 'touch') ?? {};
  if (to || !selector || !element || isSettable(element) || !hasRoom(record, way)) return drag;
  const isCentred = !share || Math.hypot(share.x - record.from.x, share.y - record.from.y) < 0.01;
  const point = from?.point ?? (isCentred ? undefined : STARTS[way]);
  const swipe = { from: nested({ ...from, point }), direction: way.toUpperCase(), duration: ms };
  return [command('swipe', { ...swipe, display })];
}

/** Undefined if no swipe of Maestro's is known to move the right list. */
function scrollTo(
  { args, durationMs = 0 }: TraceStep,
  goal: WrittenPlace,
  way: Direction,
  record: SwipeRecord | undefined,
): Written[] | undefined {
  // With no record, the element was in view already, or the trace is from before flows.
  const isMainList = args.from === undefined && (way === 'up' || way === 'down');
  if (record ? record.fromMiddle : isMainList) {
    const timeout = Math.ceil((4 * durationMs) / SCROLL_MS) * SCROLL_MS;
    const how = { direction: VIEW_GOES[way], timeout: timeout > SCROLL_MS ? timeout : undefined };
    return [command('scrollUntilVisible', { element: nested(goal), ...how })];
  }
  const list = verified(record?.list);
  if (!list || goal.display) return undefined;
  const swipe = { from: list, direction: way.toUpperCase(), duration: SLOW_MS.x };
  return [
    { repeat: { times: MOST_SWIPES, while: { notVisible: nested(goal) }, commands: [{ swipe }] } },
    command('assertVisible', goal, 'text'),
  ];
}

function slowTime(from: Point, to: Point): number {
  const ms = Math.hypot((to.x - from.x) * SLOW_MS.x, (to.y - from.y) * SLOW_MS.y);
  return Math.round(ms / 100) * 100;
}

/** Maestro's swipe ends a tenth of the display before the edge. It must go at least half as far as the tool's. */
function hasRoom({ from, to }: SwipeRecord, way: Direction): boolean {
  const axis = way === 'up' || way === 'down' ? 'y' : 'x';
  const room = way === 'up' || way === 'left' ? from[axis] - 0.1 : 0.9 - from[axis];
  return room >= Math.abs(to[axis] - from[axis]) / 2;
}
