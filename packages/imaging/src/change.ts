import { rectOf, type Frame, type Rect } from '@thumbwright/core';
import { checkFrame, spansOutside } from './frame.ts';

export interface FrameChange {
  /** The tight box of each cluster of changed pixels, from the top. At most 32. */
  regions: Rect[];
  /** Changed pixels as a share of the whole frame, from 0 to 1. */
  share: number;
}

/** Dithered gradients and 16-bit surfaces move a channel by up to this much. */
const NOISE = 8;
/** Changes in touching cells of this size are one cluster, so a word is one box. */
const CELL = 16;
const MAX_REGIONS = 32;

/** Where two frames differ, leaving out `ignore`, alpha and differences of a few levels. */
export function frameChange(
  before: Frame,
  after: Frame,
  { ignore = [] }: { ignore?: readonly Rect[] } = {},
): FrameChange {
  checkFrame(before);
  checkFrame(after);
  const { width, height } = after;
  if (before.width !== width || before.height !== height) {
    return { regions: [rectOf(after)], share: 1 };
  }
  const a = Buffer.from(before.data.buffer, before.data.byteOffset, before.data.length);
  const b = Buffer.from(after.data.buffer, after.data.byteOffset, after.data.length);
  if (a.equals(b)) return { regions: [], share: 0 };

  const columns = Math.ceil(width / CELL);
  const cells = new Map<number, Rect>();
  let changed = 0;
  for (let y = 0; y < height; y++) {
    const row = y * width * 4;
    if (a.compare(b, row, row + width * 4, row, row + width * 4) === 0) continue;
    for (const [start, end] of spansOutside(ignore, y, width)) {
      for (let column = Math.floor(start / CELL); column * CELL < end; column++) {
        const stop = Math.min(end, (column + 1) * CELL);
        let left = -1;
        let right = 0;
        for (let x = Math.max(start, column * CELL); x < stop; x++) {
          if (!differs(a, b, row + x * 4)) continue;
          if (left < 0) left = x;
          right = x + 1;
          changed++;
        }
        if (left < 0) continue;
        const key = Math.floor(y / CELL) * columns + column;
        addBox(cells, key, { left, top: y, right, bottom: y + 1 });
      }
    }
  }
  return { regions: fewClusters([...cells.values()], width), share: changed / (width * height) };
}

export function differs(a: Uint8Array, b: Uint8Array, at: number): boolean {
  return (
    Math.abs((a[at] ?? 0) - (b[at] ?? 0)) > NOISE ||
    Math.abs((a[at + 1] ?? 0) - (b[at + 1] ?? 0)) > NOISE ||
    Math.abs((a[at + 2] ?? 0) - (b[at + 2] ?? 0)) > NOISE
  );
}

function addBox(cells: Map<number, Rect>, key: number, box: Rect): void {
  const known = cells.get(key);
  if (known) grow(known, box);
  else cells.set(key, { ...box });
}

function grow(box: Rect, by: Rect): void {
  box.left = Math.min(box.left, by.left);
  box.top = Math.min(box.top, by.top);
  box.right = Math.max(box.right, by.right);
  box.bottom = Math.max(box.bottom, by.bottom);
}

/** Joins over ever wider gaps, so scattered changes merge while a lone caret keeps its own box. */
function fewClusters(boxes: Rect[], width: number): Rect[] {
  for (let cell = CELL; ; cell *= 2) {
    const regions = clusters(boxes, cell, width);
    if (regions.length <= MAX_REGIONS)
      return regions.sort((a, b) => a.top - b.top || a.left - b.left);
  }
}

function clusters(boxes: Rect[], cell: number, width: number): Rect[] {
  // The spare column keeps the end of one row from touching the start of the next.
  const stride = Math.ceil(width / cell) + 1;
  const around = [-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1];
  const cells = new Map<number, Rect>();
  for (const box of boxes) {
    addBox(cells, Math.floor(box.top / cell) * stride + Math.floor(box.left / cell), box);
  }
  const regions: Rect[] = [];
  for (const [first, region] of cells) {
    cells.delete(first);
    const members = [first];
    for (const key of members) {
      for (const step of around) {
        const neighbour = cells.get(key + step);
        if (!neighbour) continue;
        cells.delete(key + step);
        members.push(key + step);
        grow(region, neighbour);
      }
    }
    regions.push(region);
  }
  return regions;
}
