import {
  rectOf,
  sleep,
  type Display,
  type Driver,
  type Frame,
  type FrameQuality,
  type Rect,
} from '@thumbwright/core';
import { frameChange } from '@thumbwright/imaging';
import type { CallOptions } from './actions/result.ts';
import type { Perception } from './perception.ts';
import { barsOf } from './read/display-state.ts';

export interface CaptureOptions extends CallOptions {
  /** The target to crop to: an element or a region. */
  crop?: string;
  /** Default: `exact`. */
  quality?: FrameQuality;
  /** False leaves `bars` empty, which saves a read of the windows. */
  withBars?: boolean;
}

export interface Capture {
  display: Display;
  /** The whole display. */
  frame: Frame;
  /** The part that was asked for. */
  region: Rect;
  /** The status and navigation bars. */
  bars: Rect[];
}

export async function capture(
  driver: Driver,
  perception: Perception,
  options: CaptureOptions,
): Promise<Capture> {
  const { crop, quality = 'exact', withBars = true, signal } = options;
  const area = crop === undefined ? undefined : await perception.region(crop, options);
  const id = area?.display.id ?? options.display ?? 0;
  const state = withBars ? await perception.screens.state(id, signal) : undefined;
  const display = state?.display ?? (await perception.screens.display(id, signal));
  const frame = await driver.frame(display, signal, quality);
  const region = area?.region ?? rectOf(display);
  return { display, frame, region, bars: state ? barsOf(state) : [] };
}

export interface RecordOptions extends CallOptions {
  count: number;
  intervalMs: number;
  /** The moment that times count from, on `performance.now()`. Default: now. */
  since?: number;
}

export interface RecordedFrame extends Capture {
  /** When the frame was requested and when it arrived. The device captured it in between. */
  startMs: number;
  endMs: number;
  /** What differs from the frame before. */
  change?: { share: number; regions: Rect[] };
}

/** Frames are compared only after the last is in, so that nothing but capture delays the next. */
export async function recordFrames(
  { screens }: Perception,
  options: RecordOptions,
): Promise<RecordedFrame[]> {
  const { count, intervalMs, since = performance.now(), signal } = options;
  const state = await screens.state(options.display ?? 0, signal);
  const { display } = state;
  const bars = barsOf(state);
  const elapsed = (): number => Math.round(performance.now() - since);
  const first = performance.now();
  const frames: RecordedFrame[] = [];
  for (let index = 0; index < count; index++) {
    await sleep(first + index * intervalMs - performance.now(), signal);
    const startMs = elapsed();
    const frame = await screens.sampler.capture(state, signal, 'fastest');
    frames.push({ display, frame, region: rectOf(display), bars, startMs, endMs: elapsed() });
  }
  return frames.map((recorded, index) => {
    const previous = frames[index - 1]?.frame;
    return {
      ...recorded,
      change: previous && frameChange(previous, recorded.frame, { ignore: bars }),
    };
  });
}
