export interface FrameTiming {
  /** `views` is from gfxinfo. The other two are SurfaceFlinger's statistics for a surface. */
  source: 'views' | 'latency' | 'timestats';
  /** The surface, by SurfaceFlinger's name for it. */
  layer?: string;
  frames: number;
  fps: number;
  jankyPercent?: number;
  /** For views, the time taken to draw a frame. For a surface, the time between two frames. */
  percentilesMs?: Percentiles;
}

export type Percentiles = Record<'p50' | 'p90' | 'p95' | 'p99', number>;

/** How many frames took each number of milliseconds. */
export type Histogram = Map<number, number>;

/** A game may hold 30 fps on a 60 Hz display by choice, so it is judged by its own pace. */
const JANK_FACTOR = 1.5;

export const tenths = (value: number): number => Math.round(value * 10) / 10;

export function addTo(histogram: Histogram, ms: number, count: number): void {
  histogram.set(ms, (histogram.get(ms) ?? 0) + count);
}

/** Reads `5ms=0 6ms=12 …`. */
export function parseHistogram(text: string): Histogram {
  const histogram: Histogram = new Map();
  for (const [, ms, count] of text.matchAll(/\b(\d+)ms=(\d+)/g)) {
    addTo(histogram, Number(ms), Number(count));
  }
  return histogram;
}

export function subtract(after: Histogram, before: Histogram = new Map()): Histogram {
  return new Map(Array.from(after, ([ms, n]) => [ms, Math.max(0, n - (before.get(ms) ?? 0))]));
}

function countOf(histogram: Histogram, longerThan = -1): number {
  return [...histogram].reduce((sum, [ms, count]) => (ms > longerThan ? sum + count : sum), 0);
}

export function percentilesOf(histogram: Histogram): Percentiles | undefined {
  const total = countOf(histogram);
  if (total === 0) return undefined;
  const buckets = [...histogram].sort(([a], [b]) => a - b);
  const at = (percent: number): number => {
    let seen = 0;
    return buckets.find(([, count]) => 100 * (seen += count) >= percent * total)?.[0] ?? 0;
  };
  return { p50: at(50), p90: at(90), p95: at(95), p99: at(99) };
}

/** Computes jank and percentiles from the times between the frames of a surface. */
export function pacingOf(gaps: Histogram): Pick<FrameTiming, 'jankyPercent' | 'percentilesMs'> {
  const percentilesMs = percentilesOf(gaps);
  if (!percentilesMs) return {};
  const janky = countOf(gaps, percentilesMs.p50 * JANK_FACTOR);
  return { jankyPercent: tenths((100 * janky) / countOf(gaps)), percentilesMs };
}
