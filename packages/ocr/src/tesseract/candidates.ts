import type { Rect } from '@thumbwright/core';
import {
  heightOf,
  median,
  shareInside,
  sharedHeight,
  sharedWidth,
  union,
  widthOf,
  type Grey,
} from '../pixels.ts';
import { findGlyphs, type Glyph } from './glyphs.ts';

/** A row of glyphs that may be text. */
export interface Candidate {
  /** The image in which it is dark on light. */
  image: Grey;
  box: Rect;
  ink: number;
  paper: number;
  /** Its letter-sized glyphs, from left to right. */
  letters: Glyph[];
}

interface Row {
  box: Rect;
  /** The most recent letter, which the next is compared with so that colours may drift. */
  last: Glyph;
  letters: Glyph[];
}

const MIN_HEIGHT = 6;
const BAND = 32;

const contrastOf = (glyph: Glyph): number => glyph.paper - glyph.ink;

/** Rows of dark glyphs on a lighter background. */
export function findCandidates(image: Grey): Candidate[] {
  const glyphs = distinct(findGlyphs(image).filter((glyph) => !isFrame(glyph) && !isSlab(glyph)));
  const bands = new Bands<Glyph>();
  for (const glyph of glyphs) bands.add(glyph, glyph);
  const taken = new Set<Glyph>();
  const candidates: Candidate[] = [];
  // The clearest letters go first, and gather the rest of their row.
  for (const seed of glyphs) {
    if (taken.has(seed) || heightOf(seed) < MIN_HEIGHT || !isStroke(seed)) continue;
    const near = bands.near(seed, heightOf(seed) / 2).filter((glyph) => !taken.has(glyph));
    const { box, letters } = gatherRow(seed, near, taken);
    candidates.push({
      image,
      box,
      ink: median(letters.map((glyph) => glyph.ink)),
      paper: median(letters.map((glyph) => glyph.paper)),
      letters: letters.sort((a, b) => a.left - b.left),
    });
  }
  return candidates;
}

/** The outline of a button, a field or a ring, or a long rule. */
function isFrame(glyph: Glyph): boolean {
  const aspect = widthOf(glyph) / heightOf(glyph);
  const hollow = glyph.crossings < 2.3 && glyph.fill < (aspect > 1.4 ? 0.3 : 0.17);
  return (hollow && aspect > 0.95 && heightOf(glyph) > 20) || aspect > 25;
}

/** A filled button or tile, whose label is found in the opposite polarity. */
function isSlab(glyph: Glyph): boolean {
  const aspect = widthOf(glyph) / heightOf(glyph);
  return heightOf(glyph) > 24 && aspect > 0.95 && glyph.fill > (aspect > 1.5 ? 0.68 : 0.8);
}

/** Drawn with a pen, unlike a dot, a bar or the hole in an "o". */
function isStroke(glyph: Glyph): boolean {
  return glyph.crossings > 1.15 || glyph.fill < 0.6;
}

/** One glyph for each place, the clearest first: thresholds also give fragments and clumps. */
function distinct(glyphs: Glyph[]): Glyph[] {
  const bands = new Bands<Glyph>();
  return glyphs
    .sort((a, b) => contrastOf(b) - contrastOf(a) || a.top - b.top || a.left - b.left)
    .filter((glyph) => {
      const repeats = (kept: Glyph): boolean =>
        (kept.ink >= glyph.paper - 1 &&
          shareInside(glyph, kept) > 0.9 &&
          heightOf(kept) < 2 * heightOf(glyph) &&
          heightOf(glyph) >= MIN_HEIGHT) ||
        (glyph.ink >= kept.paper - 1 &&
          shareInside(kept, glyph) > 0.9 &&
          heightOf(glyph) < 1.5 * heightOf(kept) &&
          widthOf(glyph) < 1.5 * widthOf(kept));
      if (bands.some(glyph, repeats)) return false;
      bands.add(glyph, glyph);
      return true;
    });
}

function gatherRow(seed: Glyph, near: Glyph[], taken: Set<Glyph>): Row {
  const row: Row = { box: union(seed, seed), last: seed, letters: [seed] };
  taken.add(seed);
  const rightwards = near
    .filter((glyph) => glyph.left >= seed.left)
    .sort((a, b) => a.left - b.left);
  const leftwards = near
    .filter((glyph) => glyph.left < seed.left)
    .sort((a, b) => b.right - a.right);
  let tallest = heightOf(seed);
  // Twice, because the gap that a row may jump grows as it meets its tall letters.
  for (const side of [rightwards, leftwards, rightwards]) {
    row.last = seed;
    for (const glyph of side) {
      const gap = -sharedWidth(row.box, glyph);
      if (gap > 1.1 * tallest) break;
      if (taken.has(glyph) || !sameInk(row.last, glyph)) continue;
      if (isLetterOf(row.last, glyph) && isLetterOf(seed, glyph)) {
        if (gap > -0.5 * widthOf(glyph)) row.letters.push(glyph);
        row.last = glyph;
        tallest = Math.max(tallest, heightOf(glyph));
      } else if (!isMarkOf(row.box, glyph, tallest) || gap > 0.7 * tallest) continue;
      row.box = union(row.box, glyph);
      taken.add(glyph);
    }
  }
  return row;
}

/** Some threshold shows both, and neither is a ghost beside the other. */
function sameInk(a: Glyph, b: Glyph): boolean {
  const shared = Math.min(a.paper, b.paper) - Math.max(a.ink, b.ink);
  return shared >= 0.25 * Math.max(contrastOf(a), contrastOf(b));
}

function isLetterOf(letter: Glyph, glyph: Glyph): boolean {
  const low = Math.min(heightOf(letter), heightOf(glyph));
  const high = Math.max(heightOf(letter), heightOf(glyph));
  const aligned = Math.min(
    Math.abs(letter.top - glyph.top),
    Math.abs(letter.bottom - glyph.bottom),
  );
  return high <= 2.1 * low && sharedHeight(letter, glyph) >= 0.6 * low && aligned <= 0.36 * low + 1;
}

/** Punctuation, an accent, or the dot of an "i". */
function isMarkOf(box: Rect, glyph: Glyph, size: number): boolean {
  const small = heightOf(glyph) <= 0.6 * size && widthOf(glyph) <= 1.2 * size;
  return small && glyph.top >= box.top - 0.4 * size && glyph.top <= box.bottom;
}

/** Finds things by the rows of pixels that they lie in. */
class Bands<T> {
  readonly #bands: T[][] = [];

  add(item: T, box: Rect): void {
    for (let band = Math.floor(box.top / BAND); band * BAND < box.bottom; band++) {
      (this.#bands[band] ??= []).push(item);
    }
  }

  some(box: Rect, test: (item: T) => boolean): boolean {
    return this.#bands[Math.floor((box.top + box.bottom) / 2 / BAND)]?.some(test) ?? false;
  }

  near(box: Rect, margin: number): T[] {
    const first = Math.max(0, Math.floor((box.top - margin) / BAND));
    return [...new Set(this.#bands.slice(first, Math.ceil(box.bottom / BAND)).flat())];
  }
}
