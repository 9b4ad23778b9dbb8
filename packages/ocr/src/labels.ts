import type { Frame, Rect } from '@thumbwright/core';
import { grow, heightOf, sharedHeight, union, widthOf } from './pixels.ts';
import type { ScoredWord, TextLine } from './types.ts';

/** Splits the words of one row into labels, and leaves out what is not text. */
export function toLabels(words: ScoredWord[], frame: Frame): TextLine[] {
  const groups: ScoredWord[][] = [];
  let previous: ScoredWord | undefined;
  for (const word of words) {
    if (!previous || apart(previous.bounds, word.bounds, frame)) groups.push([]);
    groups.at(-1)?.push(word);
    previous = word;
  }
  return groups.map(withoutIcons).filter(isText).map(toLine);
}

/** Row by row, and from left to right within a row. */
export function inReadingOrder(lines: TextLine[]): TextLine[] {
  const rows: TextLine[][] = [];
  for (const line of lines.toSorted((a, b) => a.bounds.top - b.bounds.top)) {
    const row = rows.at(-1);
    const beside = ({ bounds }: TextLine): boolean =>
      sharedHeight(bounds, line.bounds) > 0.5 * Math.min(heightOf(bounds), heightOf(line.bounds));
    if (row?.every(beside)) row.push(line);
    else rows.push([line]);
  }
  return rows.flatMap((row) => row.sort((a, b) => a.bounds.left - b.bounds.left));
}

function apart(a: Rect, b: Rect, frame: Frame): boolean {
  const gap = { ...union(a, b), left: a.right, right: b.left };
  return (
    widthOf(gap) > 1.1 * heightOf(gap) || hasBorder(grow(gap, 0, 0.2 * heightOf(gap), frame), frame)
  );
}

/** Whether a straight edge runs from the top of the gap to its bottom. */
function hasBorder(gap: Rect, { width, data }: Frame): boolean {
  const stepsAt = (x: number, y: number): boolean => {
    const at = (y * width + x) * 4;
    return [0, 1, 2].some(
      (channel) => Math.abs((data[at + channel - 4] ?? 0) - (data[at + channel + 4] ?? 0)) > 10,
    );
  };
  for (let x = gap.left + 1; x < gap.right - 1; x++) {
    let y = gap.top;
    while (y < gap.bottom && stepsAt(x, y)) y++;
    if (y === gap.bottom) return true;
  }
  return false;
}

const lettersIn = (text: string): number => text.match(/[\p{L}\p{N}]/gu)?.length ?? 0;

/** An icon before or after a label comes out as a short, doubtful word. */
function withoutIcons(words: ScoredWord[]): ScoredWord[] {
  const sound = ({ text, confidence }: ScoredWord): boolean =>
    lettersIn(text) > 2 || (lettersIn(text) > 0 && confidence >= 0.7);
  return words.slice(Math.max(0, words.findIndex(sound)), words.findLastIndex(sound) + 1);
}

function confidenceOf(words: ScoredWord[]): number {
  const total = words.reduce((sum, word) => sum + word.text.length, 0);
  return words.reduce((sum, word) => sum + word.confidence * word.text.length, 0) / total;
}

/** The shorter the reading, the likelier that a picture gave it, and the surer it has to be. */
function isText(words: ScoredWord[]): boolean {
  const [first] = words;
  if (!first) return false;
  const letters = lettersIn(words.map((word) => word.text).join(''));
  const confidence = confidenceOf(words);
  if (letters === 1)
    return confidence >= 0.85 && widthOf(first.bounds) < 0.88 * heightOf(first.bounds);
  return confidence >= (letters <= 3 ? 0.75 : 0.6);
}

function toLine(words: ScoredWord[]): TextLine {
  return {
    text: words.map((word) => word.text).join(' '),
    bounds: words.map((word) => word.bounds).reduce(union),
    confidence: Math.round(confidenceOf(words) * 100) / 100,
    words: words.map(({ text, bounds }) => ({ text, bounds })),
  };
}
