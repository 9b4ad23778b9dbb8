import type { Frame, Rect, Size } from '@thumbwright/core';

/** In pixels. Only every other pixel of every other row is read. */
const CELL = 8;
const SAMPLES = (CELL / 2) ** 2;
/** In levels of brightness. A cell of a video frame flickers by less. */
const NOISE = 10;
/** A text cursor, which blinks, lies in at most this many columns of cells. */
const CURSOR_COLUMNS = 2;

/** A frame as the brightness of its cells, which is small enough to keep and quick to compare. */
export interface PictureGrid extends Size {
  cells: Float32Array;
}

const grids = new WeakMap<Frame, PictureGrid>();

export function gridOf(frame: Frame): PictureGrid {
  const known = grids.get(frame);
  if (known) return known;
  const { data } = frame;
  const [width, height] = [Math.ceil(frame.width / CELL), Math.ceil(frame.height / CELL)];
  const cells = new Float32Array(width * height);
  for (let y = 0; y < frame.height; y += 2) {
    for (let x = 0; x < frame.width; x += 2) {
      const [at, cell] = [
        (y * frame.width + x) * 4,
        Math.floor(y / CELL) * width + Math.floor(x / CELL),
      ];
      const level = ((data[at] ?? 0) + 2 * (data[at + 1] ?? 0) + (data[at + 2] ?? 0)) / 4;
      cells[cell] = (cells[cell] ?? 0) + level / SAMPLES;
    }
  }
  grids.set(frame, { width, height, cells });
  return { width, height, cells };
}

/** Whether more than a text cursor differs within `area`, which is in the pixels of `display`. */
export function differsIn(a: PictureGrid, b: PictureGrid, area: Rect, display: Size): boolean {
  if (a.width !== b.width || a.height !== b.height) return true;
  if (a.cells === b.cells) return false;
  const [across, down] = [a.width / display.width, a.height / display.height];
  let columns = 0;
  for (
    let x = Math.max(0, Math.floor(area.left * across));
    x < Math.min(a.width, area.right * across);
    x++
  ) {
    for (let y = Math.floor(area.top * down); y < area.bottom * down; y++) {
      const at = y * a.width + x;
      if (Math.abs((a.cells[at] ?? 0) - (b.cells[at] ?? 0)) <= NOISE) continue;
      if (++columns > CURSOR_COLUMNS) return true;
      break;
    }
  }
  return false;
}
