import {
  compileJavaRegex,
  findSimilar,
  iconOf,
  type Element,
  type Selector,
} from '@thumbwright/core';
import { glyphsIn, hasGlyph, withoutGlyphs } from './glyphs.ts';
import {
  cutLabel,
  foldCase,
  isShortAndPlain,
  MIN_CUT_LENGTH,
  normalize,
  SEPARATOR,
  shortId,
} from './text.ts';
import { searchInTime } from './time-limit.ts';

/** Every whole text that names the element, normalised. */
function namesOf({ label, parts, value, password }: Element): string[] {
  // Most elements have one short, plain text, and a search asks this of every element.
  if (parts.length === 1 && parts[0] === label && !value && isShortAndPlain(label)) return [label];
  const whole = [...parts, ...(value && !password ? [value] : [])];
  const pieces = whole.flatMap((text) => text.split(/\n| · /));
  const names = [label, cutLabel(label), ...whole, ...pieces].map(normalize);
  return [...new Set(names)].filter((name) => name !== '');
}

/** The elements that the text names, by the strictest comparison that finds any. */
export function matchText(elements: readonly Element[], text: string): Element[] {
  return matchWithGlyphs(elements, text, matchWords);
}

export function matchContains(elements: readonly Element[], text: string): Element[] {
  return matchWithGlyphs(elements, text, matchPart);
}

export function matchRegex(elements: readonly Element[], pattern: string): Element[] {
  // A pattern may hold a curly quote or a line break, which the names have lost.
  return filterByRegex(elements, pattern, (element) => [...namesOf(element), ...element.parts]);
}

/** The items that have a text of which the pattern matches all. Exact case wins, as for a label. */
export function filterByRegex<T>(
  items: readonly T[],
  pattern: string,
  textsOf: (item: T) => string[],
): T[] {
  if (items.length === 0) return [];
  const texts = items.map((item) => textsOf(item).filter((text) => text !== ''));
  const matching = (ignoreCase: boolean): T[] => {
    const regex = compileJavaRegex(pattern, { ignoreCase });
    return items.filter((_, at) => texts[at]?.some((text) => regex.test(text)));
  };
  return searchInTime(pattern, () => {
    const exact = matching(false);
    return exact.length > 0 ? exact : matching(true);
  });
}

/** The items that have a text which the selector names. None for a selector that names no text. */
export function matchTexts<T>(
  items: readonly T[],
  { kind, value }: Selector,
  textsOf: (item: T) => string[],
): T[] {
  if (kind === 'regex') return filterByRegex(items, value, (item) => textsOf(item).map(normalize));
  if (kind !== 'text' && kind !== 'contains') return [];
  const wanted = foldCase(normalize(value));
  const fits = (text: string): boolean =>
    kind === 'text' ? text === wanted : text.includes(wanted);
  return items.filter((item) => textsOf(item).some((text) => fits(foldCase(normalize(text)))));
}

/**
 * Labels have no icon-font glyphs, but a target may. Then only an element that shows those glyphs
 * matches: by its texts as the app gave them, or else by the target's words.
 */
function matchWithGlyphs(
  elements: readonly Element[],
  text: string,
  match: (elements: readonly Element[], text: string) => Element[],
): Element[] {
  if (!hasGlyph(text)) return match(elements, text);
  const glyphs = glyphsIn(text);
  const showing = elements.filter(({ glyphTexts = [], value = '' }) =>
    glyphs.every((glyph) => [...glyphTexts, value].some((each) => each.includes(glyph))),
  );
  const asGiven = new Map(
    showing.map((element) => [{ ...element, parts: element.glyphTexts ?? [] }, element]),
  );
  const found = match([...asGiven.keys()], text).flatMap((copy) => asGiven.get(copy) ?? []);
  if (found.length > 0) return found;
  const words = withoutGlyphs(text);
  if (!words) return showing.filter(({ label, glyphTexts }) => !label && glyphTexts);
  // Without their glyphs, two parts of a label may be the same.
  return match(showing, [...new Set(words.split(SEPARATOR))].join(SEPARATOR));
}

function matchWords(elements: readonly Element[], text: string): Element[] {
  const named = elements.map((element) => ({ element, names: namesOf(element) }));
  const wanted = normalize(text);
  const folded = foldCase(wanted);
  // The text may have been copied from a rendered line, with its escapes.
  const copied = normalize(text.replace(/\\[nrt]/g, ' ').replace(/\\(["\\])/g, '$1'));
  const readings = [
    (name: string) => name === wanted,
    (name: string) => foldCase(name) === folded,
    (name: string) => name === copied || isCutFrom(copied, name),
  ];
  for (const matches of readings) {
    const found = named.filter(({ names }) => names.some(matches));
    if (found.length > 0) return found.map(({ element }) => element);
  }
  return [];
}

/** A short text that ends in dots is whole: "Loading…" does not name "Loading failed". */
function isCutFrom(cut: string, name: string): boolean {
  if (!cut.includes('...')) return false;
  const pieces = cut.split(SEPARATOR);
  const parts = name.split(SEPARATOR);
  return (
    pieces.length === parts.length &&
    pieces.every((piece, at) => {
      const start = piece.slice(0, -3).trimEnd();
      const wasCut = piece.endsWith('...') && start.length >= MIN_CUT_LENGTH / 2;
      return piece === parts[at] || (wasCut && parts[at]?.startsWith(start));
    })
  );
}

function matchPart(elements: readonly Element[], text: string): Element[] {
  const wanted = foldCase(normalize(text));
  if (wanted === '') return [];
  return elements.filter((element) =>
    namesOf(element).some((name) => foldCase(name).includes(wanted)),
  );
}

/** What a text that matched nothing may have meant, best first. */
export function nearMatches(tree: { elements: Element[] }, text: string, limit = 5): Element[] {
  const names = (element: Element): string[] =>
    [...namesOf(element), shortId(element.id), iconOf(element) ?? ''].map(foldCase);
  return findSimilar(foldCase(normalize(withoutGlyphs(text))), tree.elements, names, limit);
}
