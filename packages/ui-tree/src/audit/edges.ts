import type { Rect } from '@thumbwright/core';
import { heightOf, widthOf } from '../rects.ts';
import type { View } from '../views.ts';

export interface Axis {
  start: 'left' | 'top';
  end: 'right' | 'bottom';
  lengthOf: (rect: Rect) => number;
}

export const ACROSS: Axis = { start: 'left', end: 'right', lengthOf: widthOf };
export const DOWN: Axis = { start: 'top', end: 'bottom', lengthOf: heightOf };

// In pixels. Browsers round the boxes that they clip.
const SLACK = 2;

/** A dump gives only the visible part of a view, so one that meets the end of its list may go on. */
export function mayBeScrolledOff(view: View, { start, end }: Axis): boolean {
  for (let list = view.scroller; list; list = list.scroller) {
    const atStart = view.rect[start] <= list.rect[start] + SLACK;
    const atEnd = view.rect[end] >= list.rect[end] - SLACK;
    // A list under a collapsing toolbar runs off the window without being scrollable itself.
    const runsOff = atEnd && list.rect[end] >= view.layer.window.bounds[end];
    const scrolls = list.node.scrollable || list.widget === 'web' || runsOff;
    if (scrolls && atStart !== atEnd) return true;
  }
  return false;
}

/**
 * Before Android 14 a dump cuts bounds to the display's size less its bars, so a control at the far
 * end can be longer than it says. Only a dump of Android 15 or later shows its version.
 */
export function mayBeCutByDump({ rect, node, layer }: View, axis: Axis): boolean {
  const { bounds } = layer.window;
  const fillsDisplay = bounds.left === 0 && bounds.top === 0;
  const longSide = axis.lengthOf(bounds) === Math.max(widthOf(bounds), heightOf(bounds));
  const old = node.drawingOrder === undefined;
  return old && fillsDisplay && longSide && rect[axis.end] >= bounds[axis.end];
}

export function isPartlyScrolledOff(view: View): boolean {
  return mayBeScrolledOff(view, ACROSS) || mayBeScrolledOff(view, DOWN);
}
