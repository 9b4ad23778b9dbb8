import type { Faults } from '../faults.ts';
import { layOut } from '../ui/layout.ts';
import { heightOf, rect, widthOf, type Rect } from '../ui/rect.ts';
import type { View } from '../ui/view.ts';
import { COLORS, column, patch, row, text } from '../ui/widgets.ts';
import type { Display } from './display.ts';
import { KEYBOARD_APP, SYSTEM_UI, type Window, type WindowType } from './window.ts';

/** A clock that moved would change frames that a test expects to be equal. */
const CLOCK = '12:00';

export interface Areas {
  status?: Rect;
  navigation?: Rect;
  /** The display without the navigation bar. */
  usable: Rect;
  /** The display without either bar. */
  content: Rect;
}

export function areasOf(display: Display, hasBars: boolean): Areas {
  const { bounds, scale } = display;
  if (!hasBars) return { usable: bounds, content: bounds };
  const { width, height } = display.size;
  const thickness = Math.round(48 * scale);
  let navigation = rect(0, height - thickness, width, thickness);
  let usable = { ...bounds, bottom: navigation.top };
  // On a phone held sideways, the buttons stay at the edge that was the bottom.
  if (width > height && display.rotation === 1) {
    navigation = rect(width - thickness, 0, thickness, height);
    usable = { ...bounds, right: navigation.left };
  } else if (width > height && display.rotation === 3) {
    navigation = rect(0, 0, thickness, height);
    usable = { ...bounds, left: navigation.right };
  }
  const status = rect(0, 0, width, 24 * scale);
  return { status, navigation, usable, content: { ...usable, top: status.bottom } };
}

function systemWindow(
  display: Display,
  title: string,
  type: WindowType,
  frame: Rect,
  view: View,
): Window {
  const root = layOut(view, frame, display.scale);
  return { title, type, owner: SYSTEM_UI, frame, visible: true, focusable: false, root };
}

export function statusBar(display: Display, frame: Rect): Window {
  const battery: View = {
    className: 'android.widget.ImageView',
    id: 'battery',
    description: 'Battery 100 percent.',
    width: 20,
    height: 12,
    art: () => [patch(COLORS.ink, [0, 1, 17, 10], 2), patch(COLORS.ink, [17, 4, 2, 4])],
  };
  const view = row([text(CLOCK, { id: 'clock', textSize: 13 }), battery], {
    id: 'status_bar',
    padding: 16,
    background: COLORS.tint,
  });
  return systemWindow(display, 'StatusBar', 'STATUS_BAR', frame, view);
}

export function navigationBar(
  display: Display,
  frame: Rect,
  pressKey: (key: string, display: Display) => void,
): Window {
  const upright = heightOf(frame) > widthOf(frame);
  const button = (id: string, description: string, drawnText: string, key: string): View => ({
    className: 'android.widget.ImageView',
    id,
    description,
    drawnText,
    align: 'centre',
    color: COLORS.faint,
    height: heightOf(frame) / display.scale / (upright ? 3 : 1),
    onClick: () => pressKey(key, display),
  });
  const buttons = [
    button('back', 'Back', '◀', 'BACK'),
    button('home', 'Home', '●', 'HOME'),
    button('recent_apps', 'Overview', '■', 'APP_SWITCH'),
  ];
  const view = (upright ? column : row)(buttons, { background: COLORS.tint });
  return systemWindow(display, 'NavigationBar0', 'NAVIGATION_BAR', frame, view);
}

export function lockScreen(display: Display, faults: Faults): Window {
  const style = { align: 'centre', color: COLORS.white } as const;
  const view = column(
    [text(CLOCK, { ...style, textSize: 64, marginTop: 120 }), text('Swipe up to unlock', style)],
    { id: 'keyguard', gap: 24, background: 0x1c2a4a },
  );
  return {
    ...systemWindow(display, 'NotificationShade', 'NOTIFICATION_SHADE', display.bounds, view),
    visible: faults.locked,
    focusable: faults.locked,
    onSwipeUp: () => (faults.locked = false),
  };
}

/** SystemUI's preview of a new clip, in the corner above the keyboard or the navigation bar. */
export function clipboardPreview(display: Display, above: Rect, clip: string): Window {
  const [side, margin] = [96 * display.scale, 8 * display.scale];
  const frame = rect(above.left + margin, above.bottom - margin - side, side, side);
  const words = text(clip, { id: 'text_preview', height: 'rest', textSize: 12 });
  const look = { padding: 8, radius: 12, background: COLORS.tint };
  const view = column([words], { id: 'clipboard_preview', ...look });
  return systemWindow(display, 'ClipboardOverlay', 'SCREENSHOT', frame, view);
}

/** The on-screen keyboard, whose keys take touches and type nothing. */
export function keyboard(display: Display, content: Rect, visible: boolean): Window {
  const height = Math.min(280, (0.5 * heightOf(content)) / display.scale);
  const key = (label: string): View => ({
    className: 'android.widget.FrameLayout',
    description: label,
    drawnText: label,
    align: 'centre',
    height: (height - 36) / 4,
    radius: 6,
    background: COLORS.white,
    onClick: () => undefined,
  });
  const letters = ['qwertyuiop', 'asdfghjkl', 'zxcvbnm'].map((keys) => keys.split(''));
  const rows = [...letters, ['Space']].map((labels) => row(labels.map(key), { gap: 5 }));
  const view = column(rows, { id: 'keyboard_view', padding: 6, gap: 8, background: 0xd5dae5 });
  const frame = { ...content, top: Math.round(content.bottom - height * display.scale) };
  const window = systemWindow(display, 'InputMethod', 'INPUT_METHOD', frame, view);
  return { ...window, owner: KEYBOARD_APP, visible };
}
