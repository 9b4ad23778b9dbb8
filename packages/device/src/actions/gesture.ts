import { rectOf, sizeOf, ThumbwrightError, type Point } from '@thumbwright/core';
import { line, play, twoFingers, type Path } from '@thumbwright/touch';
import type { Spot } from '../perception.ts';
import type { Hands, Plan } from './plan.ts';
import type { ActionOptions } from './result.ts';
import { counted, placeName } from './words.ts';

export type Gesture =
  /** Above 1 the fingers spread, which zooms in. */
  | { kind: 'pinch'; scale: number; target?: string }
  /** Clockwise. */
  | { kind: 'rotate'; degrees: number; target?: string }
  /** For each finger, the targets that it passes through. */
  | { kind: 'path'; paths: string[][] };

export interface GestureOptions extends ActionOptions {
  durationMs?: number;
  /** Time at the start before moving. */
  holdMs?: number;
}

export async function planGesture(
  hands: Hands,
  gesture: Gesture,
  options: GestureOptions,
): Promise<Plan> {
  const { aims, fingers, signal } = hands;
  const { durationMs = 500, holdMs, timeoutMs } = options;
  const ways = gesture.kind === 'path' ? gesture.paths : [[gesture.target ?? '50%,50%']];

  let first: Spot | undefined;
  const points: Point[][] = [];
  for (const way of ways) {
    const passed: Point[] = [];
    for (const target of way) {
      const display = first?.display.id ?? options.display;
      const spot = await aims.spot(target, { display, timeoutMs, signal });
      first ??= spot;
      passed.push(spot.point);
    }
    points.push(passed);
  }
  if (!first || points.some((way) => way.length === 0)) {
    throw new ThumbwrightError('BAD_ARGUMENT', 'a path is empty', 'Give each at least one target.');
  }
  const legs =
    gesture.kind === 'path'
      ? points.map(legsThrough)
      : twoFingers(first.point, { radius: roomAround(first), ...gesture }).map((path) => [path]);
  fingers.spare(legs.length);
  const summary =
    gesture.kind === 'path'
      ? `moved ${counted(ways.length, 'finger')} from ${placeName(first)}`
      : gesture.kind === 'pinch'
        ? `pinched by ${gesture.scale} on ${placeName(first)}`
        : `rotated by ${gesture.degrees}° on ${placeName(first)}`;
  const display = first.display.id;
  return {
    ...first,
    display,
    send: async () => {
      await hands.touch(() =>
        play(fingers, { display, legs, durationMs, holdMs, restMs: 80 }, signal),
      );
      return { summary };
    },
  };
}

/** A finger with one point rests on it. */
function legsThrough(points: Point[]): Path[] {
  return points.flatMap((point, at) => {
    const next = points[at + 1] ?? (at === 0 ? point : undefined);
    return next ? [line(point, next)] : [];
  });
}

/** Inside the element if it is large, and always inside the display. */
function roomAround({ element, display, point }: Spot): number {
  const least = display.density / 4;
  const { width, height } = sizeOf(element?.bounds ?? rectOf(display));
  const wanted = Math.max(0.4 * Math.min(width, height), 2 * least);
  const toEdge = Math.min(
    point.x,
    point.y,
    display.width - 1 - point.x,
    display.height - 1 - point.y,
  );
  if (toEdge >= least) return Math.min(wanted, toEdge);
  const cause = 'two fingers do not fit this close to the edge';
  throw new ThumbwrightError('OFF_SCREEN', cause, 'Choose a centre further in.');
}
