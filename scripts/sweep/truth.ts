// What really happened on the framework device, worked out from its View objects and pixels.
import type { Element, Rect } from '@thumbwright/core';
import type { Probe, View } from '../framework-device/probe.ts';

/** Accessibility rounds the bounds of a scaled or turned view differently. */
const ROUNDING_PX = 3;

type Named = Pick<Element, 'bounds' | 'id'>;

const descendants = (view: View): View[] => [view, ...view.children.flatMap(descendants)];

/** Compose adds a view for a ripple at the first press, and it draws nothing afterwards. */
export const shownViews = ({ windows }: Probe): View[] =>
  windows
    .flatMap(({ root }) => descendants(root))
    .filter(
      ({ shown, className }) => shown && !className.startsWith('androidx.compose.material.ripple.'),
    );

const holds = (outer: Rect, inner: Rect): boolean =>
  outer.left <= inner.left + ROUNDING_PX &&
  outer.top <= inner.top + ROUNDING_PX &&
  outer.right >= inner.right - ROUNDING_PX &&
  outer.bottom >= inner.bottom - ROUNDING_PX;

export const nameOf = ({ className, id, text }: View): string =>
  [
    className.replace(/.*\./, ''),
    id.replace(/.*\//, '#'),
    text && JSON.stringify(text.slice(0, 40)),
  ]
    .filter(Boolean)
    .join(' ');

/** A text field's cursor has a handle, in a window of its own, that comes and goes with time. */
const isCursorHandle = (root: View): boolean =>
  descendants(root).some(({ className }) => className.endsWith('Editor$InsertionHandleView'));

export const withoutCursor = (probe: Probe): Probe => ({
  ...probe,
  windows: probe.windows.filter(({ root }) => !isCursorHandle(root)),
});

/** Equal for two moments at which the same activity and windows are up. */
export const windowsKey = ({ activityKey, windows }: Probe): string =>
  JSON.stringify([activityKey, windows.map(({ root }) => root.key)]);

function stateOf(view: View): string {
  const { className, text, description, checked, value, selected, enabled, bounds } = view;
  const { focused, alpha, scrollX, scrollY } = view;
  const look = { className, bounds, alpha, scrollX, scrollY };
  return JSON.stringify({ ...look, text, description, checked, value, selected, enabled, focused });
}

/** Equal for two moments at which every view that shows is in the same place and state. */
export const viewsKey = (probe: Probe): string =>
  [windowsKey(probe), ...shownViews(probe).map(stateOf)].join();

/** Names something that differs between two moments. */
export function difference(before: Probe, after: Probe): string {
  if (windowsKey(before) !== windowsKey(after)) return 'the windows';
  const old = new Set(shownViews(before).map(stateOf));
  const changed = shownViews(after).find((view) => !old.has(stateOf(view)));
  if (changed) return stateOf(changed).slice(0, 300);
  return viewsKey(before) === viewsKey(after) ? 'the pixels' : 'the number of views';
}

export const isSame = (a: Probe, b: Probe): boolean =>
  a.picture === b.picture && viewsKey(a) === viewsKey(b);

/**
 * The views that an element stands for: those with its bounds, those inside that have its id, or
 * else the innermost that holds it, as a picker holds its numbers and a text its links.
 */
export function viewsAt({ bounds, id }: Named, probe: Probe): View[] {
  for (const { root } of probe.windows) {
    const holding = descendants(root).filter((view) => view.shown && holds(view.bounds, bounds));
    const exact = descendants(root).filter(
      (view) =>
        view.shown &&
        holds(bounds, view.bounds) &&
        (holding.includes(view) || (id && view.id === id)),
    );
    if (holding.length > 0) return exact.length > 0 ? exact : holding.slice(-1);
  }
  return [];
}

/**
 * Why a touch did not reach the named views, if it did not. A named view that takes no touches, such
 * as a caption, passes them to a view around it, as it would a finger's.
 */
export function wrongTaker(
  touch: Probe['touches'][number],
  element: Named,
  before: Probe,
  isDrag: boolean,
): string | undefined {
  const { bounds } = element;
  const named = viewsAt(element, before);
  const all = before.windows.flatMap(({ root }) => descendants(root));
  const path = touch.path.flatMap((key) => all.find((view) => view.key === key) ?? []);
  const taker = path.at(-1);
  if (!taker) return 'the touch reached another window';
  const wrong = `${nameOf(taker)} took the touch at ${touch.x},${touch.y}`;
  const { x, y } = touch;
  if (x < bounds.left || x >= bounds.right || y < bounds.top || y >= bounds.bottom) return wrong;

  const reached = path.findLastIndex((view) => named.includes(view));
  if (reached < 0) {
    const isAround = descendants(taker).some((view) => named.includes(view));
    return isAround && !named.some((view) => view.clickable && view.enabled) ? undefined : wrong;
  }
  // A drag starts on a row and then passes to its list.
  const inner = isDrag ? [] : path.slice(reached + 1);
  const isRow = inner.length > 0 && path[reached]?.isList;
  return isRow || inner.some((view) => view.clickable) ? wrong : undefined;
}

/** The first picker, slider or box whose value differs between two moments. */
export function changedValue(before: Probe, after: Probe): View | undefined {
  const old = new Map(shownViews(before).map((view) => [view.key, view]));
  const rows = new Set(shownViews(after).flatMap((view) => (view.isList ? descendants(view) : [])));
  // A list gives the views of its rows to other items as it scrolls.
  return shownViews(after).find((view) => {
    const was = old.get(view.key);
    return was && !rows.has(view) && (was.value !== view.value || was.checked !== view.checked);
  });
}
