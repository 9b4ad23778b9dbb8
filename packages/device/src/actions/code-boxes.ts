// Checks text that an app spreads over several fields by moving the focus, such as a one-time code.
import { centerOf, sizeOf, type Element } from '@thumbwright/core';

const MASK = /[•●∙·*]/;
const MIN_CODE_BOXES = 3;
/** Boxes that share a row equally differ by up to this many pixels, through rounding. */
const SIZE_TOLERANCE = 4;

/** The field, and those after it that could take the rest of its text. */
export function boxesFrom(first: Element, fields: readonly Element[]): Element[] {
  const boxes = [first];
  for (const field of fields.slice(fields.indexOf(first) + 1)) {
    const { y } = centerOf(field.bounds);
    const beside = y > first.bounds.top && y < first.bounds.bottom;
    if (!beside && !isSameSizeBox(first, field)) break;
    boxes.push(field);
  }
  return boxes;
}

/** Whether the fields form a row with one box for each character of the text. */
export function fitsBoxes(text: string, [first, ...rest]: readonly Element[]): boolean {
  const count = rest.length + 1;
  const alike = first !== undefined && rest.every((box) => isSameSizeBox(first, box));
  return alike && count >= MIN_CODE_BOXES && count === withoutSeparators(text).length;
}

function isSameSizeBox(first: Element, other: Element): boolean {
  const [a, b] = [sizeOf(first.bounds), sizeOf(other.bounds)];
  const difference = Math.max(Math.abs(a.width - b.width), Math.abs(a.height - b.height));
  return difference <= SIZE_TOLERANCE && a.width <= 2.5 * a.height;
}

const valueOf = (box: Element | undefined): string => box?.value ?? '';
const withoutSeparators = (text: string): string => text.replace(/[ \-/]/g, '');

export const isMasked = (box: Element): boolean => box.password || MASK.test(valueOf(box));

/** Whether the text went past the first box. `before` and `after` are the same boxes. */
export function hasSpread(before: readonly Element[], after: readonly Element[]): boolean {
  return after.some((box, at) => at > 0 && (box.focused || valueOf(box) !== valueOf(before[at])));
}

/** How many of the boxes hold the text between them. Undefined when they hold something else. */
export function boxesHolding(
  text: string,
  before: readonly Element[],
  after: readonly Element[],
): number | undefined {
  // The gaps between the boxes stand for the separators in "123-456".
  for (const wanted of new Set([text, withoutSeparators(text)])) {
    let offset = 0;
    const last = after.findIndex((box) => (offset += valueOf(box).length) >= wanted.length);
    if (last < 1 || offset !== wanted.length) continue;
    const used = after.slice(0, last + 1);
    const held = used.map(valueOf).join('');
    const agrees = held
      .split('')
      .every((own, at) => MASK.test(own) || [wanted[at], wanted[at]?.toUpperCase()].includes(own));
    // A mask that was there before may hide an older character, which kept the new one out.
    const isUnproven = (box: Element, at: number): boolean =>
      valueOf(box) === '' || (at > 0 && isMasked(box) && valueOf(box) === valueOf(before[at]));
    const isExtra = (box: Element, at: number): boolean =>
      at > last &&
      (valueOf(box) !== valueOf(before[at]) ||
        (held.length === used.length && /^[\p{L}\p{N}•]$/u.test(valueOf(box))));
    if (agrees && !used.some(isUnproven) && !after.some(isExtra)) return used.length;
  }
  return undefined;
}
