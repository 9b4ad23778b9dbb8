// Chooses the list that a swipe is for, and a place on it where the finger moves nothing else.
import {
  areaOf,
  containsPoint,
  containsRect,
  intersect,
  isSettable,
  rectOf,
  sizeOf,
  ThumbwrightError,
  widen,
  type Element,
  type Point,
  type Rect,
} from '@thumbwright/core';
import { draggableAreas, scrollAxisOf, type ElementTree } from '@thumbwright/ui-tree';
import type { DisplayState } from '../read/display-state.ts';
import { describeElement } from './describe.ts';
import { clearOfKeyboard, HEADINGS, lineAcross, type Direction, type Line } from './swipe-line.ts';

/** A screen whose tree may not have been read. */
type Scene = DisplayState & { elements?: readonly Element[]; tree?: ElementTree };

/** A list, and the part of it that nothing covers. */
export interface ScrollArea {
  element?: Element;
  area: Rect;
}

/** The places across an area that are tried, from the middle to the margins. */
const LANES = [0.5, 0.35, 0.65, 0.2, 0.8, 0.1, 0.9, 0.02, 0.98];
/** The places along it where the finger may come down. The swipe ends at 0.2. */
const STARTS = [0.8, 0.7, 0.9, 0.6, 0.5, 0.4];
/** Compose widens a control's touch area beyond what it draws. */
const CLEARANCE_DP = 4;
/** A view stays pressed until the finger is 8 dp outside it. */
const RELEASE_DP = 24;
/** A list takes a touch from its row once the finger has gone 8 dp along it. */
const DRIFT_DP = 16;
/** ViewPager takes a swipe for a sideways one while it is flatter than 0.5. */
const MAX_SLANT = 0.45;

/** The lists that a swipe in that direction could move, the one in front first. */
export function listsOn(scene: Scene, direction: Direction): Required<ScrollArea>[] {
  const { display, tree, elements = [] } = scene;
  const axis = HEADINGS[direction].y === 0 ? 'x' : 'y';
  const isTall = (area: Rect): boolean => sizeOf(area).height > display.height / 8;
  const all = elements
    .filter(({ scrollable, point }) => scrollable && point)
    .flatMap((element) => {
      const area = clearOfKeyboard(element.swipeArea ?? element.bounds, scene);
      // A vertical swipe skips low lists, such as a strip of chips.
      return area && (axis === 'x' || isTall(area)) ? { element, area } : [];
    })
    .sort((a, b) => areaOf(b.area) - areaOf(a.area));
  const runsAcross = ({ element }: Required<ScrollArea>): boolean =>
    ((tree && scrollAxisOf(tree, element)) ?? axis) !== axis;
  const along = all.filter((list) => !runsAcross(list));
  const lists = along.length > 0 ? along : all.slice(0, 1);
  const [largest] = lists;
  if (!largest) return [];
  const front =
    // A sheet's list lies on the part of a larger one that is covered.
    lists.find(
      ({ area }) =>
        isTall(area) && intersect(area, largest.element.bounds) && !intersect(area, largest.area),
    ) ??
    // Under a collapsing toolbar, the outer list moves only the toolbar, and the inner one moves both.
    lists.findLast(
      ({ area }) =>
        containsRect(largest.area, area) &&
        area.bottom === largest.area.bottom &&
        areaOf(area) > 0.4 * areaOf(largest.area),
    ) ??
    largest;
  return [front, ...lists.filter((list) => list !== front)];
}

/** The list in front, or else the window in front. */
export function mainArea(scene: Scene, direction: Direction): ScrollArea {
  const { display, window } = scene;
  const front = (window.dialog && window.bounds) || rectOf(display);
  return listsOn(scene, direction)[0] ?? { area: clearOfKeyboard(front, scene) ?? front };
}

/**
 * A line across an area. The view under the finger's first touch gets the whole swipe, so the line
 * starts clear of pickers and sliders, and if it can, of the smaller lists inside.
 */
export function laneAcross(
  scene: Scene,
  { area }: ScrollArea,
  direction: Direction,
  preferred = lineAcross(area, direction),
): Line {
  const margin = (CLEARANCE_DP * scene.display.density) / 160;
  const draggable = (scene.tree ? draggableAreas(scene.tree) : []).map((rect) =>
    widen(rect, margin),
  );
  const inner = listsOn(scene, direction)
    .map(({ element }) => element.bounds)
    .filter((bounds) => areaOf(bounds) < areaOf(area) && containsRect(area, bounds));
  const { x, y } = HEADINGS[direction];
  const { width, height } = sizeOf(area);
  const at = (along: number, across: number): Point => {
    const share = x + y < 0 ? along : 1 - along;
    return {
      x: Math.round(area.left + (width - 1) * (x === 0 ? across : share)),
      y: Math.round(area.top + (height - 1) * (x === 0 ? share : across)),
    };
  };
  const linesIn = (lanes: number[]): Line[] =>
    STARTS.flatMap((start) =>
      lanes.map((lane) => ({ from: at(start, lane), to: at(Math.max(0.2, start - 0.6), lane) })),
    );
  // The margins come last, since the system's back gesture starts there.
  const lines = [preferred, ...linesIn(LANES.slice(0, -2)), ...linesIn(LANES.slice(-2))];
  for (const avoided of [[...draggable, ...inner], draggable]) {
    const line = lines.find(({ from }) => !avoided.some((rect) => containsPoint(rect, from)));
    if (line) return withoutClick(scene, line, direction);
  }
  const cause =
    'every place to start a swipe is on a picker, a slider or a switch, which it would change';
  throw new ThumbwrightError(
    'COVERED',
    cause,
    'Give from to swipe there all the same, or set it with type_text.',
  );
}

/**
 * A row as wide as the display cannot be left sideways, so the line drifts up or down: far enough for
 * the list around the row to take the touch, or else out of `held`. It stays flat enough to swipe a row away.
 */
function slanted(line: Line, held: Rect | undefined, display: Scene['display']): Line {
  const { from, to } = line;
  const drift = Math.round((DRIFT_DP * display.density) / 160);
  const [y] = (held ? [held.top, held.bottom] : [from.y + drift, from.y - drift])
    .filter((each) => each >= 0 && each < display.height)
    .filter((each) => Math.abs(each - from.y) <= MAX_SLANT * Math.abs(to.x - from.x))
    .sort((a, b) => Math.abs(a - from.y) - Math.abs(b - from.y));
  return y === undefined ? line : { from, to: { x: to.x, y } };
}

/**
 * Unless a list takes a swipe over, one that ends on the control where it began is a click. Such a
 * line is drawn on past the control's edge, where the display has room. See View.onTouchEvent:
 * https://android.googlesource.com/platform/frameworks/base/+/android-15.0.0_r36/core/java/android/view/View.java#18075
 */
export function withoutClick(scene: Scene, line: Line, direction: Direction): Line {
  const { display, tree, elements = [] } = scene;
  const { x, y } = HEADINGS[direction];
  const axis = y === 0 ? 'x' : 'y';
  const under = elements.filter(({ bounds, point }) => point && containsPoint(bounds, line.from));
  const takesOver = (element: Element): boolean =>
    isSettable(element) ||
    (element.scrollable && ((tree && scrollAxisOf(tree, element)) ?? axis) === axis);
  const [pressed] = under
    .filter(({ tappable }) => tappable)
    .sort((a, b) => areaOf(a.bounds) - areaOf(b.bounds));
  if (!pressed || under.some(takesOver)) return line;
  const held = widen(pressed.bounds, Math.round((RELEASE_DP * display.density) / 160));
  if (!containsPoint(held, line.to)) return line;
  const to = {
    x: x === 0 ? line.to.x : x < 0 ? held.left : held.right,
    y: y === 0 ? line.to.y : y < 0 ? held.top : held.bottom,
  };
  if (containsPoint(rectOf(display), to)) return { from: line.from, to };
  if (pressed.role === 'group') return line;
  if (y === 0) {
    const isInList = under.some(({ scrollable }) => scrollable);
    return slanted(line, isInList ? undefined : held, display);
  }
  const edge = { x: to.x, y: y < 0 ? 0 : display.height - 1 };
  if (!containsPoint(widen(held, -Math.round((RELEASE_DP * display.density) / 240)), edge))
    return { from: line.from, to: edge };
  if (sizeOf(pressed.bounds).height > display.height / 2) return line;
  const cause = `a swipe ${direction} from there cannot leave ${describeElement(pressed)}, and would count as a tap`;
  throw new ThumbwrightError(
    'OFF_SCREEN',
    cause,
    'Swipe along the list, or start further from the edge.',
  );
}
