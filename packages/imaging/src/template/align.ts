import type { Rect, Size } from '@thumbwright/core';
import { moments, similarity } from './compare.ts';
import type { Pattern } from './pattern.ts';
import type { Candidate } from './scan.ts';
import { cellMeans, type SummedArea } from './summed-area.ts';

const MAX_ROUNDS = 8;

/** Where the template lies for a candidate, moved or shrunk to stay in the picture. Not rounded. */
export function boxOf({ x, y, scale }: Candidate, pattern: Size, picture: Size): Rect {
  const fitting = Math.min(scale, picture.width / pattern.width, picture.height / pattern.height);
  const width = pattern.width * fitting;
  const height = pattern.height * fitting;
  const left = Math.max(0, Math.min(x - width / 2, picture.width - width));
  const top = Math.max(0, Math.min(y - height / 2, picture.height - height));
  return { left, top, right: left + width, bottom: top + height };
}

/**
 * Nudges a candidate's position and scale for as long as its similarity grows, comparing `detail`
 * cells a side. Each of `strides` is a size of nudge, in cells.
 */
export function align(
  picture: SummedArea,
  pattern: Pattern,
  start: Candidate,
  detail: number,
  strides: readonly number[],
): Candidate {
  const cells = pattern.cells(detail);
  const seen = new Float32Array(cells.weights.length);
  const scored = (x: number, y: number, scale: number): Candidate => {
    const candidate = { x, y, scale, score: 0 };
    cellMeans(picture, boxOf(candidate, pattern, picture), cells, seen);
    candidate.score = similarity(moments(cells.colours[pattern.channel], seen, cells.weights));
    return candidate;
  };
  let best = scored(start.x, start.y, start.scale);
  const improves = (x: number, y: number, growth: number): boolean => {
    const next = scored(best.x + x, best.y + y, best.scale * (1 + growth));
    if (next.score <= best.score + 1e-4) return false;
    best = next;
    return true;
  };
  for (const stride of strides) {
    const shift = (stride * start.scale * pattern.side) / detail;
    // This moves the far edges by as much as a shift does.
    const growth = (2 * stride) / Math.max(cells.width, cells.height);
    for (let round = 0, moved = true; moved && round < MAX_ROUNDS; round++) {
      const across = improves(shift, 0, 0) || improves(-shift, 0, 0);
      const down = improves(0, shift, 0) || improves(0, -shift, 0);
      moved = improves(0, 0, growth) || improves(0, 0, -growth) || across || down;
    }
  }
  return best;
}
