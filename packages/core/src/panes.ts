import { areaOf, intersect, type Rect } from './geometry.ts';

/**
 * The app windows that lie side by side: split screen, freeform windows, or an app's own two panes.
 * Of two stacked windows, only the first counts. Undefined when just one is left.
 */
export function panesOf(windows: readonly Rect[]): Rect[] | undefined {
  const isStacked = (a: Rect, b: Rect): boolean => {
    const shared = intersect(a, b);
    return shared !== undefined && areaOf(shared) > 0.9 * Math.min(areaOf(a), areaOf(b));
  };
  const panes = windows.filter(
    (window, at) =>
      areaOf(window) > 0 && !windows.slice(0, at).some((top) => isStacked(top, window)),
  );
  return panes.length > 1 ? panes : undefined;
}
