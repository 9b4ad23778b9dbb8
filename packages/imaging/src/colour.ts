import type { Frame } from '@thumbwright/core';

/** 0xRRGGBB. */
export type Colour = number;

const channels = (colour: Colour): [number, number, number] => [
  colour >> 16,
  (colour >> 8) & 255,
  colour & 255,
];

export function coloursOf({ width, height, data }: Frame): Uint32Array {
  const colours = new Uint32Array(width * height);
  for (let at = 0; at < colours.length; at++) {
    colours[at] =
      ((data[at * 4] ?? 0) << 16) | ((data[at * 4 + 1] ?? 0) << 8) | (data[at * 4 + 2] ?? 0);
  }
  return colours;
}

/** The largest difference in one channel. */
export function distance(a: Colour, b: Colour): number {
  return Math.max(
    Math.abs((a >> 16) - (b >> 16)),
    Math.abs(((a >> 8) & 255) - ((b >> 8) & 255)),
    Math.abs((a & 255) - (b & 255)),
  );
}

export function commonest(colours: Uint32Array): Colour {
  const counts = new Map<Colour, number>();
  let [best, most] = [0, 0];
  // An odd stride does not fall into step with the rows.
  const stride = 2 * Math.floor(colours.length / 40_000) + 1;
  for (let at = 0; at < colours.length; at += stride) {
    const colour = colours[at] ?? 0;
    const count = (counts.get(colour) ?? 0) + 1;
    counts.set(colour, count);
    if (count > most) [best, most] = [colour, count];
  }
  return best;
}

/** Relative luminance, as WCAG 2 defines it for sRGB. */
function luminance(colour: Colour): number {
  const [red = 0, green = 0, blue = 0] = channels(colour).map((level) => {
    const share = level / 255;
    return share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4;
  });
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** The WCAG 2 contrast ratio, from 1 to 21. */
export function contrastRatio(a: Colour, b: Colour): number {
  const [one, other] = [luminance(a) + 0.05, luminance(b) + 0.05];
  return Math.max(one / other, other / one);
}

/** How far a colour is from every mix of two others. Anti-aliasing gives only such mixes. */
export function distanceFromBlend(colour: Colour, from: Colour, to: Colour): number {
  const [[r, g, b], [r0, g0, b0], [r1, g1, b1]] = [channels(colour), channels(from), channels(to)];
  const [dr, dg, db] = [r1 - r0, g1 - g0, b1 - b0];
  const along = ((r - r0) * dr + (g - g0) * dg + (b - b0) * db) / (dr * dr + dg * dg + db * db);
  const mix = Math.max(0, along);
  return Math.hypot(r - r0 - mix * dr, g - g0 - mix * dg, b - b0 - mix * db);
}

export const hexOf = (colour: Colour): string => `#${colour.toString(16).padStart(6, '0')}`;
