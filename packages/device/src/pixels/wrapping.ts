// Decides which lines of drawn text go on from one another.
import { centerOf, sizeOf, type DrawnLine, type Rect } from '@thumbwright/core';

/** A character of a script that puts no spaces between words, or its punctuation. */
export const UNSPACED = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\u3000-\u303f\uff01-\uff60]/u;

export const heightOf = ({ bounds }: DrawnLine): number => sizeOf(bounds).height;

/** Whether two boxes lie side by side on one row. */
export function sharesRow(a: Rect, b: Rect): boolean {
  const shared = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  return shared > 0.5 * Math.min(sizeOf(a).height, sizeOf(b).height);
}

/** Whether `lower` lies where the next line of `upper` would, at most `gap` of its heights below. */
export function liesUnder(upper: DrawnLine, lower: DrawnLine, gap: number): boolean {
  const [a, b] = [upper.bounds, lower.bounds];
  // A line with no tall letters has a much lower box.
  const height = Math.max(heightOf(upper), heightOf(lower));
  return (
    Math.min(heightOf(upper), heightOf(lower)) >= 0.55 * height &&
    b.top > centerOf(a).y &&
    b.top - a.bottom <= gap * height &&
    Math.min(a.right, b.right) > Math.max(a.left, b.left)
  );
}

/** Whether the two are surely lines of one paragraph, and not the items of a menu. */
export function wraps(upper: DrawnLine, lower: DrawnLine): boolean {
  if (!liesUnder(upper, lower, 0.9)) return false;
  const [a, b] = [upper.bounds, lower.bounds];
  const offset = Math.min(Math.abs(a.left - b.left), Math.abs(centerOf(a).x - centerOf(b).x));
  if (offset > heightOf(upper) || sizeOf(a).width < 0.7 * sizeOf(b).width) return false;
  if (UNSPACED.test(upper.text)) return upper.text.length >= 12 && UNSPACED.test(lower.text);
  const words = upper.text.split(' ').length;
  const goesOn = /^\p{Ll}/u.test(lower.text) || /[,-]$/.test(upper.text);
  return words >= (goesOn ? 3 : 6) || (words >= 4 && /\p{sc=Hangul}/u.test(upper.text));
}

/** Groups lines into runs, in which each `follows` the one before. A line is in one run only. */
export function runsOf<Line extends DrawnLine>(
  lines: readonly Line[],
  follows: (before: Line, after: Line) => boolean,
): Line[][] {
  const runs: Line[][] = [];
  for (const line of inReadingOrder(lines)) {
    const run = runs.findLast((each) => each.slice(-1).some((last) => follows(last, line)));
    if (run) run.push(line);
    else runs.push([line]);
  }
  return runs;
}

/** The runs of lines that a reader might take for one text. It is generous, as it serves only to match. */
export function passagesOf<Line extends DrawnLine>(lines: readonly Line[]): Line[][] {
  const isNext = (before: Line, after: Line): boolean => {
    const gap = (after.bounds.left - before.bounds.right) / heightOf(before);
    return sharesRow(before.bounds, after.bounds) && gap > -0.5 && gap < 1.5;
  };
  const rows = runsOf(lines, isNext).map((pieces) => ({
    pieces,
    text: '',
    bounds: enclose(pieces.map(({ bounds }) => bounds)),
  }));
  const isUnder = (upper: DrawnLine, lower: DrawnLine): boolean => liesUnder(upper, lower, 1.4);
  const byRows = runsOf(rows, isUnder).map((run) => run.flatMap(({ pieces }) => pieces));
  // Two columns that lie close are read across by the first rule, and down by the second.
  const all = rows.length === lines.length ? byRows : [...byRows, ...runsOf(lines, isUnder)];
  return all.filter((run) => run.length > 1);
}

export function joinLines(lines: readonly Pick<DrawnLine, 'text'>[]): string {
  return lines.reduce((whole, { text }) => {
    const isTight = UNSPACED.test(whole.slice(-1)) && UNSPACED.test(text.charAt(0));
    return whole === '' || isTight || /\p{L}-$/u.test(whole) ? whole + text : `${whole} ${text}`;
  }, '');
}

export function enclose(boxes: readonly Rect[]): Rect {
  return {
    left: Math.min(...boxes.map(({ left }) => left)),
    top: Math.min(...boxes.map(({ top }) => top)),
    right: Math.max(...boxes.map(({ right }) => right)),
    bottom: Math.max(...boxes.map(({ bottom }) => bottom)),
  };
}

/** Rows from the top, each from the left. A row holds all that starts above the highest middle in it. */
export function inReadingOrder<Item extends { bounds: Rect }>(items: readonly Item[]): Item[] {
  const rows: { middle: number; members: Item[] }[] = [];
  for (const item of items.toSorted((a, b) => a.bounds.top - b.bounds.top)) {
    const middle = centerOf(item.bounds).y;
    const row = rows.at(-1);
    if (row && item.bounds.top < row.middle) {
      row.members.push(item);
      row.middle = Math.min(row.middle, middle);
    } else rows.push({ middle, members: [item] });
  }
  return rows.flatMap(({ members }) => members.sort((a, b) => a.bounds.left - b.bounds.left));
}
