import {
  areaOf,
  centerOf,
  containsPoint,
  containsRect,
  type Element,
  type Point,
  type Rect,
} from '@thumbwright/core';
import { freeAreas, heightOf, shareIn, widthOf } from './rects.ts';
import { behindDrawers, overlapFinder, stackingOf, type Stacking } from './stacking.ts';
import { holds, isContainer, type View } from './views.ts';

export interface Aim {
  place: Pick<Element, 'point' | 'coveredBy'>;
  /** The share of it that its own controls take up. */
  taken: number;
  /** Its own controls take every touch, so the point reaches one of them. */
  filled?: boolean;
}

export type Aimer = (view: View, control: boolean) => Aim;

// In pixels. A thinner strip is no place for a tap, unless there is no other.
const ROOM = 16;

export function aimer(views: readonly View[], screen: Rect): Aimer {
  const overlapping = overlapFinder(views, screen);
  const behindDrawer = behindDrawers(views);

  return (view, control) => {
    const { rect, layer } = view;
    const { own, others } = sortOverlaps(view, overlapping(view));
    const taken = own.reduce((sum, inner) => sum + shareIn(rect, inner), 0);
    const covers = layer.covers.map((cover) => cover.bounds);
    if (!freePoint(rect, covers)) {
      const [most] = layer.covers.toSorted(
        (a, b) => shareIn(rect, b.bounds) - shareIn(rect, a.bounds),
      );
      return { place: { coveredBy: most?.kind }, taken };
    }
    // A transparent button is often laid over the text that names it. Only a whole page hides a text.
    const hiding = others.above.filter((above) => control || areaOf(above) > areaOf(screen) / 2);
    const sure = [...covers, ...hiding];
    const reachable = behindDrawer.has(view) ? undefined : freePoint(rect, sure);
    if (!reachable) return { place: { coveredBy: 'element' }, taken };

    // Clear of every other control if there is room, then of fewer and fewer.
    const likely = [...sure, ...own, ...others.above, ...others.likely_above];
    const clear = freePoint(rect, [...likely, ...others.likely_below], ROOM);
    if (clear || !control) return { place: { point: clear ?? reachable }, taken };
    const point = freePoint(rect, likely) ?? freePoint(rect, [...sure, ...own]);
    return { place: { point: point ?? reachable }, taken, filled: !point };
  };
}

function sortOverlaps(
  view: View,
  overlaps: View[],
): { own: Rect[]; others: Record<Stacking, Rect[]> } {
  const own: View[] = [];
  const others: Record<Stacking, Rect[]> = {
    above: [],
    likely_above: [],
    likely_below: [],
    below: [],
  };
  for (const other of overlaps.sort((a, b) => a.index - b.index)) {
    const last = own.at(-1);
    if (!holds(view, other)) others[stackingOf(other, view)].push(other.rect);
    else if (!last || !holds(last, other) || !containsRect(last.rect, other.rect)) own.push(other);
  }
  // A swipe on a list may start on any of its rows.
  return { own: isContainer(view) ? [] : own.map((inner) => inner.rect), others };
}

/** The centre if it is free, else the middle of the roomiest free area. */
function freePoint(rect: Rect, obstacles: readonly Rect[], room = 1): Point | undefined {
  const center = centerOf(rect);
  if (!obstacles.some((obstacle) => containsPoint(obstacle, center))) return center;
  const thickness = (area: Rect): number => Math.min(widthOf(area), heightOf(area));
  const [best] = freeAreas(rect, obstacles).sort(
    (a, b) => thickness(b) - thickness(a) || areaOf(b) - areaOf(a),
  );
  return best && thickness(best) >= Math.min(room, thickness(rect)) ? centerOf(best) : undefined;
}
