import { intersect, rectOf, type Frame, type Rect } from '@thumbwright/core';
import { checkFrame, spansOutside } from './frame.ts';

/** `some` is too little for lettering and too much for a plain background, such as a lone "1". */
export type Ink = 'none' | 'some' | 'much';

/** Text under a dark scrim still steps by more than this. Shadows and JPEG noise do not. */
const EDGE = 20;
/** Antialiasing spreads an edge over a few pixels. */
const STEP = 2;
/** A row through lettering crosses at least this many edges. A row through a box crosses two. */
const EDGES_IN_A_ROW = 4;
const ROWS_IN_A_MARK = 5;
/** An edge that runs for this share of the area's height is a border, not a letter. */
const BORDER = 0.85;

/** How much is drawn in `area`, outside `ignore`. Flat colours, gradients and rules are nothing. */
export function inkIn(frame: Frame, area: Rect, ignore: readonly Rect[] = []): Ink {
  checkFrame(frame);
  const part = intersect(area, rectOf(frame));
  if (!part) return 'some';
  const { width, data } = frame;
  const isEdge = (at: number): boolean =>
    Math.abs((data[at] ?? 0) - (data[at + 4 * STEP] ?? 0)) > EDGE ||
    Math.abs((data[at + 1] ?? 0) - (data[at + 1 + 4 * STEP] ?? 0)) > EDGE ||
    Math.abs((data[at + 2] ?? 0) - (data[at + 2 + 4 * STEP] ?? 0)) > EDGE;

  const rows: number[][] = [];
  const inColumn = new Uint16Array(width);
  for (let y = part.top; y < part.bottom; y++) {
    const edges: number[] = [];
    for (const [start, end] of spansOutside(ignore, y, width)) {
      const stop = Math.min(end, part.right) - STEP;
      for (let x = Math.max(start, part.left); x < stop; x++) {
        if (!isEdge((y * width + x) * 4)) continue;
        edges.push(x);
        inColumn[x] = (inColumn[x] ?? 0) + 1;
        x += STEP - 1;
      }
    }
    rows.push(edges);
  }
  const counts = rows.map(
    (edges) => edges.filter((x) => (inColumn[x] ?? 0) < BORDER * rows.length).length,
  );
  const rowsWith = (least: number): number => counts.filter((count) => count >= least).length;
  if (rowsWith(EDGES_IN_A_ROW) >= ROWS_IN_A_MARK) return 'much';
  return rowsWith(1) >= ROWS_IN_A_MARK ? 'some' : 'none';
}
