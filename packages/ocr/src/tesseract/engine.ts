import { inReadingOrder, toLabels } from '../labels.ts';
import { collide, moveWord } from '../pixels.ts';
import { cachedByContent } from '../region-cache.ts';
import { toPhrases } from '../shapes/phrases.ts';
import { findRows } from '../shapes/rows.ts';
import type { Engine, ScoredWord, TextLine } from '../types.ts';
import { startRecogniser } from './recognise.ts';
import { cutStrip } from './strip.ts';

/** A full page has about 100 phrases. The likeliest come first, so mostly art is left out. */
const MAX_PHRASES = 500;

/**
 * Tesseract's own layout analysis expects a printed page. So the rows of text are found here, in
 * both polarities, and Tesseract is given each one alone, black on white.
 */
export async function startTesseract(): Promise<Engine> {
  const recognise = cachedByContent(await startRecogniser());
  return async (frame) => {
    let budget = MAX_PHRASES;
    const lines: TextLine[] = [];
    for (const { image, row } of findRows(frame)) {
      const words: ScoredWord[] = [];
      for (const phrase of toPhrases(row)) {
        if (lines.some(({ bounds }) => collide(bounds, phrase.box))) continue;
        if (budget-- <= 0) break;
        const cut = cutStrip(image, phrase);
        if (cut)
          words.push(...(await recognise(cut.strip)).map((word) => moveWord(word, cut.area)));
      }
      lines.push(...toLabels(words, frame));
    }
    return inReadingOrder(lines);
  };
}
