import type { Frame } from '@thumbwright/core';
import { coloursOf } from '../colour.ts';

export interface Palette {
  /** Each as 0xRRGGBB, and each the colour of a real pixel. */
  colours: number[];
  /** For each pixel, the index of the nearest colour. */
  pixels: Uint8Array;
}

/** Nearly equal colours, counted together. */
interface Bin {
  /** The colour that most of its pixels have, if there is one; otherwise that of any. */
  colour: number;
  lead: number;
  weight: number;
  /** The chosen colour that is nearest, and how far off it is. */
  nearest: number;
  distance: number;
}

/** Closer colours than this look the same. */
const SAME = 6;
/** The blended edges of text and shapes are not colours that anyone chose. */
const EDGE_WEIGHT = 0.02;

const binOf = (colour: number): number =>
  ((colour >> 6) & 0x3f000) | ((colour >> 4) & 0xfc0) | ((colour >> 2) & 0x3f);

/**
 * Picks up to `most` colours. Each is the one worst served so far, where distance counts for far
 * more than area: a small red badge comes before a second shade of white.
 */
export function quantize(frame: Frame, most: number): Palette {
  const colourOfPixel = coloursOf(frame);
  const bins = countBins(colourOfPixel, frame.width);
  const colours: number[] = [];
  let next = [...bins.values()].reduce<Bin | undefined>(
    (best, bin) => (best && best.weight >= bin.weight ? best : bin),
    undefined,
  );
  while (next && colours.length < most) {
    const { colour } = next;
    let greatestNeed = 0;
    next = undefined;
    for (const bin of bins.values()) {
      const distance = distanceBetween(bin.colour, colour);
      if (distance < bin.distance) Object.assign(bin, { distance, nearest: colours.length });
      const need = bin.distance < SAME ? 0 : bin.distance * Math.cbrt(bin.weight);
      if (need > greatestNeed) [greatestNeed, next] = [need, bin];
    }
    colours.push(colour);
  }
  const nearest = new Uint8Array(1 << 18);
  for (const [key, bin] of bins) nearest[key] = bin.nearest;
  const pixels = new Uint8Array(colourOfPixel.length);
  for (let at = 0; at < pixels.length; at++)
    pixels[at] = nearest[binOf(colourOfPixel[at] ?? 0)] ?? 0;
  return { colours, pixels };
}

function countBins(colours: Uint32Array, width: number): Map<number, Bin> {
  const bins = new Map<number, Bin>();
  let bin: Bin | undefined;
  for (let at = 0; at < colours.length; at++) {
    const colour = colours[at] ?? 0;
    if (bin?.colour !== colour) bin = bins.get(binOf(colour));
    if (!bin) {
      bin = { colour, lead: 0, weight: 0, nearest: 0, distance: Infinity };
      bins.set(binOf(colour), bin);
    }
    // Boyer-Moore majority vote.
    if (bin.lead === 0) bin.colour = colour;
    bin.lead += bin.colour === colour ? 1 : -1;
    const solid = at >= width && colours[at - 1] === colour && colours[at - width] === colour;
    bin.weight += solid ? 1 : EDGE_WEIGHT;
  }
  return bins;
}

/** Lightness and two opposing hues, with hue counting for more. */
function distanceBetween(a: number, b: number): number {
  const red = (a >> 16) - (b >> 16);
  const green = ((a >> 8) & 0xff) - ((b >> 8) & 0xff);
  const blue = (a & 0xff) - (b & 0xff);
  const light = 0.299 * red + 0.587 * green + 0.114 * blue;
  return Math.sqrt(light ** 2 + (red - green) ** 2 + ((red + green) / 2 - blue) ** 2);
}
