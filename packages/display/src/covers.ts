import {
  areaOf,
  centerOf,
  containsPoint,
  intersect,
  type Cover,
  type Rect,
} from '@thumbwright/core';
import type { Inset } from './window-displays.ts';
import type { ListedWindow } from './window-list.ts';

const KINDS: Record<string, Cover['kind']> = {
  INPUT_METHOD: 'keyboard',
  STATUS_BAR: 'bar',
  NAVIGATION_BAR: 'bar',
  NAVIGATION_BAR_PANEL: 'bar',
};

// A window that leaves out only the bars still counts as filling the display.
const FULL_DISPLAY_SHARE = 0.8;

/** The windows of one display, topmost first, and what else is known of it. */
export interface WindowStack {
  windows: readonly ListedWindow[];
  focus?: ListedWindow;
  bounds?: Rect;
  insets: readonly Inset[];
}

export function findCovers(stack: WindowStack): Cover[] {
  const { windows, focus, bounds } = stack;
  if (windows.length === 0) return coversFromInsets(stack.insets);
  const above = focus ? windows.slice(0, windows.indexOf(focus)) : windows;
  return above.flatMap((window) => {
    const kind = KINDS[window.type] ?? 'window';
    return touchableArea(window, stack)
      .flatMap((rect) => intersect(rect, bounds ?? rect) ?? [])
      .filter((rect) => kind !== 'window' || intersect(rect, focus?.frame ?? rect))
      .map((rect) => ({ kind, bounds: rect }));
  });
}

/** A keyboard with no area, as beside a hardware keyboard, does not count. */
export function showsKeyboard({ windows, insets }: WindowStack): boolean {
  const keyboards = windows.filter(({ type }) => type === 'INPUT_METHOD');
  if (keyboards.length === 0) {
    return coversFromInsets(insets).some(({ kind }) => kind === 'keyboard');
  }
  return keyboards.some((window) => isShown(window, insets) && window.region?.length !== 0);
}

/**
 * Hidden bars keep their surface, and on some builds only their inset says that they are gone. See
 * InsetsSourceProvider.updateVisibility:
 * https://android.googlesource.com/platform/frameworks/base/+/android-15.0.0_r36/services/core/java/com/android/server/wm/InsetsSourceProvider.java#668
 */
function isShown(window: ListedWindow, insets: readonly Inset[]): boolean {
  const own = insets.filter(({ type }) => type === window.type);
  return window.visible && (own.length === 0 || own.some(({ visible }) => visible));
}

function touchableArea(window: ListedWindow, stack: WindowStack): Rect[] {
  if (!window.touchable || !isShown(window, stack.insets)) return [];
  // With gesture navigation the bar's region is empty, and taps pass through it. See
  // NavigationBar's mOnComputeInternalInsetsListener:
  // https://android.googlesource.com/platform/frameworks/base/+/android-15.0.0_r36/packages/SystemUI/src/com/android/systemui/navigationbar/views/NavigationBar.java#646
  if (window.region) return isCollapsedShade(window, stack.windows) ? [] : window.region;
  const { frame } = window;
  if (!frame) return [];
  const whole = stack.bounds ?? stack.focus?.frame ?? frame;
  const shared = intersect(frame, whole);
  if (shared && areaOf(shared) < FULL_DISPLAY_SHARE * areaOf(whole)) return [frame];
  // The frame of a full-display window does not say where it takes touches, but its inset may.
  return stack.insets.filter(({ type }) => type === window.type).map((inset) => inset.frame);
}

/**
 * A collapsed notification shade takes touches in the status bar's strip, and a heads-up
 * notification reaches further down. See ShadeTouchableRegionManager.calculateTouchableRegion:
 * https://android.googlesource.com/platform/frameworks/base/+/android-15.0.0_r36/packages/SystemUI/src/com/android/systemui/statusbar/phone/ShadeTouchableRegionManager.java#214
 */
function isCollapsedShade(window: ListedWindow, windows: readonly ListedWindow[]): boolean {
  if (window.type !== 'NOTIFICATION_SHADE') return false;
  const bar = windows.find(({ type }) => type === 'STATUS_BAR')?.frame;
  const strip = window.region?.[0];
  if (!bar || !strip) return false;
  return strip.left <= bar.left && strip.right >= bar.right && strip.bottom <= bar.bottom;
}

function coversFromInsets(insets: readonly Inset[]): Cover[] {
  const tappable = insets.filter(({ type }) => type === 'TAPPABLE');
  return insets.flatMap(({ type, frame, visible }) => {
    const kind = KINDS[type];
    if (!kind || !visible || areaOf(frame) === 0) return [];
    const passesTaps =
      type === 'NAVIGATION_BAR' &&
      tappable.length > 0 &&
      !tappable.some((part) => containsPoint(part.frame, centerOf(frame)));
    return passesTaps ? [] : [{ kind, bounds: frame }];
  });
}
