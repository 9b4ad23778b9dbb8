import {
  areaOf,
  centerOf,
  containsPoint,
  quote,
  ThumbwrightError,
  type Cover,
  type Element,
  type Point,
} from '@thumbwright/core';
import { pointAtShare } from '@thumbwright/display';
import { findPhrase, isPaintedOver, renderElement, type Phrase } from '@thumbwright/ui-tree';
import { fold, isCovered } from '../read/drawn-text.ts';
import type { Snapshot } from '../read/snapshot.ts';
import type { ElementQuery } from './finder.ts';
import { boxesOf, readLines, type TextSources } from './phrase-boxes.ts';

const COVER_NAMES = {
  keyboard: 'the keyboard',
  bar: 'a system bar',
  window: 'another window',
  element: 'another control',
};

interface Match {
  element: Element;
  snapshot: Snapshot;
}

interface AimedPoint {
  point: Point;
  notes: string[];
}

/** Where to touch the element that a target matched. */
export async function aimAt(
  target: ElementQuery,
  match: Match,
  sources: TextSources,
): Promise<AimedPoint> {
  const { element, snapshot } = match;
  const point = pointOn(element, target, snapshot);
  const last = target.path.at(-1);
  if (last?.kind === 'contains' && !target.at && snapshot.tree) {
    const phrase = findPhrase(snapshot.tree, element, last.value);
    if (phrase) return aimAtPhrase(quote(last.value, 60), phrase, point, match, sources);
  }
  const words = mergedLine(element, target);
  if (words === undefined) return { point, notes: [] };
  const drawn = await pointOnLine(words, match, sources);
  const aimed = drawn ? 'the touch went to where it is drawn' : 'the touch went to the whole';
  const note = `${quote(words, 60)} is one line of a merged element; ${aimed}`;
  return { point: drawn ?? point, notes: [note] };
}

/** A link takes only the touches on its own words. `whole` is the point for all of the element. */
async function aimAtPhrase(
  name: string,
  phrase: Phrase,
  whole: Point,
  { element, snapshot }: Match,
  sources: TextSources,
): Promise<AimedPoint> {
  const places = (await boxesOf(phrase, snapshot, sources)).map((boxes) =>
    boxes.toSorted((a, b) => areaOf(b) - areaOf(a)).map(phrase.pointIn),
  );
  const points = places.flatMap((lines) => lines.find(({ point }) => point)?.point ?? []);
  const [point] = points;
  if (point && places.length === 1) return { point, notes: [] };
  const { ref } = element;
  if (!phrase.mayBeLink) {
    const why = point ? 'stands more than once' : 'could not be located';
    const note = `${name} ${why} in the text, so the touch went to ${ref} as a whole, not to those words`;
    return { point: whole, notes: [note] };
  }
  if (places.length > 1) {
    const cause = `${name} stands more than once in the text of ${ref}`;
    const details = points.map(({ x, y }) => `px:${x},${y}`);
    const hint = `Give a point on the words, or ${ref} for the text as a whole.`;
    throw new ThumbwrightError('AMBIGUOUS_TARGET', cause, hint, { details });
  }
  const cover = places.flat().find(({ coveredBy }) => coveredBy)?.coveredBy;
  if (cover) throw covered(element, cover);
  throw new ThumbwrightError(
    'NOT_FOUND',
    `${name} is in the text of ${ref}, but neither the app nor OCR tells where it is drawn`,
    `Take a screenshot and give a point on the words, or ${ref} for the text as a whole.`,
    { inconclusive: true },
  );
}

/** Where a touch reaches the element, or its given share. */
function pointOn(element: Element, { at, text }: ElementQuery, snapshot: Snapshot): Point {
  if (!at) {
    if (element.point) return element.point;
    throw covered(element, element.coveredBy ?? 'element');
  }
  const point = pointAtShare(element.bounds, at);
  if (!containsPoint(element.bounds, point)) {
    const cause = `${quote(text, 80)} lies outside the element`;
    throw new ThumbwrightError('OFF_SCREEN', cause, 'Use shares from 0% to 100%.');
  }
  // A popup's own elements lie inside its cover.
  const isOver = ({ kind, bounds }: Cover): boolean =>
    containsPoint(bounds, point) &&
    !(element.point && kind === 'window' && containsPoint(bounds, element.point));
  const cover = snapshot.window.covers.find(isOver);
  if (cover) throw covered(element, cover.kind);
  if (snapshot.tree && isPaintedOver(snapshot.tree, element, point))
    throw covered(element, 'element');
  return point;
}

function covered(element: Element, by: keyof typeof COVER_NAMES): ThumbwrightError {
  const hint =
    by === 'keyboard'
      ? 'Use press_key hide_keyboard first.'
      : 'Scroll it clear, or close what is over it.';
  const cause = `${renderElement({ ...element, coveredBy: undefined })} is under ${COVER_NAMES[by]}`;
  return new ThumbwrightError('COVERED', cause, hint, { coveredBy: by });
}

/** The target names a later line of one node's label. Flutter merges a button into its card so. */
function mergedLine(element: Element, { path, at }: ElementQuery): string | undefined {
  const last = path.at(-1);
  if (at || last?.kind !== 'text' || element.source !== 'tree' || element.role === 'field')
    return undefined;
  const laterLines = element.parts.flatMap((part) => part.split('\n').slice(1));
  return laterLines.find((line) => fold(line) === fold(last.value));
}

/** Where those words are drawn inside the element, if OCR finds them there once. */
async function pointOnLine(
  words: string,
  { element, snapshot }: Match,
  sources: TextSources,
): Promise<Point | undefined> {
  const lines = await readLines(element.bounds, snapshot, sources);
  const [line, ...others] = lines.filter(({ text }) => fold(text) === fold(words));
  if (!line || others.length > 0 || isCovered(snapshot, line.bounds)) return undefined;
  const point = centerOf(line.bounds);
  const rival = snapshot.elements.some(
    (other) =>
      other !== element &&
      other.tappable &&
      other.point &&
      containsPoint(other.bounds, point) &&
      containsPoint(element.bounds, other.point),
  );
  return rival ? undefined : point;
}
