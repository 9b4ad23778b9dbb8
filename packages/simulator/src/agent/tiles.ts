// Compares pictures by tiles, as the agent's Picture.java and Patches.java do.
import { contains, heightOf, widthOf, type Rect, type Size } from '../ui/rect.ts';

const TILE = 32;
const MARGIN = 16;
const MOST_PATCHES = 12;
const MOST_SHARE = 0.7;
const NOISE = 8;

export const areaOf = (box: Rect): number => widthOf(box) * heightOf(box);

/** The tiles in which two pictures of RGBA rows differ. */
export function changedTiles(before: Buffer, after: Buffer, { width, height }: Size): Rect[] {
  const tiles: Rect[] = [];
  const differs = (from: number, to: number): boolean =>
    before.compare(after, 4 * from, 4 * to, 4 * from, 4 * to) !== 0;
  for (let top = 0; top < height; top += TILE) {
    const bottom = Math.min(top + TILE, height);
    if (!differs(top * width, bottom * width)) continue;
    for (let left = 0; left < width; left += TILE) {
      const right = Math.min(left + TILE, width);
      let y = top;
      while (y < bottom && !differs(y * width + left, y * width + right)) y++;
      if (y < bottom) tiles.push({ left, top, right, bottom });
    }
  }
  return tiles;
}

/** How many pixels differ outside `ignored`. */
export function changedPixels(before: Buffer, after: Buffer, size: Size, ignored: Rect[]): number {
  const differs = (at: number): boolean => Math.abs((before[at] ?? 0) - (after[at] ?? 0)) > NOISE;
  let count = 0;
  for (const { left, top, right, bottom } of changedTiles(before, after, size)) {
    for (let y = top; y < bottom; y++) {
      for (let x = left, at = 4 * (y * size.width + left); x < right; x++, at += 4) {
        if (!differs(at) && !differs(at + 1) && !differs(at + 2)) continue;
        if (!ignored.some((area) => contains(area, x, y))) count++;
      }
    }
  }
  return count;
}

/** The rectangles to encode for these tiles. Without tiles to go by, that is the whole picture. */
export function patchesFor(tiles: Rect[] | undefined, { width, height }: Size): Rect[] {
  const whole = [{ left: 0, top: 0, right: width, bottom: height }];
  if (!tiles) return whole;
  for (let reach = 0; ; reach = 2 * reach + MARGIN) {
    const patches: Rect[] = [];
    for (const { left, top, right, bottom } of tiles) {
      const box = {
        left: Math.max(0, left - MARGIN),
        top: Math.max(0, top - MARGIN),
        right: Math.min(width, right + MARGIN),
        bottom: Math.min(height, bottom + MARGIN),
      };
      join(patches, box, reach);
    }
    if (patches.length > MOST_PATCHES) continue;
    const area = patches.reduce((sum, patch) => sum + areaOf(patch), 0);
    return area > MOST_SHARE * width * height ? whole : patches;
  }
}

function join(patches: Rect[], box: Rect, reach: number): void {
  const near = patches.find(
    ({ left, top, right, bottom }) =>
      Math.max(left - box.right, box.left - right, top - box.bottom, box.top - bottom) <= reach,
  );
  if (!near) return void patches.push(box);
  patches.splice(patches.indexOf(near), 1);
  const [left, top] = [Math.min(box.left, near.left), Math.min(box.top, near.top)];
  const [right, bottom] = [Math.max(box.right, near.right), Math.max(box.bottom, near.bottom)];
  join(patches, { left, top, right, bottom }, reach);
}
