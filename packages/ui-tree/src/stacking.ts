import { areaOf, containsRect, intersect, type Rect } from '@thumbwright/core';
import { heightOf, shareIn, widthOf } from './rects.ts';
import { holds, isContainer, takesTouches, type View } from './views.ts';

const GRID_CELLS = 16;

/** Gives a function that lists the touch-taking views that overlap a view, ancestors aside. */
export function overlapFinder(views: readonly View[], screen: Rect): (view: View) => View[] {
  const cells = Array.from({ length: GRID_CELLS ** 2 }, (): View[] => []);
  const column = (x: number): number => Math.floor((x * GRID_CELLS) / screen.right);
  const line = (y: number): number => Math.floor((y * GRID_CELLS) / screen.bottom);
  function cellsOf({ left, top, right, bottom }: Rect): View[][] {
    const touched: View[][] = [];
    for (let y = line(top); y <= line(bottom - 1); y++) {
      touched.push(
        ...cells.slice(y * GRID_CELLS + column(left), y * GRID_CELLS + column(right - 1) + 1),
      );
    }
    return touched;
  }

  const touchable = views.filter(takesTouches);
  for (const view of touchable) {
    for (const cell of cellsOf(view.rect)) cell.push(view);
  }
  return (view) => {
    const touched = cellsOf(view.rect);
    // Large views lie in many cells, and a plain scan meets each only once.
    const crowded = touched.reduce((sum, cell) => sum + cell.length, 0) > touchable.length;
    return (crowded ? touchable : [...new Set(touched.flat())]).filter(
      (other) =>
        other.layer === view.layer && !holds(other, view) && intersect(other.rect, view.rect),
    );
  };
}

export type Stacking = 'above' | 'likely_above' | 'likely_below' | 'below';

/** Where `other` lies against `view`. A dump orders children by position, not by depth. */
export function stackingOf(other: View, view: View): Stacking {
  const [theirs, ours] = [branchOf(other, view), branchOf(view, other)];
  if (theirs.parent?.widget === 'drawer' && isDrawer(theirs) !== isDrawer(ours)) {
    return isDrawer(theirs) ? 'above' : 'below';
  }
  // Zero means that the toolkit did not say.
  const [theirOrder, ourOrder] = [theirs.node.drawingOrder, ours.node.drawingOrder];
  if (theirs.parent && theirOrder && ourOrder && theirOrder !== ourOrder) {
    return theirOrder > ourOrder ? 'above' : 'below';
  }
  if (isBarOver(other, view)) return 'above';
  if (isBarOver(view, other)) return 'below';
  return areaOf(other.rect) < areaOf(view.rect) ? 'likely_above' : 'likely_below';
}

/** The largest subtree that holds `view` and not `other`. */
function branchOf(view: View, other: View): View {
  let branch = view;
  while (branch.parent && !holds(branch.parent, other)) branch = branch.parent;
  return branch;
}

/** Content scrolls under a fixed bar at the top or bottom of its list. */
function isBarOver(bar: View, content: View): boolean {
  const list = content.scroller;
  if (!list?.node.scrollable || holds(list, bar) || isContainer(bar)) return false;
  const fixed = !bar.scroller || holds(bar.scroller, list);
  const atEdge = bar.rect.top <= list.rect.top || bar.rect.bottom >= list.rect.bottom;
  return fixed && atEdge && heightOf(bar.rect) < heightOf(list.rect) / 4;
}

/** A closed drawer is left out of the dump, so one that is there is open. */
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
