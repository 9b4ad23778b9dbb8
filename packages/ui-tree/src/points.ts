import {
  areaOf,
  centerOf,
  containsPoint,
  type Element,
  type Point,
  type Rect,
} from '@thumbwright/core';
import { freeAreas, heightOf, shareIn, widthOf } from './rects.ts';
import { behindDrawers, overlapFinder, stackingOf, type Stacking } from './stacking.ts';
import { holds, isContainer, type View } from './views.ts';

export interface Aim extends Pick<Element, 'point' | 'coveredBy'> {
  /** Its own children take every touch, so the point reaches one of them. */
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
    const covers = layer.covers.map((cover) => cover.bounds);
    const uncovered = freePoint(rect, covers);
    if (!uncovered) {
      const most = layer.covers.toSorted(
        (a, b) => shareIn(rect, b.bounds) - shareIn(rect, a.bounds),
      );
      return { coveredBy: most[0]?.kind };
    }
    if (behindDrawer.has(view)) return { coveredBy: 'element' };

    const own: Rect[] = [];
    const others: Record<Stacking, Rect[]> = {
      above: [],
      likely_above: [],
      likely_below: [],
      below: [],
    };
    for (const other of overlapping(view)) {
      if (!holds(view, other)) others[stackingOf(other, view)].push(other.rect);
      else if (!isContainer(view)) own.push(other.rect);
    }
    // A clear button is often laid over the text that names it. Only a whole page hides a text.
    const hiding = others.above.filter((above) => control || areaOf(above) > areaOf(screen) / 2);
    const sure = [...covers, ...hiding];
    const reachable = freePoint(rect, sure);
    if (!reachable) return { coveredBy: 'element' };

    const likely = [...sure, ...own, ...others.above, ...others.likely_above];
    const clear = freePoint(rect, [...likely, ...others.likely_below], ROOM);
    if (clear || !control) return { point: clear ?? reachable };
    const point = freePoint(rect, likely) ?? freePoint(rect, [...sure, ...own]);
    return point ? { point } : { point: reachable, filled: true };
  };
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
