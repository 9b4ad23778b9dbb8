import {
  rectOf,
  sizeOf,
  ThumbwrightError,
  type Frame,
  type Rect,
  type Size,
} from '@thumbwright/core';
import { cropFrame, scaleSize } from '../frame.ts';
import { moments } from './compare.ts';
import { cellMeans, sumChannel, type SummedArea } from './summed-area.ts';

export const RGB = [0, 1, 2] as const;
export type Channel = (typeof RGB)[number];
export type Colours<T> = [red: T, green: T, blue: T];

export function eachChannel<T>(make: (channel: Channel) => T): Colours<T> {
  return [make(0), make(1), make(2)];
}

/** A template as a grid of cells. */
export interface Cells extends Size {
  colours: Colours<Float32Array>;
  /** How much each cell counts, from 0 to 1. */
  weights: Float32Array;
}

/** Anything smaller looks like too many things. */
export const MIN_SIDE = 10;
/** The least standard deviation, in levels, that is more than noise. */
const MIN_CONTRAST = 3;
/** A rectangle cut around a round thing has scenery in its corners, and scenery changes. */
const CORNER_WEIGHT = 0.1;
/** A cell with less weight is more scenery than template. */
export const MIN_WEIGHT = 0.05;

/** A template that is fit to search for, without its transparent margins. */
export class Pattern implements Size {
  readonly width: number;
  readonly height: number;
  /** The side of a square as large as the template's opaque part. */
  readonly side: number;
  /** The colour channel that shows the template best. */
  readonly channel: Channel;
  readonly #colours: Colours<SummedArea>;
  readonly #alpha: SummedArea;
  readonly #grids = new Map<string, Cells>();

  constructor(template: Frame) {
    const visible = visiblePart(template);
    ({ width: this.width, height: this.height } = sizeOf(visible));
    if (Math.min(this.width, this.height) < MIN_SIDE) {
      throw new ThumbwrightError(
        'BAD_IMAGE',
        `the template shows only ${this.width}x${this.height} pixels`,
        `Cut one that is at least ${MIN_SIDE} pixels each way; 32 or more works best.`,
      );
    }
    const frame = premultiply(cropFrame(template, visible));
    this.#colours = eachChannel((channel) => sumChannel(frame, rectOf(frame), channel));
    this.#alpha = sumChannel(frame, rectOf(frame), 3);
    this.side = Math.sqrt((this.#alpha.totals.at(-1) ?? 0) / 255);
    if (!this.#isSolid()) {
      throw new ThumbwrightError(
        'BAD_IMAGE',
        'too little of the template is opaque',
        'Cut it from a screenshot, so that thin strokes come with their background.',
      );
    }

    const { colours, weights } = this.cells(Math.min(64, this.side));
    const contrasts = colours.map((values) =>
      Math.sqrt(moments(values, values, weights).varianceA),
    );
    if (Math.max(...contrasts) < MIN_CONTRAST) {
      throw new ThumbwrightError(
        'BAD_IMAGE',
        'the template is one flat colour, which would match anywhere',
        'Cut it from a screenshot, with an edge, icon or word in it. Transparent parts do not count.',
      );
    }
    // Compression keeps green sharpest, so it wins unless another is far clearer.
    const merits = contrasts.map((contrast, channel) => contrast * (channel === 1 ? 1.5 : 1));
    this.channel = RGB[merits.indexOf(Math.max(...merits))] ?? 1;
  }

  /** The whole template, in square cells of which `detail` would span its side. */
  cells(detail: number): Cells {
    const { width, height } = scaleSize(this, detail / this.side);
    const grid = { width: Math.max(3, width), height: Math.max(3, height) };
    const key = `${grid.width}x${grid.height}`;
    const cells = this.#grids.get(key) ?? this.cellsIn(rectOf(this), grid);
    this.#grids.set(key, cells);
    return cells;
  }

  cellsIn(box: Rect, grid: Size): Cells {
    const opacity = cellMeans(this.#alpha, box, grid).map((alpha) => alpha / 255);
    const colours = eachChannel((channel) =>
      cellMeans(this.#colours[channel], box, grid).map(
        (value, cell) => value / Math.max(0.001, opacity[cell] ?? 0),
      ),
    );
    const { width, height } = sizeOf(box);
    const weights = opacity.map((share, cell) => {
      const x = box.left + (((cell % grid.width) + 0.5) * width) / grid.width;
      const y = box.top + ((Math.floor(cell / grid.width) + 0.5) * height) / grid.height;
      // A cell that is only partly opaque has unknown scenery mixed in.
      return share ** 8 * (this.#inCorner(x, y) ? CORNER_WEIGHT : 1);
    });
    return { ...grid, colours, weights };
  }

  /** Whether the template has opaque areas broad enough to show in a thumbnail. */
  #isSolid(): boolean {
    if (this.side ** 2 < 0.1 * this.width * this.height) return false;
    return this.cells(6).weights.filter((weight) => weight > MIN_WEIGHT).length >= 6;
  }

  /** Whether a point lies outside the pill shape that fills the template. */
  #inCorner(x: number, y: number): boolean {
    const radius = Math.min(this.width, this.height) / 2;
    const outX = Math.max(0, radius - Math.min(x, this.width - x));
    const outY = Math.max(0, radius - Math.min(y, this.height - y));
    return Math.hypot(outX, outY) > radius;
  }
}

function visiblePart({ width, height, data }: Frame): Rect {
  const part = { left: width, top: height, right: 0, bottom: 0 };
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if ((data[(y * width + x) * 4 + 3] ?? 0) < 128) continue;
      part.left = Math.min(part.left, x);
      part.top = Math.min(part.top, y);
      part.right = Math.max(part.right, x + 1);
      part.bottom = y + 1;
    }
  }
  return part.right > 0 ? part : rectOf({ width: 0, height: 0 });
}

function premultiply(frame: Frame): Frame {
  const { data } = frame;
  for (let at = 0; at < data.length; at += 4) {
    const alpha = data[at + 3] ?? 0;
    if (alpha === 255) continue;
    for (const channel of RGB)
      data[at + channel] = Math.round(((data[at + channel] ?? 0) * alpha) / 255);
  }
  return frame;
}
