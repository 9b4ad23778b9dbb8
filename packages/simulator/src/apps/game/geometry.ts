import { heightOf, rect, widthOf, type Point, type Rect, type Size } from '../../ui/rect.ts';

export const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

export const clamp = (value: number, least: number, most: number): number =>
  Math.min(most, Math.max(least, value));

export function centreOf(box: Rect): Point {
  return { x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 };
}

export function shifted(box: Rect, { x, y }: Point): Rect {
  return rect(box.left + Math.round(x), box.top + Math.round(y), widthOf(box), heightOf(box));
}

/** One hundredth of the display's short side. */
export const unitOf = ({ width, height }: Size): number => Math.min(width, height) / 100;

/**
 * A box with its centre in percent of the display and its size in units. Boxes that are apart on a
 * square display are therefore apart on every display.
 */
export function boxAt(size: Size, x: number, y: number, width: number, height = width): Rect {
  const across = Math.max(1, Math.round(width * unitOf(size)));
  const down = Math.max(1, Math.round(height * unitOf(size)));
  const left = Math.round((size.width * x) / 100 - across / 2);
  return rect(left, Math.round((size.height * y) / 100 - down / 2), across, down);
}
