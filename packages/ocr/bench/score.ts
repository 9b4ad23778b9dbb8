import type { Rect } from '@thumbwright/core';
import type { Label, Screen } from './truth.ts';

/** A listed line. Without `words`, as in a reply from `observe`, it counts as one word. */
export interface Listed extends Label {
  words?: Label[];
}

export interface Score {
  wanted: number;
  missed: Label[];
  listed: number;
  noise: Label[];
}

export const FOUND =
  'A text is found when the words centred in its box contain it, ignoring case, spaces and punctuation.';
export const NOISE =
  'A listed line is noise unless a text drawn at its place contains it with at most a quarter of its characters wrong; a line of one or two characters must be a whole word there.';

export function score(screen: Screen, lines: Listed[]): Score {
  const words = lines.flatMap((line) => line.words ?? [line]);
  const drawn = [...screen.wanted, ...screen.others];
  return {
    wanted: screen.wanted.length,
    missed: screen.wanted.filter(({ text, bounds }) => {
      const inside = words.filter((word) => centredIn(word.bounds, bounds));
      return !plain(inside.map((word) => word.text).join('')).includes(plain(text));
    }),
    listed: lines.length,
    noise: lines.filter((line) => isNoise(line, drawn)),
  };
}

export function total(scores: Score[]): Score {
  return {
    wanted: scores.reduce((sum, { wanted }) => sum + wanted, 0),
    missed: scores.flatMap(({ missed }) => missed),
    listed: scores.reduce((sum, { listed }) => sum + listed, 0),
    noise: scores.flatMap(({ noise }) => noise),
  };
}

const plain = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

function centredIn(box: Rect, outer: Rect): boolean {
  const [x, y] = [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
  return x >= outer.left && x < outer.right && y >= outer.top && y < outer.bottom;
}

function isNoise(line: Label, drawn: Label[]): boolean {
  const here = drawn
    .filter(({ bounds }) => centredIn(line.bounds, bounds) || centredIn(bounds, line.bounds))
    .sort((a, b) => a.bounds.left - b.bounds.left)
    .map(({ text }) => text)
    .join(' ');
  const read = plain(line.text);
  if (read === '') return true;
  if (read.length <= 2) return !here.split(/\s+/).some((word) => plain(word) === read);
  return editsToFind(read, plain(here)) > read.length / 4;
}

/** The fewest edits that turn `needle` into some part of `text`. */
function editsToFind(needle: string, text: string): number {
  let row = Array.from({ length: text.length + 1 }, () => 0);
  for (let i = 0; i < needle.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < text.length; j++) {
      const swap = (row[j] ?? 0) + (needle[i] === text[j] ? 0 : 1);
      next.push(Math.min(swap, (row[j + 1] ?? 0) + 1, (next[j] ?? 0) + 1));
    }
    row = next;
  }
  return Math.min(...row);
}
