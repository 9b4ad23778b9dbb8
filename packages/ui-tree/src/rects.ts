import { areaOf, containsRect, intersect, type Rect } from '@thumbwright/core';

export const NOWHERE: Rect = { left: 0, top: 0, right: 0, bottom: 0 };

// This limit bounds the work among many obstacles, at the cost of the smallest gaps.
const MAX_FREE_AREAS = 48;

export const widthOf = (rect: Rect): number => rect.right - rect.left;
export const heightOf = (rect: Rect): number => rect.bottom - rect.top;
export const thicknessOf = (rect: Rect): number => Math.min(widthOf(rect), heightOf(rect));

/** The smallest rectangle around both. An empty one counts for nothing. */
export function enclose(a: Rect, b: Rect): Rect {
  if (areaOf(b) === 0) return a;
  if (areaOf(a) === 0) return b;
  return {
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  };
}

/** How much of `rect` lies in `other`, from 0 to 1. */
export function shareIn(rect: Rect, other: Rect): number {
  const shared = intersect(rect, other);
  return shared ? areaOf(shared) / areaOf(rect) : 0;
}

/** Whether two boxes are side by side, with at least half of the shorter one's height in common. */
export function onOneLine(a: Rect, b: Rect): boolean {
  const shared = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  return shared > 0 && shared * 2 >= Math.min(heightOf(a), heightOf(b));
}

/** The largest rectangles in `rect` that touch no obstacle. They may overlap each other. */
export function freeAreas(rect: Rect, obstacles: readonly Rect[]): Rect[] {
  return obstacles.reduce(without, [rect]);
}

/** What is left of free areas once another obstacle is taken out of them. */
export function without(areas: readonly Rect[], obstacle: Rect): Rect[] {
  const kept: Rect[] = [];
  const pieces: Rect[] = [];
  for (const area of areas) {
    if (intersect(area, obstacle)) pieces.push(...around(area, obstacle));
    else kept.push(area);
  }
  for (const piece of pieces.sort((a, b) => areaOf(b) - areaOf(a))) {
    if (!kept.some((area) => containsRect(area, piece))) kept.push(piece);
  }
  if (kept.length <= MAX_FREE_AREAS) return kept;
  return kept.sort((a, b) => areaOf(b) - areaOf(a)).slice(0, MAX_FREE_AREAS / 2);
}

function around(area: Rect, hole: Rect): Rect[] {
  return [
    { ...area, bottom: hole.top },
    { ...area, right: hole.left },
    { ...area, left: hole.right },
    { ...area, top: hole.bottom },
  ].filter((side) => areaOf(side) > 0);
}
