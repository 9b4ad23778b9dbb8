export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface Rect {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const NOWHERE: Rect = { left: 0, top: 0, right: 0, bottom: 0 };

export function rect(left: number, top: number, width: number, height: number): Rect {
  return {
    left: Math.round(left),
    top: Math.round(top),
    right: Math.round(left + width),
    bottom: Math.round(top + height),
  };
}

export const widthOf = (box: Rect): number => box.right - box.left;

export const heightOf = (box: Rect): number => box.bottom - box.top;

export const isEmpty = (box: Rect): boolean => widthOf(box) <= 0 || heightOf(box) <= 0;

export function contains(box: Rect, x: number, y: number): boolean {
  return x >= box.left && x < box.right && y >= box.top && y < box.bottom;
}

export function intersect(a: Rect, b: Rect): Rect {
  const shared = {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
  return isEmpty(shared) ? NOWHERE : shared;
}

/** The smallest rectangle that holds all of `box` that `covers` leave in sight. */
export function uncoveredBounds(box: Rect, covers: Rect[]): Rect {
  let parts = [box];
  for (const cover of covers) {
    parts = parts.flatMap((part) => {
      const cut = intersect(part, cover);
      if (isEmpty(cut)) return [part];
      return [
        { ...part, bottom: cut.top },
        { ...part, top: cut.bottom },
        { ...cut, left: part.left, right: cut.left },
        { ...cut, left: cut.right, right: part.right },
      ].filter((side) => !isEmpty(side));
    });
  }
  if (parts.length === 0) return NOWHERE;
  const edges = (edge: keyof Rect): number[] => parts.map((part) => part[edge]);
  return {
    left: Math.min(...edges('left')),
    top: Math.min(...edges('top')),
    right: Math.max(...edges('right')),
    bottom: Math.max(...edges('bottom')),
  };
}

export function inset(box: Rect, by: number): Rect {
  return rect(box.left + by, box.top + by, widthOf(box) - 2 * by, heightOf(box) - 2 * by);
}

/** Android's `Rect.toShortString()`. */
export const shortString = (box: Rect): string =>
  `[${box.left},${box.top}][${box.right},${box.bottom}]`;
