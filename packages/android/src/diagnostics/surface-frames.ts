import { sleep } from '@thumbwright/core';
import { dumpsys } from './dumpsys.ts';
import { addTo, pacingOf, tenths, type FrameTiming, type Histogram } from './frame-timing.ts';
import { watchTimeStats, type MeasuredDevice } from './time-stats.ts';

// SurfaceFlinger keeps 127 frames, which last about a second at 120 Hz.
// FrameTracker::dumpStats: https://github.com/LineageOS/android_frameworks_native/blob/7034776/services/surfaceflinger/FrameTracker.cpp#L236
const POLL_MS = 400;
const MAX_LAYERS = 4;
/** The time of a frame that has not been shown yet. */
const PENDING = '9223372036854775807';

/** The layers of `dumpsys SurfaceFlinger --list` that an app's SurfaceViews, or its windows, fill. */
export function findLayers(list: string, app: string): { surfaces: string[]; windows: string[] } {
  // Android 15 wraps each name, and `--latency` wants it bare.
  // SurfaceFlinger::listLayers: https://github.com/LineageOS/android_frameworks_native/blob/27bc1ca/services/surfaceflinger/SurfaceFlinger.cpp#L6455
  const names = list
    .split('\n')
    .map((line) => /^RequestedLayerState\{(.*?#\d+)[ }]/.exec(line)?.[1] ?? line.trim());
  const starting = (...starts: string[]): string[] =>
    names.filter((name) =>
      starts.some((start) => name.replace(/^[0-9a-f]+ /, '').startsWith(start)),
    );
  // From Android 12 a SurfaceView is an empty container, and the buffers go to its BLAST child.
  // SurfaceView.createBlastSurfaceControls: https://cs.android.com/android/platform/superproject/+/android-12.0.0_r34:frameworks/base/core/java/android/view/SurfaceView.java;l=1333
  const surfaces = starting(`SurfaceView - ${app}/`, `SurfaceView[${app}/`).filter(
    (name) => name.includes('SurfaceView - ') || name.includes('(BLAST)'),
  );
  return { surfaces: surfaces.slice(-MAX_LAYERS), windows: starting(`${app}/`).slice(-MAX_LAYERS) };
}

/** Watches layers for a period, and gives the timing of the busiest. Undefined if none drew. */
export async function watchLayers(
  device: MeasuredDevice,
  layers: readonly string[],
  periodMs: number,
  signal?: AbortSignal,
): Promise<FrameTiming | undefined> {
  const counters = layers.map((layer) => new LatencyCounter(layer));
  const poll = (): Promise<unknown> =>
    Promise.all(
      counters.map(async (counter) => {
        counter.add(await dumpsys(device, ['SurfaceFlinger', '--latency', counter.layer], signal));
      }),
    );
  await poll();
  // Some builds answer with the refresh period alone, however much is drawn.
  if (counters.every(({ empty }) => empty)) {
    return busiest(await watchTimeStats(device, layers, periodMs, signal));
  }
  const start = performance.now();
  const left = (): number => start + periodMs - performance.now();
  do {
    await sleep(Math.min(POLL_MS, left()), signal);
    await poll();
  } while (left() > 0);
  return busiest(counters.map((counter) => counter.timing(performance.now() - start)));
}

function busiest(timings: FrameTiming[]): FrameTiming | undefined {
  return timings.filter(({ frames }) => frames > 0).sort((a, b) => b.frames - a.frames)[0];
}

/** Joins the overlapping answers of `--latency` for one layer. Times are in milliseconds. */
class LatencyCounter {
  readonly layer: string;
  readonly #gaps: Histogram = new Map();
  #polled = false;
  #last: number | undefined;
  #frames = 0;
  /** Time whose frames had left the record before a slow poll came. */
  #unseenMs = 0;

  constructor(layer: string) {
    this.layer = layer;
  }

  get empty(): boolean {
    return this.#last === undefined;
  }

  add(dump: string): void {
    const shown = Array.from(dump.matchAll(/^\d+\s+(\d+)\s+\d+\s*$/gm), ([, time]) => time)
      .filter((time) => time !== '0' && time !== PENDING)
      .map((time) => Number(time) / 1e6);
    if (!this.#polled) this.#last = shown.at(-1);
    this.#polled = true;
    for (const [index, time] of shown.entries()) {
      const last = this.#last;
      if (last !== undefined && time <= last) continue;
      this.#last = time;
      if (last !== undefined && index === 0) {
        this.#unseenMs += time - last;
        continue;
      }
      // The frame before the first may be from long before the period.
      if (last !== undefined && this.#frames > 0) addTo(this.#gaps, tenths(time - last), 1);
      this.#frames++;
    }
  }

  timing(elapsedMs: number): FrameTiming {
    const seenMs = this.#unseenMs < elapsedMs ? elapsedMs - this.#unseenMs : elapsedMs;
    const [layer, frames] = [this.layer, this.#frames];
    const fps = tenths((1000 * frames) / seenMs);
    return { source: 'latency', layer, frames, fps, ...pacingOf(this.#gaps) };
  }
}
