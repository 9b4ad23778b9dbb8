import { areaOf, intersect, type Rect, type Size } from '@thumbwright/core';
import { align, boxOf } from './align.ts';
import { MIN_SIDE, type Colours, type Pattern } from './pattern.ts';
import { coarseStep, scan, type Candidate } from './scan.ts';
import { colourDistance, MIN_CELL, scoreMatch } from './score.ts';
import { thumbnailOf, type SummedArea, type Thumbnail } from './summed-area.ts';

export interface TemplateMatch {
  /** The match's box in the frame's pixels, without any transparent margin of the template. */
  bounds: Rect;
  /** From 0 to 1. A match has 0.8 or more. */
  score: number;
  /** The match's size on screen over its size in the template. */
  scale: number;
}

const THRESHOLD = 0.8;
const MAX_COLOUR_DISTANCE = 45;
/** A scale is given up after this many candidates that are nothing like the template. */
const MAX_MISSES_PER_SCALE = 14;
/** Each pass looks closer, and passes on only what is still alike. */
const ROUGH_PASSES = [
  { detail: 10, strides: [0.4, 0.2], least: 0.75 },
  { detail: 20, strides: [0.3, 0.15], least: 0.72 },
];
const FINE_PASSES = [
  { detail: 40, strides: [0.3, 0.1], least: 0.7 },
  { detail: 100, strides: [0.15], least: 0 },
];
/** A candidate that grows or shrinks by more belongs to another scale, or to none that is sought. */
const MAX_DRIFT = 1.2;

/** Scales spread evenly over the part of the range where the template is legible and fits. */
export function scalesBetween(
  least: number,
  most: number,
  pattern: Pattern,
  picture: Size,
): number[] {
  const first = Math.max(least, MIN_SIDE / Math.min(pattern.width, pattern.height));
  const last = Math.min(most, picture.width / pattern.width, picture.height / pattern.height);
  if (first > last) return [];
  // The ends of a long template drift out of line sooner.
  const ratio =
    1 + Math.min(0.12, (2.4 * coarseStep(pattern)) / Math.max(pattern.width, pattern.height));
  const count = Math.max(1, Math.ceil(Math.log(last / first) / Math.log(ratio)));
  return Array.from({ length: count }, (_, i) => first * (last / first) ** ((i + 0.5) / count));
}

/** Every candidate that was worth scoring, matches or not, in the picture's own pixels. */
export async function search(
  picture: Colours<SummedArea>,
  pattern: Pattern,
  scales: number[],
  pause: () => Promise<void>,
): Promise<TemplateMatch[]> {
  const sums = picture[pattern.channel];
  const queue: Candidate[] = [];
  let thumbnail: Thumbnail | undefined;
  for (const scale of scales) {
    await pause();
    // Large scales are cheap to scan, so they get more detail: blurred text all looks alike.
    const step = Math.max(2, Math.round((coarseStep(pattern) * scale) ** 0.8));
    if (thumbnail?.step !== step) thumbnail = thumbnailOf(sums, step);
    queue.push(...scan(thumbnail, pattern, scale));
  }

  const scored: TemplateMatch[] = [];
  const misses = new Map<number, number>();
  for (const candidate of queue.sort((a, b) => b.score - a.score)) {
    const missed = misses.get(candidate.scale) ?? 0;
    if (missed >= MAX_MISSES_PER_SCALE) continue;
    const start = boxOf(candidate, pattern, sums);
    if (scored.some((found) => isMatch(found) && overlapRatio(found.bounds, start) > 0.5)) continue;
    await pause();
    if (colourDistance(picture, pattern, start) > MAX_COLOUR_DISTANCE) continue;
    const rough = refine(sums, pattern, candidate, ROUGH_PASSES);
    // Neighbouring scales lead to the same look-alike, which need be scored only once.
    const place = rough && boxOf(rough, pattern, sums);
    if (place && scored.some(({ bounds }) => overlapRatio(bounds, place) > 0.95)) continue;
    const aligned = rough && refine(sums, pattern, rough, FINE_PASSES);
    if (!aligned || aligned.score < THRESHOLD) misses.set(candidate.scale, missed + 1);
    if (!aligned) continue;
    const bounds = boxOf(aligned, pattern, sums);
    const scale = (bounds.right - bounds.left) / pattern.width;
    scored.push({ bounds, scale, score: scoreMatch(picture, pattern, bounds) });
  }
  return scored;
}

function refine(
  sums: SummedArea,
  pattern: Pattern,
  start: Candidate,
  passes: typeof FINE_PASSES,
): Candidate | undefined {
  const finest = (pattern.side * Math.min(1, start.scale)) / MIN_CELL;
  let candidate = start;
  for (const { detail, strides, least } of passes) {
    // A small template has shown all its pixels to an earlier pass.
    if (detail > 1.8 * finest) break;
    candidate = align(sums, pattern, candidate, Math.min(detail, finest), strides);
    const drift = Math.max(candidate.scale / start.scale, start.scale / candidate.scale);
    if (candidate.score < least || drift > MAX_DRIFT) return undefined;
  }
  return candidate;
}

export function isMatch({ score }: TemplateMatch): boolean {
  return score >= THRESHOLD;
}

export function sharedArea(a: Rect, b: Rect): number {
  const shared = intersect(a, b);
  return shared ? areaOf(shared) : 0;
}

/** One for equal boxes, zero for separate ones. */
function overlapRatio(a: Rect, b: Rect): number {
  return sharedArea(a, b) / Math.max(areaOf(a), areaOf(b));
}
