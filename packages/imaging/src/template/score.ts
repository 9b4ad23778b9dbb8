import type { Rect } from '@thumbwright/core';
import { moments, similarity, type Moments } from './compare.ts';
import { eachChannel, type Cells, type Colours, type Pattern } from './pattern.ts';
import { cellMeans, type SummedArea } from './summed-area.ts';

const MAX_DETAIL = 128;
/** Cells a little larger than a pixel hide the differences between ways of scaling. */
export const MIN_CELL = 1.5;
/** With fewer cells than this, chance similarity is common, so a closer match is required. */
const ENOUGH_CELLS = 160;
/** Compression smears hue, so its fine detail counts for less than that of lightness. */
const HUE_DETAIL = 0.25;
/** The side of a patch in cells: about a letter. */
const PATCH = 6;
/**
 * The shares of detailed patches that may differ. Artwork has clouds and sparks drifting over it,
 * while on a plain button a few patches are the digit that tells it from the next.
 */
const TOLERANCE = { plainShapes: 0.01, artworkShapes: 0.06, hues: 0.1 };

/** The mean difference in levels over a rough grid: a quick way to dismiss a wrong colour. */
export function colourDistance(picture: Colours<SummedArea>, pattern: Pattern, box: Rect): number {
  const cells = pattern.cells(3);
  return Math.max(
    ...eachChannel((channel) => {
      const seen = cellMeans(picture[channel], box, cells);
      const { meanA, meanB } = moments(cells.colours[channel], seen, cells.weights);
      return Math.abs(meanA - meanB);
    }),
  );
}

/**
 * How well `box` shows the template, from 0 to 1. Overall similarity is blind to one different word
 * or hue on a large button, so the score is the lowest of it and of the worst patches.
 */
export function scoreMatch(picture: Colours<SummedArea>, pattern: Pattern, box: Rect): number {
  const scale = (box.right - box.left) / pattern.width;
  const cells = pattern.cells(Math.min(MAX_DETAIL, (pattern.side * Math.min(1, scale)) / MIN_CELL));
  const wanted = toYCbCr(cells.colours);
  const seen = toYCbCr(eachChannel((channel) => cellMeans(picture[channel], box, cells)));
  const channels = eachChannel((channel) => moments(wanted[channel], seen[channel], cells.weights));
  const whole = pooled(channels);
  // Detail much fainter than the template's own is noise.
  const noise = 40 + 0.1 * whole.varianceA;

  const shapes: number[] = [];
  const hues: number[] = [];
  let detailed = 0;
  for (const { weight, parts } of patches(cells, wanted, seen)) {
    const patch = pooled(parts);
    if (patch.varianceA > noise) detailed++;
    shapes.push(weight * shapeError(patch, noise));
    const [, red, blue] = parts;
    hues.push(weight * Math.hypot(red.meanA - red.meanB, blue.meanA - blue.meanB));
  }
  const worst = (errors: number[], tolerance: number): number =>
    errors.sort((a, b) => b - a)[Math.floor(detailed * tolerance)] ?? 0;
  const shapeTolerance = isArtwork(wanted[0], cells.width)
    ? TOLERANCE.artworkShapes
    : TOLERANCE.plainShapes;
  const [light] = channels;
  const error = Math.max(
    (1 - similarity(whole)) * Math.max(1, ENOUGH_CELLS / cells.weights.length),
    worst(shapes, shapeTolerance) * 0.7,
    worst(hues, TOLERANCE.hues) / 100,
    Math.abs(light.meanA - light.meanB) / 150,
  );
  return Math.max(0, 1 - error);
}

/** Whether lightness changes nearly everywhere. Even dense text leaves much of its ground flat. */
function isArtwork(light: Float32Array, width: number): boolean {
  const busy = light.filter((value, cell) =>
    [1, width].some((back) => Math.abs(value - (light[cell - back] ?? value)) > 3),
  );
  return busy.length > 0.7 * light.length;
}

/** Zero for the same shape, and about one for another. Faded contrast counts half, as mist fades it. */
function shapeError({ varianceA, varianceB, covariance }: Moments, noise: number): number {
  const fading = (Math.sqrt(varianceA) - Math.sqrt(varianceB)) ** 2;
  const both = varianceA + varianceB;
  return (both - 2 * covariance - fading / 2) / (both + noise);
}

/** RGB as YCbCr. */
function toYCbCr([red, green, blue]: Colours<Float32Array>): Colours<Float32Array> {
  const light = new Float32Array(red.length);
  const redness = new Float32Array(red.length);
  const blueness = new Float32Array(red.length);
  for (let cell = 0; cell < red.length; cell++) {
    const r = red[cell] ?? 0;
    const b = blue[cell] ?? 0;
    const y = 0.299 * r + 0.587 * (green[cell] ?? 0) + 0.114 * b;
    light[cell] = y;
    redness[cell] = 0.713 * (r - y);
    blueness[cell] = 0.564 * (b - y);
  }
  return [light, redness, blueness];
}

function pooled([light, red, blue]: Colours<Moments>): Moments {
  return {
    meanA: light.meanA,
    meanB: light.meanB,
    varianceA: light.varianceA + HUE_DETAIL * (red.varianceA + blue.varianceA),
    varianceB: light.varianceB + HUE_DETAIL * (red.varianceB + blue.varianceB),
    covariance: light.covariance + HUE_DETAIL * (red.covariance + blue.covariance),
  };
}

/** The statistics of each overlapping square of cells, and the mean weight of its cells. */
function* patches(
  cells: Cells,
  wanted: Colours<Float32Array>,
  seen: Colours<Float32Array>,
): Generator<{ weight: number; parts: Colours<Moments> }> {
  const side = Math.min(PATCH, cells.width, cells.height);
  const [a, b, weights] = eachChannel(() => new Float32Array(side * side));
  const starts = (length: number): number[] => {
    const gaps = Math.max(1, Math.ceil((length - side) / (side / 2)));
    return Array.from({ length: gaps + 1 }, (_, i) => Math.round((i * (length - side)) / gaps));
  };
  const cut = (from: Float32Array, first: number, to: Float32Array): Float32Array => {
    for (let y = 0; y < side; y++) {
      for (let x = 0; x < side; x++) to[y * side + x] = from[first + y * cells.width + x] ?? 0;
    }
    return to;
  };
  const lefts = starts(cells.width);
  for (const top of starts(cells.height)) {
    for (const left of lefts) {
      const first = top * cells.width + left;
      const weight =
        cut(cells.weights, first, weights).reduce((sum, each) => sum + each) / side ** 2;
      const parts = eachChannel((channel) =>
        moments(cut(wanted[channel], first, a), cut(seen[channel], first, b), weights),
      );
      yield { weight, parts };
    }
  }
}
