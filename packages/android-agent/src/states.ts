import {
  areaOf,
  intersect,
  panesOf,
  rectOf,
  sizeOf,
  type Cover,
  type Display,
  type Rect,
  type UiWindow,
  type WindowState,
} from '@thumbwright/core';

/** A window as accessibility lists it. One that takes neither touches nor focus is left out. */
export interface AgentWindow extends Pick<UiWindow, 'kind' | 'layer' | 'bounds'> {
  /** It stays the same for as long as the window exists. */
  id: number;
  display: number;
  /** Whether the window has the input focus, which one display has at a time. */
  focused: boolean;
  app: string;
  /** The area in which the window takes touches. */
  region: Rect[];
}

/** The activity on top of a task. The frontmost task comes first. */
export interface Task {
  id: number;
  /** How many activities the task holds. */
  depth: number;
  display: number;
  app: string;
  activity: string;
  bounds: Rect;
}

// An activity's own window may leave out the bars and a cutout.
const FULL_SPAN_SHARE = 0.85;
// A cursor's handle is an app's window too, and may lie just outside the activity's.
const LEAST_PANE_SHARE = 0.02;
const BAR_DP = 80;

/** The window with the input focus or, on another display, the one that would get it. */
export function frontWindow(windows: AgentWindow[], display: number): AgentWindow | undefined {
  const own = windows.filter((window) => window.display === display);
  // Accessibility drops what lies under a modal window, so above the lowest there are only popups.
  // AccessibilityWindowManager.createWindowInfoListLocked: https://cs.android.com/android/platform/superproject/+/android-15.0.0_r36:frameworks/base/services/accessibility/java/com/android/server/accessibility/AccessibilityWindowManager.java;l=549
  const apps = own.filter(({ kind }) => kind === 'app').sort((a, b) => a.layer - b.layer);
  return own.find(({ focused }) => focused) ?? apps[0];
}

export function stateOf(
  display: Display,
  { windows, tasks, locked }: { windows: AgentWindow[]; tasks: Task[]; locked: boolean },
): WindowState {
  const own = windows.filter((window) => window.display === display.id);
  const front = frontWindow(own, display.id);
  const ownTasks = tasks.filter((task) => task.display === display.id);
  const task = ownTasks.find(({ app }) => app === front?.app) ?? ownTasks[0];
  const app = front?.app || task?.app;
  const keyboard = own.find(({ kind, region }) => kind === 'keyboard' && region.some(areaOf));
  const frame = task && areaOf(task.bounds) > 0 ? task.bounds : rectOf(display);
  const focus = windows.find(({ focused }) => focused) ?? tasks[0];
  const panes = findPanes(own, display);
  const isPane = panes?.some((pane) => pane === front?.bounds);
  return {
    display: display.id,
    app,
    activity: task && shorten(task, app),
    focused: display.id === (focus?.display ?? 0),
    dialog: front !== undefined && !isPane && isDialogShaped(front.bounds, frame, keyboard?.bounds),
    bounds: front?.bounds,
    keyboard: keyboard !== undefined,
    secure: false,
    locked: locked && display.id === 0,
    covers: own
      .filter(({ layer }) => layer > (front?.layer ?? -Infinity))
      .sort((a, b) => b.layer - a.layer)
      .flatMap((window) => coversOf(window, front, display)),
    ...(panes && { panes }),
  };
}

/** Finds split-screen panes. Unlike a dialog beside its dropdown, they fill the display. */
function findPanes(windows: AgentWindow[], display: Display): Rect[] | undefined {
  const least = LEAST_PANE_SHARE * areaOf(rectOf(display));
  const apps = windows
    .filter(({ kind, bounds }) => kind === 'app' && areaOf(bounds) >= least)
    .sort((a, b) => a.layer - b.layer);
  const panes = panesOf(apps.map(({ bounds }) => bounds));
  const area = (panes ?? []).reduce((sum, pane) => sum + areaOf(pane), 0);
  return area >= FULL_SPAN_SHARE * areaOf(rectOf(display)) ? panes : undefined;
}

function shorten({ app: owner, activity }: Task, app: string | undefined): string {
  return owner === app && activity.startsWith(`${app}.`) ? activity.slice(app.length) : activity;
}

/** Accessibility does not give a window's layout type, so a dialog is told by its shape. */
function isDialogShaped(window: Rect, task: Rect, keyboard: Rect | undefined): boolean {
  const free = { ...task, bottom: Math.min(task.bottom, keyboard?.top ?? Infinity) };
  const short = sizeOf(window).height < FULL_SPAN_SHARE * sizeOf(free).height;
  const inset =
    window.left > task.left &&
    window.right < task.right &&
    window.top > task.top &&
    window.bottom < task.bottom;
  return short || inset;
}

function coversOf(window: AgentWindow, front: AgentWindow | undefined, display: Display): Cover[] {
  const kind = window.kind === 'keyboard' ? 'keyboard' : isBar(window, display) ? 'bar' : 'window';
  return window.region
    .flatMap((rect) => intersect(rect, rectOf(display)) ?? [])
    .filter((rect) => kind !== 'window' || intersect(rect, front?.bounds ?? rect))
    .map((bounds) => ({ kind, bounds }));
}

/** A thin system window along a whole edge. */
function isBar({ kind, bounds }: AgentWindow, display: Display): boolean {
  const { width, height } = sizeOf(bounds);
  const thickest = (BAR_DP * display.density) / 160;
  const lying = width >= FULL_SPAN_SHARE * display.width && height <= thickest;
  const upright = height >= FULL_SPAN_SHARE * display.height && width <= thickest;
  return (
    kind === 'system' &&
    ((lying && (bounds.top <= 0 || bounds.bottom >= display.height)) ||
      (upright && (bounds.left <= 0 || bounds.right >= display.width)))
  );
}
