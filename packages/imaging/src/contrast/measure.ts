import { areaOf, sizeOf, widen, type Frame, type Rect } from '@thumbwright/core';
import {
  coloursOf,
  commonest,
  contrastRatio,
  distance,
  distanceFromBlend,
  hexOf,
  type Colour,
} from '../colour.ts';
import { cropFrame } from '../frame.ts';
import { findBlobs, NOISE, type Blob } from './blobs.ts';

export interface Contrast {
  /** The WCAG 2 ratio, from 1 to 21. */
  ratio: number;
  /** The text's colour, as `#rrggbb`. */
  text: string;
  background: string;
  /** The height of the taller letters, in pixels. */
  letterHeight: number;
  /** The separate marks that were read as letters. */
  letters: number;
}

/** `blank`: no letters are drawn there. `picture`: they have no one background colour. */
export type NoContrast = 'blank' | 'picture';

/** A blob lower than this many pixels is a dot, a dash or an underline. */
const MIN_LETTER = 5;
/** The least background and the most stray colour, as shares of the box around the letters. */
const MIN_BACKGROUND = 0.4;
const MAX_STRAY = 0.08;

/** The contrast of the text in `rect` with the flat colour behind it. */
export function measureContrast(frame: Frame, rect: Rect): Contrast | NoContrast {
  const part = cropFrame(frame, rect);
  const colours = coloursOf(part);
  const background = commonest(colours);
  const blobs = findBlobs(colours, part.width, background);
  const face = blobs.find((blob) => isButtonFace(blob, blobs, part));
  if (face) return measureContrast(part, face.box);

  const letters = blobs.filter((blob) => isLetter(blob, part));
  const inked = blobs.reduce((sum, { pixels }) => sum + pixels, 0) / colours.length;
  // Each letter has a vote, so that an icon or an emoji among them does not decide.
  const cores = letters.map(({ core }) => core);
  const text = upperPercentile(cores, (core) => distance(core, background));
  if (text === undefined) return inked > MIN_BACKGROUND ? 'picture' : 'blank';
  const own = letters.filter(({ core }) => isBlend(core, background, text));
  if (!isFlat(part, own, background, text)) return 'picture';
  const heights = own.map(({ box }) => sizeOf(box).height);
  return {
    ratio: contrastRatio(text, background),
    text: hexOf(text),
    background: hexOf(background),
    letterHeight: upperPercentile(heights, (height) => height) ?? 0,
    letters: own.length,
  };
}

/** A button drawn well inside its bounds. Its own colour is the background of its text. */
function isButtonFace({ box, pixels }: Blob, all: Blob[], { width, height }: Frame): boolean {
  const size = sizeOf(box);
  const large = Math.min(size.width, size.height) >= 4 * MIN_LETTER;
  if (!large || areaOf(box) === width * height || pixels < 0.6 * areaOf(box)) return false;
  const others = all.filter((other) => other.box.left >= box.right || other.box.right <= box.left);
  return others.length === 0 && areaOf(box) > 0.1 * width * height;
}

/** What meets the top or bottom is the page around a button, or a letter cut by scrolling. */
function isLetter({ box }: Blob, { width, height }: Frame): boolean {
  const size = sizeOf(box);
  const outline = size.width > 0.7 * width && size.height > 0.6 * height;
  return size.height >= MIN_LETTER && box.top > 0 && box.bottom < height && !outline;
}

/** Thin letters never reach the full colour, so the pick lies above the median. */
function upperPercentile<T>(values: T[], rank: (value: T) => number): T | undefined {
  return values.toSorted((a, b) => rank(a) - rank(b))[Math.floor(0.7 * values.length)];
}

function isBlend(colour: Colour, background: Colour, text: Colour): boolean {
  return (
    distanceFromBlend(colour, background, text) <= 1.5 * NOISE + 0.1 * distance(background, text)
  );
}

/** Around the letters there is the background, their ink, and mixes of the two. */
function isFlat(part: Frame, letters: Blob[], background: Colour, text: Colour): boolean {
  let [total, plain, stray] = [0, 0, 0];
  for (const { box } of letters) {
    const around = widen(box, Math.ceil(sizeOf(box).height / 4));
    for (const colour of coloursOf(cropFrame(part, around))) {
      total++;
      if (distance(colour, background) <= NOISE) plain++;
      else if (!isBlend(colour, background, text)) stray++;
    }
  }
  return plain >= MIN_BACKGROUND * total && stray <= MAX_STRAY * total;
}
