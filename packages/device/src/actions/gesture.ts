import {
  badArgument,
  counted,
  rectOf,
  sizeOf,
  ThumbwrightError,
  type Point,
} from '@thumbwright/core';
import { line, play, twoFingers, type Path } from '@thumbwright/touch';
import type { ResolvedPoint } from '../perception.ts';
import { describePoint } from './describe.ts';
import type { ActionContext, Plan } from './plan.ts';
import type { ActionOptions } from './result.ts';

export type Gesture =
  /** A scale above 1 spreads the fingers, which zooms in. */
  | { kind: 'pinch'; scale: number; target?: string }
  /** Positive degrees turn clockwise. */
  | { kind: 'rotate'; degrees: number; target?: string }
  /** For each finger, the targets that it passes through. */
  | { kind: 'path'; paths: string[][] };

export interface GestureOptions extends ActionOptions {
  durationMs?: number;
  /** Time at the start before moving. */
  holdMs?: number;
}

export async function planGesture(
  context: ActionContext,
  gesture: Gesture,
  options: GestureOptions,
): Promise<Plan> {
  const { targets, fingers, signal } = context;
  const { durationMs = 500, holdMs, timeoutMs } = options;
  const paths = gesture.kind === 'path' ? gesture.paths : [[gesture.target ?? '50%,50%']];

  let first: ResolvedPoint | undefined;
  const points: Point[][] = [];
  for (const path of paths) {
    const passed: Point[] = [];
    for (const target of path) {
      const display = first?.display.id ?? options.display;
      const resolved = await targets.resolvePoint(target, { display, timeoutMs, signal });
      first ??= resolved;
      passed.push(resolved.point);
    }
    points.push(passed);
  }
  if (!first || points.some((path) => path.length === 0)) {
    throw badArgument('a path is empty', 'Give each at least one target.');
  }
  const legs =
    gesture.kind === 'path'
      ? points.map(legsThrough)
      : twoFingers(first.point, { radius: roomAround(first), ...gesture }).map((path) => [path]);
  fingers.freeNumbers(legs.length);
  const summary =
    gesture.kind === 'path'
      ? `moved ${counted(paths.length, 'finger')} from ${describePoint(first)}`
      : gesture.kind === 'pinch'
        ? `pinched by ${gesture.scale} on ${describePoint(first)}`
        : `rotated by ${gesture.degrees}° on ${describePoint(first)}`;
  const display = first.display.id;
  return {
    ...first,
    display,
    send: async () => {
      await context.touch(() =>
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

/** The radius for two fingers: inside the element if that is large, and always on the display. */
function roomAround({ element, display, point }: ResolvedPoint): number {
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
