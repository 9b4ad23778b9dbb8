// Swipes, along the lines that Maestro's AndroidDriver takes.
import {
  areaOf,
  centerOf,
  counted,
  intersect,
  rectOf,
  sameRect,
  ThumbwrightError,
  type Point,
  type Rect,
  type Size,
} from '@thumbwright/core';
import * as z from 'zod';
import { flag, milliseconds, oneOf, whole } from '../fields.ts';
import { findElement, notFound } from '../look-up.ts';
import { choose, lookFor } from '../matches.ts';
import { templatesOf, usesOwnKey } from '../own-keys.ts';
import { checkOptionalPlace, PLACE_KEYS } from '../place.ts';
import { pixelTarget, point, pointTarget, pointWithin, type FlowPoint } from '../point.ts';
import { ABSENT_MS, isUnproven, timeLeft, waitUntil } from '../presence.ts';
import { displayOf, nameOf } from '../selector-target.ts';
import { selector, type Selector } from '../selector.ts';
import { replyWithin, settle } from '../settle.ts';
import { defineCommand, type CommandType, type FlowStep } from '../types.ts';

const direction = oneOf('UP', 'DOWN', 'LEFT', 'RIGHT');
type Direction = z.output<typeof direction>;

const SWIPE_MS = 400;
/** Where a swipe with only a direction starts and ends. */
const LINES: Record<Direction, Line> = {
  UP: { from: '50%,50%', to: '50%,10%' },
  DOWN: { from: '50%,20%', to: '50%,90%' },
  LEFT: { from: '90%,50%', to: '10%,50%' },
  RIGHT: { from: '10%,50%', to: '90%,50%' },
};
const OPPOSITE = { UP: 'DOWN', DOWN: 'UP', LEFT: 'RIGHT', RIGHT: 'LEFT' } as const;
/** An element at the end of a list cannot reach the centre, so Maestro stops trying after these. */
const CENTRING_SWIPES = 5;

interface Line {
  from: string;
  to: string;
  /** The flow gave a point of it. */
  written?: boolean;
}

interface Manner {
  display?: number;
  duration?: number;
  waitToSettleTimeoutMs?: number;
}

async function swipeAlong(line: Line, manner: Manner, step: FlowStep): Promise<void> {
  const { display, duration = SWIPE_MS, waitToSettleTimeoutMs } = manner;
  const duration_ms = Math.max(1, duration);
  const reply = replyWithin(waitToSettleTimeoutMs);
  const result = await step.send({ tool: 'fling', ...line, duration_ms, display, reply });
  if (reply === 'none') step.state.mayBeMoving = true;
  await settle(step, result, display, waitToSettleTimeoutMs);
}

/** From a point to a tenth of the display before its edge. */
function lineFrom(start: Point, way: Direction, { width, height }: Size): Line {
  const share = way === 'UP' || way === 'LEFT' ? 10 : 90;
  const end =
    way === 'UP' || way === 'DOWN'
      ? { x: start.x, y: Math.floor((height * share) / 100) }
      : { x: Math.floor((width * share) / 100), y: start.y };
  return { from: pixelTarget(start), to: pixelTarget(end) };
}

/** Android lets a swipe run off the display, and flows that were written on a larger one do. */
async function endTarget(end: FlowPoint, step: FlowStep, display?: number): Promise<string> {
  if (end.percent) return pointTarget(end);
  const { width, height } = await step.device.displaySize(display);
  const within = (value: number, length: number): number =>
    Math.min(Math.max(value, 0), length - 1);
  const inside = { x: within(end.x, width), y: within(end.y, height) };
  if (inside.x !== end.x || inside.y !== end.y)
    step.note(`the swipe ends at the edge of the display, at ${inside.x},${inside.y}`);
  return pixelTarget(inside);
}

const origin = z.preprocess(
  (value) => (typeof value === 'object' ? value : { text: value }),
  z.strictObject(PLACE_KEYS).superRefine(checkOptionalPlace),
);

const swipeArgs = z
  .strictObject({
    direction: direction.optional(),
    start: point.optional(),
    end: point.optional(),
    from: origin.optional(),
    duration: milliseconds.pipe(z.number().max(60_000)).optional(),
    waitToSettleTimeoutMs: whole.optional(),
    display: whole.optional(),
  })
  .refine(
    ({ direction, start, end, from }) =>
      direction ? !start && !end : start !== undefined && end !== undefined && !from,
    'give direction, or direction and from, or start and end',
  )
  .refine(
    ({ start, end }) => !start || !end || start.percent === end.percent,
    'give start and end both in pixels or both in percentages',
  );

async function swipe(args: z.output<typeof swipeArgs>, step: FlowStep): Promise<void> {
  const { direction = 'UP', start, end, from } = args;
  const display = (from && displayOf(from)) ?? args.display;
  let line = LINES[direction];
  if (start && end) line = { from: pointTarget(start), to: await endTarget(end, step, display) };
  if (from) {
    const { point: within, ...keys } = from;
    const { words, bounds } = await findElement({ ...keys, display }, step);
    const at = within ? pointWithin(words ?? bounds, within) : centerOf(words ?? bounds);
    line = lineFrom(at, direction, await step.device.displaySize(display));
  }
  await swipeAlong({ ...line, written: Boolean(start ?? from?.point) }, { ...args, display }, step);
}

const scrollArgs = z.strictObject({
  element: selector,
  direction: direction.optional(),
  timeout: whole.optional(),
  speed: whole.optional(),
  visibilityPercentage: whole.optional(),
  centerElement: flag.optional(),
  waitToSettleTimeoutMs: whole.optional(),
  display: whole.optional(),
});

/** From 0 to 1. An element that is larger than the display counts as wholly on it. */
function shareOnDisplay(bounds: Rect, size: Size): number {
  const shown = intersect(bounds, rectOf(size));
  if (!shown) return 0;
  return areaOf(shown) === areaOf(rectOf(size)) ? 1 : areaOf(shown) / areaOf(bounds);
}

/** Whether the element has come within a fifth of the display of its centre, or gone past that. */
function hasReachedCentre(bounds: Rect, finger: Direction, { width, height }: Size): boolean {
  const { x, y } = centerOf(bounds);
  const share = finger === 'UP' || finger === 'DOWN' ? y / height : x / width;
  return finger === 'UP' || finger === 'LEFT' ? share < 0.7 : share > 0.3;
}

async function scrollUntilVisible(
  args: z.output<typeof scrollArgs>,
  step: FlowStep,
): Promise<void> {
  const { direction = 'DOWN', speed = 40, visibilityPercentage = 100, timeout = -1 } = args;
  const display = displayOf(args.element) ?? args.display;
  const sought: Selector = { ...args.element, display };
  const finger = OPPOSITE[direction];
  // These are also Maestro's values for a negative timeout and a speed over 100.
  const end = performance.now() + (timeout < 0 ? 20_000 : timeout);
  const duration = speed > 100 ? 40 : 10 * (100 - speed) + 1;
  const wanted = Math.min(visibilityPercentage, 100) / 100;
  const size = await step.device.displaySize(display);
  const middle = { x: Math.floor(size.width / 2), y: Math.floor(size.height / 2) };
  const line = lineFrom(middle, finger, size);

  // A swipe would carry away an element that the screen is about to show.
  if (!usesOwnKey(sought)) await waitUntil(sought, 'visible', step, timeLeft(step, ABSENT_MS));
  let centring = args.centerElement ? CENTRING_SWIPES : 0;
  let before: Rect | undefined;
  for (let swipes = 0; ; swipes++) {
    const matches = await lookFor(sought, step);
    const bounds = matches[0]?.bounds;
    const stuck = bounds !== undefined && before !== undefined && sameRect(bounds, before);
    before = bounds;
    const share = bounds ? shareOnDisplay(bounds, size) : 0;
    const overdue = swipes > 0 && performance.now() >= end;
    let arrived = share > 0 && (share >= wanted || (stuck && wanted < 1));
    if (bounds && share > 0.1 && centring > 0 && !stuck && !overdue) {
      arrived = hasReachedCentre(bounds, finger, size);
      centring--;
    }
    if (arrived) {
      if (share < wanted) step.note(`the list ends with ${percent(share)} of the element shown`);
      return void choose(sought, matches, step);
    }
    if (overdue) throw await neverShown(sought, share, swipes, step);
    await swipeAlong(line, { ...args, display, duration }, step);
  }
}

const percent = (share: number): string => `${Math.floor(100 * share)}%`;

async function neverShown(
  sought: Selector,
  share: number,
  swipes: number,
  step: FlowStep,
): Promise<ThumbwrightError> {
  if (share > 0) {
    const cause = `only ${percent(share)} of ${nameOf(sought)} came into view`;
    return new ThumbwrightError('NOT_FOUND', cause, 'Lower visibilityPercentage.');
  }
  const miss = await waitUntil(sought, 'visible', step, 0);
  if (miss?.inconclusive && !isUnproven(miss)) return notFound(sought, miss);
  const cause = `${nameOf(sought)} did not come into view in ${counted(swipes, 'swipe')}`;
  const hint = 'Check the direction, allow a longer timeout, or lower the speed.';
  return new ThumbwrightError('NOT_FOUND', cause, hint, { details: miss?.details });
}

export const SCROLLING: CommandType[] = [
  defineCommand({
    name: 'scroll',
    args: z.strictObject({ display: whole.optional() }),
    run: (args, step) => swipeAlong(LINES.UP, args, step),
  }),
  defineCommand({
    name: 'swipe',
    args: swipeArgs,
    files: ({ from }) => templatesOf(from),
    run: swipe,
  }),
  defineCommand({
    name: 'scrollUntilVisible',
    args: scrollArgs,
    files: ({ element }) => templatesOf(element),
    run: scrollUntilVisible,
  }),
];
