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
import {
  clearOfDomControls,
  findPhrase,
  isPaintedOver,
  phraseOfLink,
  pointOnDomText,
  renderElement,
  type Phrase,
} from '@thumbwright/ui-tree';
import { isCovered } from '../read/display-state.ts';
import { foldOcrText } from '../read/ocr-text.ts';
import type { Snapshot } from '../read/snapshot.ts';
import { TOAST_REF } from './node-search.ts';
import { boxesOf, readLines, type TextSources } from './phrase-boxes.ts';
import type { ElementQuery } from './target-finder.ts';

const COVER_NAMES = {
  keyboard: 'the keyboard',
  bar: 'a system bar',
  window: 'another window',
  element: 'another control',
};

/**
 * Half of kMinAdjustmentSizeDip, which holds for a touch that has no size, and one for rounding:
 * https://source.chromium.org/chromium/chromium/src/+/main:third_party/blink/renderer/core/page/touch_adjustment.cc
 */
const WEB_TOUCH_RADIUS_DP = 11;
const BASE_DENSITY = 160;

interface Match {
  element: Element;
  snapshot: Snapshot;
}

interface TouchPoint {
  point: Point;
  notes: string[];
}

/** Chooses the point to touch on the element that a target matched. */
export async function chooseTouchPoint(
  target: ElementQuery,
  match: Match,
  sources: TextSources,
): Promise<TouchPoint> {
  const chosen = await pointForTarget(target, match, sources);
  const { element, snapshot } = match;
  if (!snapshot.tree || target.at) return chosen;
  const radius = Math.ceil((WEB_TOUCH_RADIUS_DP * snapshot.display.density) / BASE_DENSITY);
  const { point, rival } = clearOfDomControls(snapshot.tree, element, chosen.point, radius);
  if (!rival) return { ...chosen, point };
  const note = `the browser may give this touch to ${renderElement(rival)}, which lies right beside it`;
  return { point, notes: [...chosen.notes, note] };
}

async function pointForTarget(
  target: ElementQuery,
  match: Match,
  sources: TextSources,
): Promise<TouchPoint> {
  const { element, snapshot } = match;
  const point = pointOn(element, target, snapshot);
  const last = target.path.at(-1);
  const link = !target.at && snapshot.tree && phraseOfLink(snapshot.tree, element);
  if (link) return pointOnPhrase(quote(element.label, 60), link, point, match, sources);
  if (last?.kind === 'contains' && !target.at && snapshot.tree) {
    const phrase = findPhrase(snapshot.tree, element, last.value);
    if (phrase) return pointOnPhrase(quote(last.value, 60), phrase, point, match, sources);
  }
  const onText =
    last?.kind === 'text' &&
    !target.at &&
    snapshot.tree &&
    pointOnDomText(snapshot.tree, element, last.value);
  if (onText) return { point: onText, notes: [] };
  const words = mergedLine(element, target);
  if (words === undefined) return { point, notes: controlBehind(point, match) };
  const ocrPoint = await pointOnLine(words, match, sources);
  const outcome = ocrPoint ? 'the touch went to where it is drawn' : 'the touch went to the whole';
  const note = `${quote(words, 60)} is one line of a merged element; ${outcome}`;
  return { point: ocrPoint ?? point, notes: [note] };
}

/**
 * `whole` is the point for the element as a whole, but a link takes only the touches on its own
 * words. See LinkMovementMethod.onTouchEvent:
 * https://cs.android.com/android/platform/superproject/main/+/main:frameworks/base/core/java/android/text/method/LinkMovementMethod.java
 */
async function pointOnPhrase(
  name: string,
  phrase: Phrase,
  whole: Point,
  { element, snapshot }: Match,
  sources: TextSources,
): Promise<TouchPoint> {
  const occurrences = (await boxesOf(phrase, snapshot, sources)).map((boxes) =>
    boxes.toSorted((a, b) => areaOf(b) - areaOf(a)).map(phrase.pointIn),
  );
  const points = occurrences.flatMap((lines) => lines.find(({ point }) => point)?.point ?? []);
  const [point] = points;
  if (point && occurrences.length === 1) return { point, notes: [] };
  const { ref } = element;
  if (!phrase.mayBeLink) {
    const why = point ? 'stands more than once' : 'could not be located';
    const note = `${name} ${why} in the text, so the touch went to ${ref} as a whole, not to those words`;
    return { point: whole, notes: [note] };
  }
  if (occurrences.length > 1) {
    const cause = `${name} stands more than once in the text of ${ref}`;
    const details = points.map(({ x, y }) => `px:${x},${y}`);
    const hint = `Give a point on the words, or ${ref} for the text as a whole.`;
    throw new ThumbwrightError('AMBIGUOUS_TARGET', cause, hint, { details });
  }
  const cover = occurrences.flat().find(({ coveredBy }) => coveredBy)?.coveredBy;
  if (cover) throw coveredError(element, cover);
  throw new ThumbwrightError(
    'NOT_FOUND',
    `${name} is in the text of ${ref}, but neither the app nor OCR tells where it is drawn`,
    `Take a screenshot and give a point on the words, or ${ref} for the text as a whole.`,
    { inconclusive: true },
  );
}

/** The element's own touch point, or the point at the target's share of its bounds. */
function pointOn(element: Element, { at, text }: ElementQuery, snapshot: Snapshot): Point {
  if (element.ref === TOAST_REF) {
    const cause = `${quote(element.label, 60)} is a toast, which takes no touches`;
    throw new ThumbwrightError('BAD_TARGET', cause, 'Wait for it, or assert that it is visible.');
  }
  if (!at) {
    if (element.point) return element.point;
    throw coveredError(element, element.coveredBy ?? 'element');
  }
  const point = pointAtShare(element.drawn?.matched ?? element.bounds, at);
  if (!containsPoint(element.bounds, point)) {
    const cause = `${quote(text, 80)} lies outside the element`;
    throw new ThumbwrightError('OFF_SCREEN', cause, 'Use shares from 0% to 100%.');
  }
  // A popup's own elements lie inside its cover.
  const isOver = ({ kind, bounds }: Cover): boolean =>
    containsPoint(bounds, point) &&
    !(element.point && kind === 'window' && containsPoint(bounds, element.point));
  const cover = snapshot.window.covers.find(isOver);
  if (cover) throw coveredError(element, cover.kind);
  if (snapshot.tree && isPaintedOver(snapshot.tree, element, point))
    throw coveredError(element, 'element');
  return point;
}

/** Android passes a touch on a plain text or picture to the control that shares its place. */
function controlBehind(point: Point, { element, snapshot }: Match): string[] {
  if (element.source !== 'tree' || element.tappable || element.scrollable) return [];
  const [control] = snapshot.elements
    .filter((other) => other.source === 'tree' && other.tappable && other.point)
    .filter(({ role, bounds }) => role !== 'link' && containsPoint(bounds, point))
    .toSorted((a, b) => areaOf(a.bounds) - areaOf(b.bounds));
  if (!control || control.scrollable) return [];
  return [`${element.ref} takes no touches, so this one goes to ${renderElement(control)}`];
}

function coveredError(element: Element, by: keyof typeof COVER_NAMES): ThumbwrightError {
  const hint =
    by === 'keyboard'
      ? 'Use press_key hide_keyboard first.'
      : 'Scroll it clear, or close what is over it.';
  const cause = `${renderElement({ ...element, coveredBy: undefined })} is under ${COVER_NAMES[by]}`;
  return new ThumbwrightError('COVERED', cause, hint, { coveredBy: by });
}

/** The later line of a label that the target names. Flutter merges a button into its card so. */
function mergedLine(element: Element, { path, at }: ElementQuery): string | undefined {
  const last = path.at(-1);
  if (at || last?.kind !== 'text' || element.source !== 'tree' || element.role === 'field')
    return undefined;
  const laterLines = element.parts.flatMap((part) => part.split('\n').slice(1));
  return laterLines.find((line) => foldOcrText(line) === foldOcrText(last.value));
}

/** The centre of those words inside the element, if OCR finds them there exactly once. */
async function pointOnLine(
  words: string,
  { element, snapshot }: Match,
  sources: TextSources,
): Promise<Point | undefined> {
  const lines = await readLines(element.bounds, snapshot, sources);
  const [line, ...others] = lines.filter(({ text }) => foldOcrText(text) === foldOcrText(words));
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
