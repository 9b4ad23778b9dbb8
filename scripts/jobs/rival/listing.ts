// Reads the replies of mobile-mcp, as its model would.
import type { Frame, Point, Rect } from '@thumbwright/core';
import { Ocr } from '@thumbwright/ocr';

const LINE = /^(\S+)(.*) at=(\d+),(\d+) size=(\d+)x(\d+)/;
const FIELD = / (text|label|id)=("(?:[^"\\]|\\.)*")/g;

export interface Item {
  line: string;
  type: string;
  /** Its text and its label, where it has them. */
  names: string[];
  bounds: Rect;
}

/** A whole text or label in any case, or a pattern for the line. */
export type Pattern = string | RegExp;

export function parseListing(reply: string): Item[] {
  return reply.split('\n').flatMap((line) => {
    const [, type, fields = '', ...numbers] = LINE.exec(line) ?? [];
    if (!type) return [];
    const [left = 0, top = 0, width = 0, height = 0] = numbers.map(Number);
    const names = [...fields.matchAll(FIELD)]
      .filter(([, key]) => key !== 'id')
      .map(([, , value = '""']) => JSON.parse(value) as string);
    return { line, type, names, bounds: { left, top, right: left + width, bottom: top + height } };
  });
}

/** Each pattern is looked for below the line of the one before. */
export function findItem(items: Item[], patterns: Pattern[]): Item | undefined {
  let at = -1;
  for (const pattern of patterns) {
    at = items.findIndex((item, index) => index > at && matches(item, pattern));
    if (at < 0) return undefined;
  }
  return items[at];
}

const matches = ({ line, names }: Item, pattern: Pattern): boolean =>
  typeof pattern === 'string'
    ? names.some((name) => name.trim().toLowerCase() === pattern.toLowerCase())
    : pattern.test(line);

export const pointIn = ({ left, top, right, bottom }: Rect, share = 0.5): Point => ({
  x: Math.round(left + (right - left) * share),
  y: Math.round((top + bottom) / 2),
});

/** Where each of `phrases` is in a screenshot. OCR stands in for the model's eyes. */
export async function findInPicture(
  picture: Frame,
  phrases: string[],
): Promise<(Point | undefined)[]> {
  const ocr = new Ocr({ engine: 'tesseract' });
  const { lines } = await ocr.read(picture).finally(() => ocr.close());
  const words = lines.flatMap((line) => line.words);
  return phrases.map((phrase) => {
    const parts = phrase.split(' ');
    const first = words.find((_, at) =>
      parts.every((part, offset) => words[at + offset]?.text.replace(/[.,]$/, '') === part),
    );
    return first && pointIn(first.bounds);
  });
}
