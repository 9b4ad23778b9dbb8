import type { ElementRow } from '@thumbwright/http';
import type { Size } from './size.ts';

type Rect = ElementRow['bounds'];

/** In CSS pixels, as `.badge` is styled. */
const BADGE = { height: 14, letter: 6.1, padding: 6 };
/** An element is small if a badge would hide more than this share of it. */
const MOST_HIDDEN = 1 / 8;

const areaOf = ({ left, top, right, bottom }: Rect): number => (right - left) * (bottom - top);
const overlap = (a: Rect, b: Rect): boolean =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/**
 * Gives each box's badge a place on the picture that hides no small element and no other badge: in
 * its corner, or else beside it. A badge with no such place is left out.
 */
export function placeBadges(boxes: Map<string, Rect>, picture: Size): Map<string, Rect> {
  const placed = new Map<string, Rect>();
  // The smallest have the fewest places to choose from.
  const bySize = [...boxes].toSorted(([, a], [, b]) => areaOf(a) - areaOf(b));
  for (const [ref, box] of bySize) {
    const [width, height] = [Math.ceil(ref.length * BADGE.letter + BADGE.padding), BADGE.height];
    const small = [...boxes.values()].filter((each) => areaOf(each) * MOST_HIDDEN < width * height);
    const taken = [...small, ...placed.values()];
    const corners = [
      [box.right - width, box.top],
      [box.right - width, box.bottom - height],
      [box.right, box.top],
      [box.left, box.top - height],
      [box.left, box.bottom],
      [box.left - width, box.top],
    ] as const;
    const place = corners
      .map(([left, top]) => ({ left, top, right: left + width, bottom: top + height }))
      .filter(({ left, right }) => left >= 0 && right <= picture.width)
      .filter(({ top, bottom }) => top >= 0 && bottom <= picture.height)
      .find((each) => !taken.some((other) => overlap(each, other)));
    if (place) placed.set(ref, place);
  }
  return placed;
}
