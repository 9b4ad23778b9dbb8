import {
  intersect,
  rectOf,
  sizeOf,
  ThumbwrightError,
  type Point,
  type Rect,
} from '@thumbwright/core';
import { pointAtShare } from '@thumbwright/display';
import type { ResolvedPoint } from '../perception.ts';
import type { DisplayState } from '../read/display-state.ts';

/** The direction in which the finger travels. */
export type Direction = 'up' | 'down' | 'left' | 'right';

export interface Line {
  from: Point;
  to: Point;
}

export const HEADINGS: Record<Direction, Point> = {
  up: { x: 0, y: -1 },
  down: { x: 0, y: 1 },
  left: { x: -1, y: 0 },
  right: { x: 1, y: 0 },
};

/** The middle of an area, well clear of the edges where system gestures start. */
export function lineAcross(area: Rect, direction: Direction, share = 0.6): Line {
  const { x, y } = HEADINGS[direction];
  return {
    from: pointAtShare(area, { x: 0.5 - (share / 2) * x, y: 0.5 - (share / 2) * y }),
    to: pointAtShare(area, { x: 0.5 + (share / 2) * x, y: 0.5 + (share / 2) * y }),
  };
}

/** The part of an area above the keyboard, since a swipe over the keys would type a word. */
export function clearOfKeyboard(area: Rect, { display, window }: DisplayState): Rect | undefined {
  const keyboard = window.covers.find(
    ({ kind, bounds }) => kind === 'keyboard' && intersect(bounds, area),
  );
  return intersect(area, { ...rectOf(display), bottom: keyboard?.bounds.top ?? display.height });
}

/** A line across an element that is large enough, or else from the point for half the display. */
export function lineFrom(resolved: ResolvedPoint, direction: Direction, exact: boolean): Line {
  const { element, snapshot, point, display } = resolved;
  const { x, y } = HEADINGS[direction];
  const along = (area: Rect): number => (x === 0 ? sizeOf(area).height : sizeOf(area).width);
  const whole = rectOf(display);
  const area =
    !exact && element && snapshot
      ? clearOfKeyboard(element.swipeArea ?? element.bounds, snapshot)
      : undefined;
  if (area && (element?.scrollable || along(area) > along(whole) / 2))
    return lineAcross(area, direction);

  const reach = along(whole) / 2;
  const clamp = (value: number, limit: number): number =>
    Math.round(Math.min(Math.max(value, 0), limit - 1));
  const to = {
    x: clamp(point.x + x * reach, display.width),
    y: clamp(point.y + y * reach, display.height),
  };
  if (Math.hypot(to.x - point.x, to.y - point.y) >= display.density / 8) return { from: point, to };
  const cause = `there is no room to swipe ${direction} from there, and it would count as a tap`;
  throw new ThumbwrightError('OFF_SCREEN', cause, 'Start further from the edge.');
}
