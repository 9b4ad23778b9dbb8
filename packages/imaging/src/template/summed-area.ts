import { sizeOf, type Frame, type Rect, type Size } from '@thumbwright/core';

/**
 * A summed-area table of one channel: for each pixel corner, the total above it and to its left.
 * It gives the mean of any box in four look-ups, so no picture is ever resized.
 */
export interface SummedArea extends Size {
  /** Rows of `width + 1`. */
  totals: Uint32Array;
}

/** The most pixels whose total fits in 32 bits. */
export const MAX_SUMMED_PIXELS = 2 ** 24;

/** Channels are numbered as in RGBA. */
export function sumChannel(frame: Frame, part: Rect, channel: number): SummedArea {
  const { width, height } = sizeOf(part);
  const { data } = frame;
  const totals = new Uint32Array((width + 1) * (height + 1));
  for (let y = 0; y < height; y++) {
    const from = ((part.top + y) * frame.width + part.left) * 4 + channel;
    const above = y * (width + 1) + 1;
    const here = above + width + 1;
    for (let x = 0, row = 0; x < width; x++) {
      row += data[from + x * 4] ?? 0;
      totals[here + x] = (totals[above + x] ?? 0) + row;
    }
  }
  return { width, height, totals };
}

// This buffer is reused, because a search asks for thousands of small grids.
let corners = new Float64Array(0);

/** Splits `box` into a grid and gives each cell's exact mean. Edges may fall inside pixels. */
export function cellMeans(
  { width, height, totals }: SummedArea,
  box: Rect,
  grid: Size,
  means = new Float32Array(grid.width * grid.height),
): Float32Array {
  const across = (box.right - box.left) / grid.width;
  const down = (box.bottom - box.top) / grid.height;
  const perPixel = 1 / (across * down);
  if (corners.length <= grid.width) corners = new Float64Array(grid.width + 1);
  const above = corners;
  for (let row = 0, cell = 0; row <= grid.height; row++) {
    const y = box.top + row * down;
    const wholeY = Math.min(y | 0, height - 1);
    const partY = y - wholeY;
    let before = 0;
    for (let column = 0; column <= grid.width; column++) {
      const x = box.left + column * across;
      const wholeX = Math.min(x | 0, width - 1);
      const partX = x - wholeX;
      const at = wholeY * (width + 1) + wholeX;
      const upperLeft = totals[at] ?? 0;
      const lowerLeft = totals[at + width + 1] ?? 0;
      const upper = upperLeft + ((totals[at + 1] ?? 0) - upperLeft) * partX;
      const lower = lowerLeft + ((totals[at + width + 2] ?? 0) - lowerLeft) * partX;
      const total = upper + (lower - upper) * partY;
      const strip = total - (above[column] ?? 0);
      if (row > 0 && column > 0) means[cell++] = (strip - before) * perPixel;
      before = strip;
      above[column] = total;
    }
  }
  return means;
}

/** A small, blurred copy of a channel. */
export interface Thumbnail extends Size {
  /** Pixels between one value and the next. */
  step: number;
  /** Each is the mean of a square two steps wide. The overlap forgives a template that lies between steps. */
  values: Uint8Array;
}

export function thumbnailOf(sums: SummedArea, step: number): Thumbnail {
  const { totals } = sums;
  const width = Math.floor(sums.width / step) - 1;
  const height = Math.floor(sums.height / step) - 1;
  const values = new Uint8Array(width * height);
  const right = 2 * step;
  const below = 2 * step * (sums.width + 1);
  const perPixel = 1 / (4 * step * step);
  for (let y = 0; y < height; y++) {
    for (let x = 0, at = y * step * (sums.width + 1); x < width; x++, at += step) {
      const lower = (totals[at + below + right] ?? 0) - (totals[at + below] ?? 0);
      const upper = (totals[at + right] ?? 0) - (totals[at] ?? 0);
      values[y * width + x] = (lower - upper) * perPixel + 0.5;
    }
  }
  return { width, height, step, values };
}
