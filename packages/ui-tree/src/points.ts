import {
  areaOf,
  centerOf,
  containsPoint,
  containsRect,
  intersect,
  type Element,
  type Point,
  type Rect,
} from '@thumbwright/core';
import { hides, scrimOf, type Layering } from './panels.ts';
import { freeAreas, heightOf, shareIn, thicknessOf, widthOf, without } from './rects.ts';
import { behindDrawers, drawingOrderOf, stackingOf, type Stacking } from './stacking.ts';
import { TouchGrid } from './touch-grid.ts';
import { containsView, isContainer, takesTouches, type View } from './views.ts';

export interface TapTarget {
  reach: Pick<Element, 'point' | 'coveredBy' | 'outOfSight' | 'swipeArea'>;
  /** The share of the view that the controls inside it take up. */
  controlShare: number;
  /** The controls inside the view take every touch, so the point reaches one of them. */
  filled?: boolean;
}

/**
 * With `central`, the point leaves the centre only for a window, a panel, or a control that the view
 * has scrolled under. Any other control there is part of the design, as a clear button over a field is.
 */
export type TapLocator = (view: View, control: boolean, central?: boolean) => TapTarget;

/** Gives the bounds of something that would take a touch at the point. */
type Blocker = (point: Point) => Rect | undefined;

// A strip thinner than this many pixels is no place for a tap, unless there is no other.
const MIN_TAP_SIZE = 16;
/** The margin beside a snackbar is thinner than this, and shows nothing of the row behind it. */
const MIN_VISIBLE_SIZE = 64;
// Bounds on the work for each view.
const MAX_OVERLAYS = 4;
const MAX_LISTS = 32;
/** A control that is still blocked after stepping round this many others counts as covered. */
const MAX_BLOCKERS = 24;
/** The search stops after this many views of unknown order, as more would not settle it. */
const MAX_UNORDERED = 32;

export function createTapLocator(
  views: readonly View[],
  screen: Rect,
  layering: Layering,
): TapLocator {
  const grid = new TouchGrid(views, screen);
  const behindDrawer = behindDrawers(views);
  const lists = views
    .filter(({ node, rect }) => node.scrollable && areaOf(rect) > areaOf(screen) / 50)
    .slice(0, MAX_LISTS);
  const panels = layering.panels.map((panel) => ({ ...panel, scrim: scrimOf(panel) }));

  return (view, control, central = false) => {
    const { rect, layer } = view;
    const own = central || isContainer(view) ? [] : controlsIn(view);
    const controlShare = own.reduce((sum, inner) => sum + shareIn(rect, inner), 0);
    const covers = layer.covers.map((cover) => cover.bounds);
    if (!freePoint(rect, covers)) {
      const [most] = layer.covers.toSorted(
        (a, b) => shareIn(rect, b.bounds) - shareIn(rect, a.bounds),
      );
      return { reach: { coveredBy: most?.kind, outOfSight: true }, controlShare };
    }
    const { dom } = view.node;
    if (dom?.covered) {
      const hidden = dom.outOfSight && { outOfSight: true };
      return { reach: { coveredBy: 'element', ...hidden }, controlShare };
    }
    const over = panels.filter((panel) => containsView(panel.over, view));
    const opaque = [...covers, ...over.map((panel) => panel.view.rect)];
    const room = over.some((panel) => hides(panel, view)) ? MIN_VISIBLE_SIZE : MIN_TAP_SIZE;
    if (over.length > 0 && !freePoint(rect, opaque, room)) {
      return { reach: { coveredBy: 'element', outOfSight: true }, controlShare };
    }

    // What a panel has been seen to lie over cannot block the panel.
    const under = panels
      .filter(
        (panel) =>
          containsView(panel.view, view) || (panel.scrim && containsView(panel.scrim, view)),
      )
      .map((panel) => panel.over);
    const blocker = (kinds: Stacking[], among: (other: View) => boolean = () => true): Blocker => {
      // A transparent button is often laid over the text that names it. Only a whole page covers a text.
      const least = control || kinds.length > 1 ? 0 : areaOf(screen) / 2;
      const counts = (other: View): boolean =>
        areaOf(other.rect) > least &&
        among(other) &&
        // The browser has tested the nodes of a page against each other.
        !(dom && other.node.dom) &&
        !containsView(view, other) &&
        !under.some((branch) => containsView(branch, other));
      return (point) => firstBlocker(grid.at(point, view), view, counts, kinds)?.rect;
    };
    const sure = [...opaque, ...over.flatMap(({ scrim }) => scrim?.rect ?? [])];
    const reachable = behindDrawer.has(view)
      ? undefined
      : freePoint(rect, sure, 1, blocker(['above']));
    if (!reachable) return { reach: { coveredBy: 'element' }, controlShare };
    const swipeArea = view.node.scrollable && {
      swipeArea: largest(
        freeAreas(rect, [...sure, ...largeControlsOver(view, grid), ...listsOver(view, lists)]),
      ),
    };

    // The point keeps clear of every other control and layer if it can, then of fewer and fewer.
    const inner = [...sure, ...own];
    const isPage = areaOf(rect) > areaOf(screen) / 4;
    const overlays = isPage
      ? []
      : overlaysAcross(view, control && !central, layering.overlays, under);
    const isFixed = (other: View): boolean =>
      view.scroller !== undefined && !containsView(view.scroller, other);
    const rivals = central
      ? blocker(control ? ['above', 'likely_above'] : ['above'], isFixed)
      : blocker(['above', 'likely_above', 'likely_below']);
    const clear =
      freePoint(rect, [...inner, ...overlays], MIN_TAP_SIZE, rivals) ??
      (overlays.length > 0 ? freePoint(rect, inner, MIN_TAP_SIZE, rivals) : undefined);
    if (clear || !control)
      return { reach: { point: clear ?? reachable, ...swipeArea }, controlShare };
    const point =
      freePoint(rect, inner, 1, blocker(['above', 'likely_above'])) ??
      freePoint(rect, inner, 1, blocker(['above']));
    return { reach: { point: point ?? reachable, ...swipeArea }, controlShare, filled: !point };
  };
}

function firstBlocker(
  others: Iterable<View>,
  view: View,
  counts: (other: View) => boolean,
  kinds: Stacking[],
): View | undefined {
  let unordered = 0;
  for (const other of others) {
    const stacking = counts(other) ? stackingOf(other, view) : undefined;
    if (stacking && kinds.includes(stacking)) return other;
    if (stacking !== 'below' && ++unordered > MAX_UNORDERED) break;
  }
  return undefined;
}

/** The outermost views inside `view` that take touches, and those that reach out of them. */
function controlsIn(view: View, around?: Rect, found: Rect[] = []): Rect[] {
  for (const child of view.children) {
    const counts = takesTouches(child) && !(around && containsRect(around, child.rect));
    if (counts) found.push(child.rect);
    controlsIn(child, counts ? child.rect : around, found);
  }
  return found;
}

/** A swipe can start on a floating button's list beside it, but not through a sheet or a scrim. */
function largeControlsOver(list: View, grid: TouchGrid): Rect[] {
  return grid
    .overlapping(list)
    .filter((other) => !containsView(list, other) && shareIn(list.rect, other.rect) > 0.1)
    .filter((other) => stackingOf(other, list) === 'above')
    .map(({ rect }) => rect);
}

/** The lists of sheets and menus. One may lie where the list behind has no text to hide. */
function listsOver(list: View, lists: readonly View[]): Rect[] {
  return lists
    .filter(({ rect }) => shareIn(list.rect, rect) > 0.1 && shareIn(rect, list.rect) > 0.9)
    .filter(
      (other) =>
        other.layer === list.layer && !containsView(list, other) && !containsView(other, list),
    )
    .filter((other) => {
      const order = drawingOrderOf(other, list);
      // A narrow one is an index of letters, and one of the same size is another page.
      const isSheet =
        widthOf(other.rect) > 0.3 * widthOf(list.rect) && shareIn(list.rect, other.rect) < 0.9;
      return isSheet && (order ? order === 'above' : other.index > list.index);
    })
    .slice(0, MAX_OVERLAYS)
    .map(({ rect }) => rect);
}

/** The bars and sheets that may lie over the middle of a view, and leave some of it free. */
function overlaysAcross(
  view: View,
  control: boolean,
  overlays: readonly View[],
  under: readonly View[],
): Rect[] {
  const center = centerOf(view.rect);
  const found: Rect[] = [];
  for (const other of overlays) {
    if (!containsPoint(other.rect, center) || containsRect(other.rect, view.rect)) continue;
    if (other.layer !== view.layer || containsView(view, other) || containsView(other, view))
      continue;
    // A plain text takes a touch only as a row of its list.
    if (!control && (!view.scroller || containsView(view.scroller, other))) continue;
    if (under.some((branch) => containsView(branch, other)) || stackingOf(other, view) === 'below')
      continue;
    if (found.push(other.rect) >= MAX_OVERLAYS) break;
  }
  return found;
}

const largest = (areas: Rect[]): Rect | undefined =>
  areas.toSorted((a, b) => areaOf(b) - areaOf(a))[0];

/**
 * The centre if it is free, else the middle of the roomiest free area. Blockers are looked up only
 * at the points that are tried, so a crowd of overlapping controls costs little more than a few.
 */
function freePoint(
  rect: Rect,
  obstacles: readonly Rect[],
  room = 1,
  blockerAt: Blocker = () => undefined,
): Point | undefined {
  const center = centerOf(rect);
  const first = obstacles.find((obstacle) => containsPoint(obstacle, center)) ?? blockerAt(center);
  if (!first) return center;
  const least = Math.min(room, thicknessOf(rect));
  let areas = freeAreas(rect, [first, ...obstacles.filter((each) => intersect(each, rect))]);
  let free: Point | undefined;
  for (let tries = 0; tries < MAX_BLOCKERS; tries++) {
    areas = areas.filter((area) => thicknessOf(area) >= least);
    const [best] = areas.sort((a, b) => thicknessOf(b) - thicknessOf(a) || areaOf(b) - areaOf(a));
    if (!best) break;
    const middle = centerOf(best);
    let blocker = blockerAt(middle);
    if (!blocker) {
      free = middle;
      // A point at the very edge of a neighbour is the last resort.
      for (const near of around(best)) blocker ??= blockerAt(near);
    }
    if (!blocker) break;
    areas = without(areas, blocker);
  }
  return free;
}

/** Four points halfway from the middle of an area to its sides. */
function around(area: Rect): Point[] {
  const { x, y } = centerOf(area);
  const [across, down] = [widthOf(area) >> 2, heightOf(area) >> 2];
  return [
    { x: x - across, y },
    { x: x + across, y },
    { x, y: y - down },
    { x, y: y + down },
  ];
}
