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

/** A window as accessibility lists it. It leaves out those that take no touches. */
export interface AgentWindow {
  display: number;
  kind: UiWindow['kind'];
  layer: number;
  /** It has the input focus, which one display has at a time. */
  focused: boolean;
  app: string;
  bounds: Rect;
  /** Where it takes touches. */
  region: Rect[];
}

/** The activity on top of a task. The frontmost task comes first. */
export interface Task {
  display: number;
  app: string;
  activity: string;
  bounds: Rect;
}

export interface Facts {
  windows: AgentWindow[];
  tasks: Task[];
  locked: boolean;
}

// An activity's own window may leave out the bars and a cutout.
const SPANS = 0.85;
const BAR_DP = 80;

/** The window that has the keys, or on another display the one that would get them. */
export function frontWindow(windows: AgentWindow[], display: number): AgentWindow | undefined {
  const own = windows.filter((window) => window.display === display);
  // Accessibility drops what lies under a modal window, so above the lowest there are only popups.
  const apps = own.filter(({ kind }) => kind === 'app').sort((a, b) => a.layer - b.layer);
  return own.find(({ focused }) => focused) ?? apps[0];
}

export function stateOf(display: Display, { windows, tasks, locked }: Facts): WindowState {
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
    dialog: front !== undefined && !isPane && floats(front.bounds, frame, keyboard?.bounds),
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

/** A dialog and its dropdown lie side by side too, but do not share out the display. */
function findPanes(windows: AgentWindow[], display: Display): Rect[] | undefined {
  const apps = windows.filter(({ kind }) => kind === 'app').sort((a, b) => a.layer - b.layer);
  const panes = panesOf(apps.map(({ bounds }) => bounds));
  const area = (panes ?? []).reduce((sum, pane) => sum + areaOf(pane), 0);
  return area >= SPANS * areaOf(rectOf(display)) ? panes : undefined;
}

function shorten({ app: owner, activity }: Task, app: string | undefined): string {
  return owner === app && activity.startsWith(`${app}.`) ? activity.slice(app.length) : activity;
}

/** Accessibility does not give a window's layout type, so a dialog is told by its shape. */
function floats(window: Rect, task: Rect, keyboard: Rect | undefined): boolean {
  const free = { ...task, bottom: Math.min(task.bottom, keyboard?.top ?? Infinity) };
  const short = sizeOf(window).height < SPANS * sizeOf(free).height;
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
  const lying = width >= SPANS * display.width && height <= thickest;
  const upright = height >= SPANS * display.height && width <= thickest;
  return (
    kind === 'system' &&
    ((lying && (bounds.top <= 0 || bounds.bottom >= display.height)) ||
      (upright && (bounds.left <= 0 || bounds.right >= display.width)))
  );
}
