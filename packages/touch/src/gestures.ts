import { asError, sleep, type Point, type Stroke, type Track } from '@thumbwright/core';
import type { Fingers } from './fingers.ts';
import { line, type Path } from './paths.ts';

const STEP_MS = 16;
const MAX_SAMPLES = 120;
/**
 * Android counts a double tap when the second comes 40 to 300 ms after the first. See
 * GestureDetector.isConsideredDoubleTap:
 * https://android.googlesource.com/platform/frameworks/base/+/android-15.0.0_r36/core/java/android/view/GestureDetector.java#903
 */
const TAP_GAP_MS = 70;

/**
 * Moves fingers that are down along their paths. Positions follow the clock, so a slow sink gets
 * fewer moves and the gesture keeps its length, but never so few that a drag becomes a jump.
 */
export async function glide(
  fingers: Fingers,
  paths: ReadonlyMap<number, Path>,
  durationMs: number,
  signal?: AbortSignal,
): Promise<void> {
  try {
    const onDevice = fingers.sink.glide;
    if (onDevice && durationMs > 0) {
      const tracks = [...paths].map(([finger, path]) => ({
        finger,
        points: sample(path, durationMs),
      }));
      return await fingers.follow(tracks, (display) => onDevice(display, tracks, signal));
    }
    const longestStep = durationMs <= 0 ? 1 : fingers.sink.slow ? 1 / 3 : 1 / 10;
    const start = performance.now();
    for (let step = 1, progress = 0; progress < 1; step++) {
      await sleep(start + Math.min(step * STEP_MS, durationMs) - performance.now(), signal);
      const byClock = durationMs <= 0 ? 1 : (performance.now() - start) / durationMs;
      progress = Math.min(1, byClock, progress + longestStep);
      for (const [finger, path] of paths) await fingers.move(finger, path(progress), signal);
    }
  } catch (error) {
    await fingers.abandon([...paths.keys()]);
    throw error;
  }
}

function sample(path: Path, durationMs: number): Track['points'] {
  const steps = Math.min(MAX_SAMPLES, Math.ceil(durationMs / STEP_MS));
  return Array.from({ length: steps + 1 }, (_, step) => ({
    ...path(step / steps),
    atMs: Math.round((durationMs * step) / steps),
  }));
}

export interface Gesture {
  display: number;
  /** For each finger, the legs of its route. Every leg's end is touched exactly. */
  legs: Path[][];
  durationMs: number;
  /** Time at the start before moving, which makes it a long press and drag. */
  holdMs?: number;
  /** Time at the end before lifting, so that nothing is flung. */
  restMs?: number;
}

/** Puts the fingers down, moves them together, and lifts them. */
export async function play(
  fingers: Fingers,
  { display, legs, durationMs, holdMs = 0, restMs = 0 }: Gesture,
  signal?: AbortSignal,
): Promise<void> {
  const numbers = fingers.freeNumbers(legs.length);
  const legCount = Math.max(...legs.map((way) => way.length));
  const leg = (index: number): Map<number, Path> =>
    new Map(
      numbers.flatMap((finger, at) => {
        const path = legs[at]?.[index];
        return path ? [[finger, path] as const] : [];
      }),
    );
  let started = false;
  try {
    for (const [finger, path] of leg(0)) {
      await fingers.down({ finger, display, point: path(0) }, signal);
      started = true;
    }
    await sleep(holdMs, signal);
    for (let index = 0; index < legCount && durationMs > 0; index++) {
      await glide(fingers, leg(index), durationMs / legCount, signal);
    }
    await sleep(restMs, signal);
    // ListView and ScrollView read the speed before they see the lift, so only a move shows the rest.
    for (const finger of restMs > 0 ? numbers : []) {
      await fingers.move(finger, fingers.get(finger).point, signal);
    }
    for (const finger of numbers.toReversed()) await fingers.lift(finger);
  } catch (thrown) {
    await fingers.abandon(numbers);
    const error = asError(thrown);
    if (started) error.delivery = 'maybe_sent';
    throw error;
  }
}

/** One press in a straight line: on the device if the sink can, since only that keeps true timing. */
export async function stroke(fingers: Fingers, press: Stroke, signal?: AbortSignal): Promise<void> {
  const { sink } = fingers;
  const { display, from, to, durationMs } = press;
  const onDevice = sink.stroke?.bind(sink);
  if (!onDevice || fingers.held.length > 0) {
    const still = from.x === to.x && from.y === to.y;
    const timing = still ? { holdMs: durationMs, durationMs: 0 } : { durationMs };
    return play(fingers, { display, legs: [[line(from, to)]], ...timing }, signal);
  }
  await fingers.releasePending();
  try {
    await onDevice(press, signal);
  } catch (error) {
    // Hanging up does not stop a stroke that runs in the device's system process, as `input swipe`
    // does from Android 12. See InputShellCommand.sendSwipe:
    // https://android.googlesource.com/platform/frameworks/base/+/android-15.0.0_r36/services/core/java/com/android/server/input/InputShellCommand.java#505
    if (asError(error).delivery !== 'not_sent') {
      await fingers.abandonStroke({ finger: 1, display, point: to });
    }
    throw error;
  }
}

export interface Tap {
  display: number;
  point: Point;
  count?: number;
  holdMs?: number;
}

export async function tap(
  fingers: Fingers,
  { display, point, count = 1, holdMs = 0 }: Tap,
  signal?: AbortSignal,
): Promise<void> {
  const press = { display, from: point, to: point, durationMs: holdMs };
  const { repeat } = fingers.sink;
  if (repeat && count > 1 && fingers.held.length === 0) return repeat(press, count, signal);
  const taps: Promise<void>[] = [];
  try {
    for (let index = 0; index < count; index++) {
      if (index > 0) await sleep(fingers.sink.slow ? holdMs + 2 * TAP_GAP_MS : TAP_GAP_MS, signal);
      const sending = stroke(
        fingers,
        index < count - 1 ? { ...press, followed: true } : press,
        signal,
      );
      taps.push(sending);
      // A slow sink would miss the double-tap window, so its taps are staggered, not awaited.
      if (fingers.sink.slow) sending.catch(() => undefined);
      else await sending;
    }
    await Promise.all(taps);
  } catch (thrown) {
    const error = asError(thrown);
    // The first tap to fail need not be the first that went out.
    const wentOut = (await Promise.allSettled(taps)).some(
      (each) =>
        each.status === 'fulfilled' ||
        (each.reason !== thrown && asError(each.reason).delivery !== 'not_sent'),
    );
    if (wentOut) error.delivery = 'maybe_sent';
    throw error;
  }
}

export interface Drag extends Stroke {
  holdMs?: number;
}

/**
 * The rest before a lift is longer than the 40 ms after which Android takes a finger to have
 * stopped. See ASSUME_POINTER_STOPPED_TIME in VelocityTracker::addMovement:
 * https://cs.android.com/android/platform/superproject/main/+/main:frameworks/native/libs/input/VelocityTracker.cpp
 */
const REST_MS = 80;

/** A press that stops before it lifts, so what it moves ends exactly at `to`. */
export function drag(fingers: Fingers, press: Drag, signal?: AbortSignal): Promise<void> {
  const { display, from, to, durationMs, holdMs } = press;
  const { sink } = fingers;
  if (!holdMs && (sink.slow || sink.fingers === 0)) {
    // Paced from the host, the drag would begin with a long press. A slow stroke flings little.
    return stroke(fingers, { display, from, to, durationMs: Math.max(durationMs, 1000) }, signal);
  }
  const legs = [[line(from, to)]];
  const timing = { durationMs: Math.max(durationMs, 1), holdMs, restMs: REST_MS };
  return play(fingers, { display, legs, ...timing }, signal);
}
