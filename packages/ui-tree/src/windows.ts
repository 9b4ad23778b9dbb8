import { rectOf, type Cover, type Rect, type Size, type UiWindow } from '@thumbwright/core';
import { heightOf, shareIn, widthOf } from './rects.ts';

/** A window whose elements are listed. */
export interface Layer {
  window: UiWindow;
  /** What lies over the window. */
  covers: Cover[];
}

// The thickest bar, as a share of the display's longer side. A car's bars come close to this; a
// heads-up notification is over it.
const MAX_BAR_THICKNESS = 0.1;

/** A dump does not give the display's size, but the display reaches at least as far as its windows. */
export function screenOf(windows: readonly UiWindow[], size: Size | undefined): Rect {
  return rectOf(
    size ?? {
      width: Math.max(0, ...windows.map(({ bounds }) => bounds.right)),
      height: Math.max(0, ...windows.map(({ bounds }) => bounds.bottom)),
    },
  );
}

/** Picks the windows to list, lowest first. `covers` lie over the focused one. */
export function layersOf(
  windows: readonly UiWindow[],
  screen: Rect,
  covers: readonly Cover[],
): Layer[] {
  const kindOf = (window: UiWindow): Cover['kind'] =>
    window.kind === 'keyboard' ? 'keyboard' : isBar(window, screen) ? 'bar' : 'window';
  const listed = windows.filter((window) => kindOf(window) === 'window');
  const focused = listed.find((window) => window.focused);
  const solid = windows.filter((window) => !isTouchThrough(window, screen));

  return listed
    .filter((window) => !focused || !isBehind(window, focused))
    .sort((a, b) => a.layer - b.layer)
    .map((window) => ({
      window,
      covers: [
        ...(focused && window.layer > focused.layer ? [] : covers),
        ...solid
          .filter((other) => other.layer > window.layer)
          .map((other) => ({ kind: kindOf(other), bounds: other.bounds })),
      ],
    }));
}

/** Windows side by side, as in split screen, can both be used. */
function isBehind(window: UiWindow, focused: UiWindow): boolean {
  // Panes share their divider, and a few pixels of shadow.
  const { bounds } = focused;
  const overlaps = Math.max(shareIn(window.bounds, bounds), shareIn(bounds, window.bounds)) > 0.1;
  return window.kind === 'app' && window.layer < focused.layer && overlaps;
}

/**
 * Status and navigation bars have no type of their own, and their titles are translated. See the
 * TYPE_ constants of AccessibilityWindowInfo:
 * https://android.googlesource.com/platform/frameworks/base/+/android-15.0.0_r36/core/java/android/view/accessibility/AccessibilityWindowInfo.java#58
 */
function isBar({ kind, focused, bounds }: UiWindow, screen: Rect): boolean {
  if (kind !== 'system' || focused) return false;
  const limit = MAX_BAR_THICKNESS * Math.max(screen.right, screen.bottom);
  const across = widthOf(bounds) >= 0.9 * screen.right && heightOf(bounds) <= limit;
  const down = heightOf(bounds) >= 0.9 * screen.bottom && widthOf(bounds) <= limit;
  return (
    (across && (bounds.top <= 0 || bounds.bottom >= screen.bottom)) ||
    (down && (bounds.left <= 0 || bounds.right >= screen.right))
  );
}

/** A bare overlay on the whole display, such as a screen dimmer, lets touches through. */
function isTouchThrough({ kind, focused, bounds, roots }: UiWindow, screen: Rect): boolean {
  const bare = roots.every((root) => root.children.length === 0 && !root.clickable);
  return kind === 'system' && !focused && bare && shareIn(screen, bounds) > 0.9;
}
