import { inReadingOrder, toLabels } from '../labels.ts';
import { heightOf, moveWord, shareInside, toGrey, widthOf } from '../pixels.ts';
import { cachedByContent } from '../region-cache.ts';
import type { Engine, TextLine } from '../types.ts';
import { findCandidates, type Candidate } from './candidates.ts';
import { startRecogniser } from './recognise.ts';
import { cutStrip } from './strip.ts';

/**
 * Tesseract's own layout analysis expects a printed page. So the rows of text are found here, in
 * both polarities, and it is shown each one alone, black on white.
 */
export async function startTesseract(): Promise<Engine> {
  const recognise = cachedByContent(await startRecogniser());
  return async (frame) => {
    const grey = toGrey(frame);
    const negative = { ...grey, data: grey.data.map((value) => 255 - value) };
    const candidates = [...findCandidates(grey), ...findCandidates(negative)]
      .filter(worthReading)
      .sort((a, b) => promiseOf(b) - promiseOf(a));
    const lines: TextLine[] = [];
    for (const candidate of candidates) {
      // The holes in letters, their outlines and their shadows form rows too.
      const { box } = candidate;
      if (
        lines.some(({ bounds }) => shareInside(box, bounds) > 0.4 || shareInside(bounds, box) > 0.6)
      )
        continue;
      const { strip, area } = cutStrip(candidate);
      const words = (await recognise(strip)).map((word) => moveWord(word, area));
      lines.push(...toLabels(words, frame));
    }
    return inReadingOrder(lines);
  };
}

function promiseOf({ letters }: Candidate): number {
  return letters.reduce(
    (sum, glyph) => sum + (glyph.paper - glyph.ink) * Math.min(2, glyph.crossings),
    0,
  );
}

function worthReading({ box, letters, ink, paper }: Candidate): boolean {
  if (heightOf(box) < 8) return false;
  const contrast = paper - ink;
  if (letters.length === 1) return contrast >= 70 && heightOf(box) >= 12 && widthOf(box) > 0;
  return contrast >= (letters.length > 3 ? 20 : 40);
}
