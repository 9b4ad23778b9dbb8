// The part of the rules in evidence.ts that is about elements found in pixels. A detector or OCR that
// finds nothing shows little, so each rule looks for the element's own pixels or words.
import {
  iconOf,
  intersect,
  overlapOf,
  quote,
  shareInside,
  type DrawnLine,
  type Element,
  type Selector,
} from '@thumbwright/core';
import { matchMaestroText } from '@thumbwright/ui-tree';
import { DIFFERENT, DIMMED, SAME, seek } from '../pixels/appearance.ts';
import { findOcrMatches } from '../pixels/match-text.ts';
import { sweep } from '../pixels/sweep.ts';
import type { RememberedScreen } from '../refs/memory.ts';
import type { Snapshot } from './snapshot.ts';

/** Something in a whole frame is always a little alike, so more is asked than in a control's own place. */
const ALIKE_ELSEWHERE = 0.8;

export const STILL_DRAWN = 'something just like it is still drawn';

/** Whether an `icon=` target names the element. */
export function isIcon(element: Pick<Element, 'name' | 'drawn'>, value: string): boolean {
  const simple = (word = ''): string =>
    word
      .toLowerCase()
      .replace(/\.png$/, '')
      .replace(/[\s_-]+/g, ' ')
      .trim();
  return [iconOf(element), element.drawn?.control?.mark].some(
    (own) => own && simple(own) === simple(value),
  );
}

/** Whether the pixels leave it open that a control which is no longer listed is still in its place. */
export function mayStillShow({ bounds, drawn }: Element, { pixels, elements }: Snapshot): boolean {
  if (!drawn?.control || !pixels) return false;
  const { appearance, mark } = drawn.control;
  const { likeness, sameColour } = seek(appearance, pixels.frame, bounds);
  if (!sameColour) return false;
  if (likeness >= DIFFERENT) return true;
  // A symbol that turns or changes its outline keeps only its colour.
  const others = elements.filter((other) => other.drawn && overlapOf(other.bounds, bounds) > 0.4);
  const isAnother = ({ label, drawn: own }: Element): boolean =>
    label !== '' || (own?.control?.mark ?? mark) !== mark;
  if (others.length > 0) return !others.some(isAnother);
  return pixels.moving.some((region) => intersect(region, bounds));
}

/** Whether a listed control looks just as this one did. The finder does not name a mark in every frame. */
export function hasTwinIn({ drawn }: Element, { pixels, elements }: Snapshot): boolean {
  const appearance = drawn?.control?.appearance;
  if (!appearance || !pixels) return false;
  return elements.some(
    (other) =>
      other.drawn?.control &&
      seek(appearance, pixels.frame, other.bounds, { glints: false }).likeness >= SAME,
  );
}

/**
 * Whether the frame shows a control's pixels anywhere, as it may have moved and been missed by the finder.
 * The places of `others` have been judged already.
 */
export function showsAnywhere(
  { bounds, drawn }: Element,
  { pixels, pixelOnlyAreas }: Snapshot,
  others: readonly Element[],
): boolean {
  if (!drawn?.control || !pixels) return false;
  for (const area of pixelOnlyAreas) {
    for (const seen of sweep(drawn.control.appearance, bounds, pixels.frame, area)) {
      // A symbol with no plate takes on the colour of the scenery that it has moved over.
      const isAlike =
        seen.likeness >= ALIKE_ELSEWHERE ||
        (seen.shapeLikeness >= SAME && seen.brightness >= DIMMED);
      if (isAlike && others.every((other) => overlapOf(other.bounds, seen.bounds) <= 0.4))
        return true;
    }
  }
  return false;
}

/** Why a ref that was found in pixels, and is not listed now, may still be on the screen. */
export function whyRefMayStay(
  element: Element,
  then: RememberedScreen,
  snapshot: Snapshot,
): string | undefined {
  const lines = element.drawn?.lines ?? [];
  if (!element.label) {
    if (mayStillShow(element, snapshot)) return 'something like it is still drawn in its place';
    const known = new Set(then.elements.map(({ ref }) => ref));
    const others = snapshot.elements.filter(({ drawn, ref }) => drawn && known.has(ref));
    return showsAnywhere(element, snapshot, [element, ...others]) ? STILL_DRAWN : undefined;
  }
  if (then.engine !== snapshot.pixels?.engine)
    return 'another OCR engine has taken over since it was read';
  const now = snapshot.elements.flatMap(({ drawn }) => drawn?.lines ?? []);
  const isRead = ({ text, bounds }: DrawnLine): boolean =>
    now.some((line) => line.text === text && overlapOf(line.bounds, bounds) > 0.5);
  if (lines.length > 0 && lines.every(isRead)) return 'its words are still in their place';
  return isUnreadNow(element, snapshot)
    ? 'there is text in its place that could not be read'
    : undefined;
}

/** Why words that OCR has read in this window before, and does not read now, may still be there. */
export function whyTextMayStay(
  { kind, value }: Selector,
  screens: RememberedScreen[],
  snapshot: Snapshot,
): string | undefined {
  if (kind !== 'text' && kind !== 'contains' && kind !== 'regex') return undefined;
  const last = screens
    .map(({ elements }) => findOcrMatches(elements, { kind, value }))
    .find((matches) => matches.length > 0);
  return last?.some((element) => isUnreadNow(element, snapshot))
    ? `what is drawn where ${quote(value, 60)} was could not be read`
    : undefined;
}

/** A text that was read from pixels, and that the `text` of a Maestro selector would match in a tree. */
export function findDrawnText(elements: Element[], pattern: string): string | undefined {
  const texts = elements.flatMap(({ drawn }) => {
    const lines = drawn?.lines.map(({ text }) => text) ?? [];
    return lines.length > 1 ? [...lines, lines.join('\n')] : lines;
  });
  const [matched] = matchMaestroText(texts, pattern);
  return matched ?? findOcrMatches(elements, { kind: 'text', value: pattern })[0]?.label;
}

/** Whether its control is still there with no label, or unread text lies where its words did. */
function isUnreadNow({ bounds, drawn }: Element, { elements, pixels }: Snapshot): boolean {
  const track = drawn?.control?.track;
  const boxes = drawn?.matched
    ? [drawn.matched]
    : (drawn?.lines.map((line) => line.bounds) ?? [bounds]);
  return (
    elements.some((now) => track && !now.label && now.drawn?.control?.track === track) ||
    (pixels?.unread ?? []).some((unread) =>
      boxes.some((box) => overlapOf(box, unread) > 0.4 || shareInside(unread, box) > 0.8),
    )
  );
}
