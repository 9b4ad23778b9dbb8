import {
  centerOf,
  containsPoint,
  hasCode,
  quote,
  ThumbwrightError,
  type Cover,
  type Driver,
  type Element,
  type Point,
} from '@thumbwright/core';
import { pointAtShare } from '@thumbwright/display';
import { renderElement } from '@thumbwright/ui-tree';
import { fold, isCovered, type TextReader } from './drawn-text.ts';
import type { ElementQuery } from './finder.ts';
import type { Snapshot } from './snapshot.ts';

const COVER_NAMES = {
  keyboard: 'the keyboard',
  bar: 'a system bar',
  window: 'another window',
  element: 'another control',
};

/** What can tell where words are drawn. */
export interface TextSources {
  driver: Driver;
  ocr?: TextReader;
  signal?: AbortSignal;
}

/** Where to touch the element that a target matched. */
export async function aimAt(
  target: ElementQuery,
  { element, snapshot }: { element: Element; snapshot: Snapshot },
  { ocr, signal }: TextSources,
): Promise<{ point: Point; notes: string[] }> {
  const point = pointOn(element, target, snapshot);
  const words = mergedLine(element, target);
  if (words === undefined) return { point, notes: [] };
  const drawn = await pointOnWords(ocr, words, element, snapshot, signal);
  const aimed = drawn ? 'the touch went to where it is drawn' : 'the touch went to the whole';
  const note = `${quote(words, 60)} is one line of a merged element; ${aimed}`;
  return { point: drawn ?? point, notes: [note] };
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
  return point;
}

function covered(element: Element, by: keyof typeof COVER_NAMES): ThumbwrightError {
  const hint =
    by === 'keyboard'
      ? 'Use press_key hide_keyboard first.'
      : 'Scroll it clear, or close what is over it.';
  const cause = `${renderElement({ ...element, coveredBy: undefined })} is under ${COVER_NAMES[by]}`;
  return new ThumbwrightError('COVERED', cause, hint);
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
async function pointOnWords(
  ocr: TextReader | undefined,
  words: string,
  element: Element,
  snapshot: Snapshot,
  signal?: AbortSignal,
): Promise<Point | undefined> {
  const frame = ocr && (await snapshot.frame());
  if (!ocr || !frame) return undefined;
  const read = await ocr.read(frame, { region: element.bounds, signal }).catch((error: unknown) => {
    if (!hasCode(error, 'OCR_FAILED')) throw error;
  });
  const [line, ...others] = read?.lines.filter(({ text }) => fold(text) === fold(words)) ?? [];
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
