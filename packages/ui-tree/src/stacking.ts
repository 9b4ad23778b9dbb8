import { areaOf, containsRect } from '@thumbwright/core';
import { heightOf, shareIn, widthOf } from './rects.ts';
import { containsView, isContainer, type View } from './views.ts';

export type Stacking = 'above' | 'likely_above' | 'likely_below' | 'below';

/** Where `other` lies against `view`. A dump orders children by position, not by depth. */
export function stackingOf(other: View, view: View): Stacking {
  const known = drawingOrderOf(other, view);
  if (known) return known;
  if (isBarOver(other, view)) return 'above';
  if (isBarOver(view, other)) return 'below';
  const smaller = areaOf(view.rect) - areaOf(other.rect) || other.index - view.index;
  return smaller > 0 ? 'likely_above' : 'likely_below';
}

/** Where `other` lies against `view`, or undefined if the tree does not say for certain. */
export function drawingOrderOf(other: View, view: View): 'above' | 'below' | undefined {
  const theirs = branchOf(other, view);
  const ours = branchOf(view, other);
  if (theirs.parent?.widget === 'drawer' && isDrawer(theirs) !== isDrawer(ours)) {
    return isDrawer(theirs) ? 'above' : 'below';
  }
  // Zero means that the toolkit did not say.
  const theirOrder = theirs.node.drawingOrder;
  const ourOrder = ours.node.drawingOrder;
  if (!theirs.parent || !theirOrder || !ourOrder || theirOrder === ourOrder) return undefined;
  return theirOrder > ourOrder ? 'above' : 'below';
}

/** The largest subtree that holds `view` and not `other`. */
export function branchOf(view: View, other: View): View {
  let branch = view;
  while (branch.parent && !containsView(branch.parent, other)) branch = branch.parent;
  return branch;
}

/** Content scrolls under a fixed bar at the top or bottom of its list. */
function isBarOver(bar: View, content: View): boolean {
  const list = content.scroller;
  if (!list?.node.scrollable || containsView(list, bar) || isContainer(bar)) return false;
  const fixed = !bar.scroller || containsView(bar.scroller, list);
  const atEdge = bar.rect.top <= list.rect.top || bar.rect.bottom >= list.rect.bottom;
  return fixed && atEdge && heightOf(bar.rect) < heightOf(list.rect) / 4;
}

/**
 * A dump leaves out invisible nodes such as a closed drawer, so one that is there is open. See
 * `isVisibleToUser` in AccessibilityNodeInfoDumper.dumpNodeRec:
 * https://android.googlesource.com/platform/frameworks/base/+/android-15.0.0_r36/cmds/uiautomator/library/core-src/com/android/uiautomator/core/AccessibilityNodeInfoDumper.java#227
 */
function isDrawer({ parent, rect, visible, children }: View): boolean {
  if (!parent || !visible || children.length === 0) return false;
  const width = widthOf(rect) / widthOf(parent.rect);
  const atSide = rect.left === parent.rect.left || rect.right === parent.rect.right;
  return atSide && width > 0.1 && width < 1 && heightOf(rect) > 0.8 * heightOf(parent.rect);
}

/** The views behind an open drawer. A tap on one only closes the drawer. */
export function behindDrawers(views: readonly View[]): Set<View> {
  const behind = new Set<View>();
  for (const layout of views) {
    const drawer = layout.widget === 'drawer' ? layout.children.findLast(isDrawer) : undefined;
    if (!drawer) continue;
    for (const content of layout.children) {
      const under =
        shareIn(drawer.rect, content.rect) > 0.5 && !containsRect(drawer.rect, content.rect);
      if (under) for (const view of views.slice(content.index, content.end)) behind.add(view);
    }
  }
  return behind;
}
