// Matches text targets against what was read from pixels.
import {
  centerOf,
  sameRect,
  type DrawnLine,
  type Element,
  type Query,
  type Selector,
} from '@thumbwright/core';
import { filterByRegex } from '@thumbwright/ui-tree';
import { foldLetters, foldOcrText, matchesOcrText } from '../read/ocr-text.ts';
import { inReadingOrder, joinLines, passagesOf, UNSPACED } from './wrapping.ts';

type OwnedLine = DrawnLine & { element: Element };

/**
 * A match for each place where the words are drawn, in reading order: a copy of the element, whose
 * point is on those words. An exact match wins over folded ones.
 */
export function findOcrMatches(elements: readonly Element[], query: Query): Element[] {
  const byElement = elements.map((element) =>
    (element.drawn?.lines ?? []).map((line) => ({ ...line, element })),
  );
  const lines = byElement.flat();
  const runsIn = (passages: OwnedLine[][]): OwnedLine[][] =>
    passages.flatMap((passage) => findWrapped(passage, query));
  const own =
    query.kind === 'regex'
      ? filterByRegex([...lines.map((line) => [line]), ...byElement], query.value, (run) => [
          joinLines(run),
        ])
      : [
          ...lines.filter(({ text }) => matchesOcrText(text, query)).map((line) => [line]),
          ...runsIn(byElement),
        ];
  const near = own.length > 0 ? own : runsIn(passagesOf(lines));
  const exact = near.filter((run) => query.kind === 'text' && joinLines(run) === query.value);
  const firsts = new Set((exact.length > 0 ? exact : near).flatMap(([first]) => first ?? []));
  return inReadingOrder([...firsts]).map(({ element, bounds }) => {
    const { drawn } = element;
    if (!drawn || sameRect(bounds, element.bounds)) return element;
    return { ...element, point: centerOf(bounds), drawn: { ...drawn, matched: bounds } };
  });
}

/** The texts that a selector names, of those that were read. Each has a line break where it wrapped. */
export function matchReadings<Reading extends { label: string }>(
  readings: readonly Reading[],
  selector: Selector,
): Reading[] {
  const linesOf = (label: string): { text: string }[] =>
    label.split('\n').map((text) => ({ text }));
  if (selector.kind === 'regex')
    return filterByRegex(readings, selector.value, ({ label }) => [
      ...label.split('\n'),
      joinLines(linesOf(label)),
    ]);
  return readings.filter(
    ({ label }) =>
      matchesOcrText(label, selector) || findWrapped(linesOf(label), selector).length > 0,
  );
}

/** A word may be broken with a hyphen, so hyphens between letters do not count. */
const withoutHyphens = (text: string): string => text.replace(/(?<=\p{L})-(?=\s*\p{L}|$)/gu, '');

/** The runs of two or more lines over which the words are spread. */
function findWrapped<Line extends { text: string }>(
  lines: readonly Line[],
  { kind, value }: Selector,
): Line[][] {
  if (lines.length < 2 || (kind !== 'text' && kind !== 'contains')) return [];
  const plain = withoutHyphens(value.replaceAll(' · ', ' '));
  const wanted = foldOcrText(plain);
  const spaces = new Set(
    Array.from(plain.matchAll(/\s/g), ({ index }) => foldLetters(plain.slice(0, index)).length),
  );
  let whole = '';
  const spans = lines.map((line, at) => {
    const start = whole.length;
    whole += foldLetters(withoutHyphens(line.text));
    const before = lines[at - 1]?.text ?? '';
    const isTight = UNSPACED.test(before.slice(-1) + line.text.charAt(0)) || before.endsWith('-');
    // Korean may wrap inside a word too.
    return { line, start, end: whole.length, isTight: isTight || /\p{sc=Hangul}$/u.test(before) };
  });
  const runs: Line[][] = [];
  for (let at = wanted ? whole.indexOf(wanted) : -1; at >= 0; at = whole.indexOf(wanted, at + 1)) {
    const end = at + wanted.length;
    const [first, ...later] = spans.filter((span) => span.end > at && span.start < end);
    const last = later.at(-1);
    if (!first || !last) continue;
    // "Level 1" over "0 coins" does not hold "Level 10".
    const breaksAtSpaces = later.every(({ start, isTight }) => isTight || spaces.has(start - at));
    const isWhole = first.start === at && foldOcrText(whole.slice(end, last.end)) === '';
    if (breaksAtSpaces && (kind === 'contains' || isWhole))
      runs.push([first, ...later].map(({ line }) => line));
  }
  return runs;
}
