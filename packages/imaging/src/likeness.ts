import type { Frame, Rect } from '@thumbwright/core';
import { spansOutside } from './frame.ts';

/** The square of the distance between black and white. */
const FULL_DISTANCE = 3 * 255 ** 2;

/**
 * The share of the pixels outside `ignore` whose colours are within `tolerance` (0 to 1) of each
 * other, in two frames of one size. Undefined if no pixel is left to compare.
 */
export function likeness(
  a: Frame,
  b: Frame,
  { tolerance, ignore }: { tolerance: number; ignore: readonly Rect[] },
): number | undefined {
  const limit = tolerance ** 2 * FULL_DISTANCE;
  const gap = (at: number): number => ((a.data[at] ?? 0) - (b.data[at] ?? 0)) ** 2;
  let [compared, alike] = [0, 0];
  for (let y = 0; y < a.height; y++) {
    for (const [start, end] of spansOutside(ignore, y, a.width)) {
      compared += end - start;
      for (let at = (y * a.width + start) * 4; at < (y * a.width + end) * 4; at += 4)
        if (gap(at) + gap(at + 1) + gap(at + 2) <= limit) alike++;
    }
  }
  return compared > 0 ? alike / compared : undefined;
}
