import {
  centerOf,
  containsPoint,
  intersect,
  rectOf,
  sameRect,
  ThumbwrightError,
  type Display,
  type Rect,
  type ScreenReading,
  type WindowState,
} from '@thumbwright/core';
import { sameGeometry } from '@thumbwright/display';

/** A display and the window in front on it. Reading this takes no dump. */
export interface DisplayState {
  display: Display;
  window: WindowState;
  /** The top activity has yet to show its window, so what is on the display is about to go. */
  arriving?: true;
  /** The text of the toast that is showing. */
  toast?: string;
}

export function statesOf({ displays, states, arriving, toast }: ScreenReading): DisplayState[] {
  const flags = { focused: false, dialog: false, keyboard: false, secure: false, locked: false };
  return displays.map((display) => {
    const window = states.find((each) => each.display === display.id);
    const state = {
      display,
      window: window ?? { display: display.id, ...flags, covers: [] },
      ...(toast && display.id === 0 && { toast }),
    };
    return arriving?.includes(display.id) ? { ...state, arriving: true } : state;
  });
}

export function pickState(states: DisplayState[], id: number): DisplayState {
  const state = states.find(({ display }) => display.id === id);
  if (state) return state;
  const displays = states.map(({ display }) => display);
  throw unknownDisplay(displays, id);
}

export function pickDisplay(displays: Display[], id: number): Display {
  const display = displays.find((each) => each.id === id);
  if (display) return display;
  throw unknownDisplay(displays, id);
}

/** The display that keys go to: the one asked for, or else the one that has the focus. */
export function stateForKeys(states: DisplayState[], id?: number): DisplayState {
  const focused = id === undefined ? states.find(({ window }) => window.focused) : undefined;
  return focused ?? pickState(states, id ?? 0);
}

function unknownDisplay(displays: Display[], id: number): ThumbwrightError {
  const known = displays.map((each) => `${each.id} (${each.width}x${each.height})`).join(', ');
  return new ThumbwrightError('UNKNOWN_DISPLAY', `there is no display ${id}`, `Use ${known}.`);
}

/** Identifies the window in front. Among panes, a change of focus keeps the same key. */
export function windowKey({ window }: DisplayState): string {
  const { app, activity, panes, dialog, locked } = window;
  const front = panes ? panes.map(({ left, top }) => `${left},${top}`).sort() : [app, activity];
  return [...front, dialog, locked].join('|');
}

/** Whether a dialog, a menu or the lock screen lies over the app's own window. */
export const isOverlay = ({ window }: DisplayState): boolean => window.dialog || window.locked;

/** The system bars. Comparisons ignore them, as the clock and icons change by themselves. */
export function barsOf({ window }: DisplayState): Rect[] {
  return window.covers.filter((cover) => cover.kind === 'bar').map((cover) => cover.bounds);
}

/** The part of the display that is not behind a dialog. */
export function frontArea({ display, window }: DisplayState): Rect {
  const whole = rectOf(display);
  return (window.dialog && window.bounds && intersect(window.bounds, whole)) || whole;
}

export function isCovered({ window }: DisplayState, bounds: Rect): boolean {
  return window.covers.some((cover) => containsPoint(cover.bounds, centerOf(bounds)));
}

export function sameState(a: DisplayState, b: DisplayState): boolean {
  const covers = b.window.covers;
  return (
    windowKey(a) === windowKey(b) &&
    a.arriving === b.arriving &&
    sameGeometry(a.display, b.display) &&
    a.window.covers.length === covers.length &&
    a.window.covers.every(({ bounds }, at) => covers[at] && sameRect(bounds, covers[at].bounds))
  );
}
