// Finds where some words of a view's text are drawn.
import type { Driver, Rect } from '@thumbwright/core';
import type { TextLine } from '@thumbwright/ocr';
import type { Phrase } from '@thumbwright/ui-tree';
import { foldOcrText, tryReadLines, type TextReader } from '../read/ocr-text.ts';
import type { Snapshot } from '../read/snapshot.ts';

/** The sources that can tell where words are on the screen. */
export interface TextSources {
  driver: Driver;
  ocr?: TextReader;
  signal?: AbortSignal;
}

/** For each occurrence of the phrase, a box for each of its lines: none if it was not found. */
export async function boxesOf(
  phrase: Phrase,
  snapshot: Snapshot,
  sources: TextSources,
): Promise<Rect[][]> {
  const { bounds, text, ranges } = phrase;
  const fromApp: Rect[][] = [];
  for (const range of ranges) {
    const request = { display: snapshot.display.id, bounds, text, ...range };
    fromApp.push((await sources.driver.locateText?.(request, sources.signal)) ?? []);
  }
  if (fromApp.some((boxes) => boxes.length > 0)) return fromApp;
  const lines = await readLines(bounds, snapshot, sources);
  return ranges.map((range) => findInLines(lines, text, range));
}

/** Empty when OCR is off or fails. */
export async function readLines(
  region: Rect,
  snapshot: Snapshot,
  { ocr, signal }: TextSources,
): Promise<TextLine[]> {
  const frame = ocr && (await snapshot.frame());
  if (!ocr || !frame) return [];
  return (await tryReadLines(ocr, frame, region, signal)) ?? [];
}

/** Drops spaces and punctuation, which OCR is least sure of. A `|` stays, as a misread l. */
const ocrLetters = (text: string): string => foldOcrText(text.replace(/[^\p{L}\p{N}|]/gu, ''));

function offsetsOf(part: string, whole: string, most = Infinity): number[] {
  const offsets: number[] = [];
  let at = whole.indexOf(part);
  while (at >= 0 && offsets.length < most) {
    offsets.push(at);
    at = whole.indexOf(part, at + 1);
  }
  return offsets;
}

function findInLines(
  lines: readonly TextLine[],
  text: string,
  { start, end }: Phrase['ranges'][number],
): Rect[] {
  const wanted = ocrLetters(text.slice(start, end));
  if (wanted === '') return [];
  // Each letter that was read takes an equal share of its word's box.
  const letters = lines.flatMap(({ words }, line) =>
    words.flatMap(({ text: word, bounds }) => {
      const own = ocrLetters(word).split('');
      const edge = (at: number): number =>
        Math.round(bounds.left + ((bounds.right - bounds.left) * at) / own.length);
      return own.map((letter, at) => ({
        letter,
        line,
        box: { ...bounds, left: edge(at), right: edge(at + 1) },
      }));
    }),
  );
  // The letters may occur several times. Which is which is known only if OCR read them all.
  const read = offsetsOf(wanted, letters.map(({ letter }) => letter).join(''));
  const written = offsetsOf(wanted, ocrLetters(text), read.length + 1);
  const offset = read[written.indexOf(ocrLetters(text.slice(0, start)).length)];
  if (offset === undefined || read.length !== written.length) return [];

  const boxes = new Map<number, Rect>();
  for (const { line, box } of letters.slice(offset, offset + wanted.length)) {
    boxes.set(line, { ...(boxes.get(line) ?? box), right: box.right });
  }
  return [...boxes.values()];
}
