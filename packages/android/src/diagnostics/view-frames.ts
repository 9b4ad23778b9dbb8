import { numberIn } from './dumpsys.ts';
import {
  parseHistogram,
  percentilesOf,
  subtract,
  tenths,
  type FrameTiming,
  type Histogram,
  type Percentiles,
} from './frame-timing.ts';

/** What a process's views have drawn since its counters began. */
export interface ViewCounters {
  /** When the counters began. It changes with the process, and when they are reset. */
  since?: string;
  frames: number;
  janky: number;
  histogram: Histogram;
  percentilesMs?: Percentiles;
}

/** Reads `dumpsys gfxinfo <app>`. The process's totals come first, before each window's. */
export function parseViewCounters(dump: string): ViewCounters | undefined {
  const frames = numberIn(dump, /^Total frames rendered: (\d+)/m);
  if (frames === undefined) return undefined;
  const at = (percent: number): number =>
    numberIn(dump, new RegExp(`^${percent}th percentile: (\\d+)ms`, 'm')) ?? 0;
  // With no frames, every percentile is given as the last bucket, 4950 ms.
  // ProfileData::findPercentile: https://github.com/aosp-mirror/platform_frameworks_base/blob/2aef2f4e3044/libs/hwui/ProfileData.cpp
  const stated = frames > 0 && at(50) > 0;
  return {
    since: /^Stats since: (\d+)/m.exec(dump)?.[1],
    frames,
    janky: numberIn(dump, /^Janky frames: (\d+)/m) ?? 0,
    histogram: parseHistogram(/^HISTOGRAM: (.*)/m.exec(dump)?.[1] ?? ''),
    percentilesMs: stated ? { p50: at(50), p90: at(90), p95: at(95), p99: at(99) } : undefined,
  };
}

/** Subtracts two readings, since `gfxinfo reset` would spoil anyone else's measurement. */
export function viewTiming(
  before: ViewCounters | undefined,
  after: ViewCounters,
  seconds: number,
): FrameTiming | undefined {
  const base = before?.since === after.since ? before : undefined;
  const frames = after.frames - (base?.frames ?? 0);
  if (frames <= 0) return undefined;
  return {
    source: 'views',
    frames,
    fps: tenths(frames / seconds),
    jankyPercent: tenths((100 * (after.janky - (base?.janky ?? 0))) / frames),
    percentilesMs: percentilesOf(subtract(after.histogram, base?.histogram)),
  };
}
