// What an export has to know of a swipe, to tell which of Maestro's swipes would do the same.
import {
  areaOf,
  centerOf,
  containsPoint,
  rectOf,
  type Element,
  type PlainSelector,
  type Point,
  type SwipeRecord,
} from '@thumbwright/core';
import { scrollAxisOf, type ElementTree } from '@thumbwright/ui-tree';
import type { Snapshot } from '../read/snapshot.ts';
import { isNative, matchesOf } from './flow-locator.ts';
import { shareIn } from './replay-locator.ts';

/** `earlier` is the record of the same call's last swipe. What is kept holds for both. */
export function swipeRecordOf(
  { from, to }: { from: Point; to: Point },
  snapshot: Snapshot,
  earlier?: SwipeRecord,
): SwipeRecord {
  const { display, elements, tree, window } = snapshot;
  const whole = rectOf(display);
  const middle = centerOf(whole);
  const axis = Math.abs(to.x - from.x) > Math.abs(to.y - from.y) ? 'x' : 'y';
  const listAt = (point: Point): Element | undefined =>
    elements
      .filter((each) => each.scrollable && containsPoint(each.bounds, point))
      .filter((each) => ((tree && scrollAxisOf(tree, each)) ?? axis) === axis)
      .sort((a, b) => areaOf(a.bounds) - areaOf(b.bounds))[0];
  const swiped = listAt(from);
  // Another run scrolls by other distances, so anything in line with the middle may come under it.
  const takesSwipe = ({ role, bounds }: Element): boolean =>
    role === (axis === 'y' ? 'picker' : 'slider') &&
    containsPoint(bounds, { ...middle, [axis]: centerOf(bounds)[axis] });
  const isClear = !elements.some(takesSwipe);
  const fromMiddle =
    isClear &&
    listAt(middle) === swiped &&
    !window.covers.some(({ bounds }) => containsPoint(bounds, middle));
  const list = isClear && tree && swiped ? selectorOf(swiped, tree) : undefined;
  return {
    from: shareIn(whole, from),
    to: shareIn(whole, to),
    native: isNative(snapshot) || undefined,
    list: !earlier || earlier.list?.id === list?.id ? list : undefined,
    fromMiddle: (fromMiddle && (!earlier || earlier.fromMiddle)) || undefined,
  };
}

function selectorOf({ id, ref }: Element, tree: ElementTree): PlainSelector | undefined {
  const selector = { id: id.replace(/^.*\//, '') };
  const [only, other] = id ? matchesOf(tree, selector) : [];
  return only?.ref === ref && !other ? selector : undefined;
}
