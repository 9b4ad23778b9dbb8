import { sleep, ThumbwrightError } from '@thumbwright/core';
import type { ErrorCollector } from '../error-collector.ts';
import { dumpsys } from './dumpsys.ts';
import type { FrameTiming } from './frame-timing.ts';
import { findLayers, watchLayers } from './surface-frames.ts';
import type { MeasuredDevice } from './time-stats.ts';
import { parseViewCounters, viewTiming, type ViewCounters } from './view-frames.ts';

/**
 * Measures an app's frames. Undefined when none were seen and a source failed, since the app may
 * still have drawn.
 */
export async function watchFrames(
  device: MeasuredDevice,
  app: string,
  periodMs: number,
  collector: ErrorCollector,
  signal?: AbortSignal,
): Promise<FrameTiming[] | undefined> {
  const readViews = async (): Promise<{ counters?: ViewCounters; at: number }> => {
    const dump = await dumpsys(device, ['gfxinfo', app], signal);
    if (dump.includes('Failure while dumping the app')) {
      throw new ThumbwrightError('TIMEOUT', `${app} did not answer`, 'Use get_crashes.');
    }
    return { counters: parseViewCounters(dump), at: performance.now() };
  };
  const first = collector.attempt('view frames', readViews());
  const watchViews = async (): Promise<(FrameTiming | undefined)[] | undefined> => {
    const before = await first;
    if (!before) return undefined;
    await sleep(periodMs, signal);
    const { counters, at } = await readViews();
    return [counters && viewTiming(before.counters, counters, (at - before.at) / 1000)];
  };
  const watchSurface = async (): Promise<(FrameTiming | undefined)[]> => {
    const list = await dumpsys(device, ['SurfaceFlinger', '--list'], signal);
    const { surfaces, windows } = findLayers(list, app);
    // A NativeActivity has no SurfaceView. It draws into its window, past the views' counters.
    const layers = surfaces.length > 0 || (await first)?.counters?.frames ? surfaces : windows;
    return layers.length > 0 ? [await watchLayers(device, layers, periodMs, signal)] : [];
  };
  const sources = [
    collector.attempt('surface frames', watchSurface()),
    collector.attempt('view frames', watchViews()),
  ];
  await Promise.allSettled(sources);
  const results = await Promise.all(sources);
  const timings = results.flat().filter((timing) => timing !== undefined);
  return timings.length === 0 && results.includes(undefined) ? undefined : timings;
}
