import type { Rect } from '@thumbwright/core';
import { heightOf, widthOf } from '../rects.ts';
import type { View } from '../views.ts';

export interface Axis {
  start: 'left' | 'top';
  end: 'right' | 'bottom';
  lengthOf: (rect: Rect) => number;
}

export const HORIZONTAL: Axis = { start: 'left', end: 'right', lengthOf: widthOf };
export const VERTICAL: Axis = { start: 'top', end: 'bottom', lengthOf: heightOf };

// The tolerance in pixels, since browsers round the boxes that they clip.
const TOLERANCE = 2;

/** A dump gives only the visible part of a view, so one that meets the end of its list may go on. */
export function mayBeScrolledOff(view: View, { start, end }: Axis): boolean {
  for (let list = view.scroller; list; list = list.scroller) {
    const atStart = view.rect[start] <= list.rect[start] + TOLERANCE;
    const atEnd = view.rect[end] >= list.rect[end] - TOLERANCE;
    // A list under a collapsing toolbar runs off the window without being scrollable itself.
    const runsOff = atEnd && list.rect[end] >= view.layer.window.bounds[end];
    const scrolls = list.node.scrollable || list.widget === 'web' || runsOff;
    if (scrolls && atStart !== atEnd) return true;
  }
  return false;
}

/**
 * Up to the first release of Android 13 a dump cuts bounds to the display's size less its bars, so
 * a control at the far end can be longer than it says. Only a dump of Android 15 or later shows its
 * version. See the call of `getSize` in DumpCommand.run, which is `getRealSize` by 13.0.0_r84:
 * https://android.googlesource.com/platform/frameworks/base/+/android-12.0.0_r34/cmds/uiautomator/cmds/uiautomator/src/com/android/commands/uiautomator/DumpCommand.java#110
 */
export function mayBeCutByDump({ rect, node, layer }: View, axis: Axis): boolean {
  const { bounds } = layer.window;
  const fillsDisplay = bounds.left === 0 && bounds.top === 0;
  const longSide = axis.lengthOf(bounds) === Math.max(widthOf(bounds), heightOf(bounds));
  const old = node.drawingOrder === undefined;
  return old && fillsDisplay && longSide && rect[axis.end] >= bounds[axis.end];
}

export function isPartlyScrolledOff(view: View): boolean {
  return mayBeScrolledOff(view, HORIZONTAL) || mayBeScrolledOff(view, VERTICAL);
}
