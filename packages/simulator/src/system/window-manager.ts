import type { Page } from '../apps/app.ts';
import type { Faults } from '../faults.ts';
import type { Display } from './display.ts';
import type { Playback } from './playback.ts';
import {
  areasOf,
  keyboard,
  lockScreen,
  navigationBar,
  statusBar,
  type Areas,
} from './system-ui.ts';
import { taskWindows } from './task-windows.ts';
import type { Task, Tasks } from './tasks.ts';
import type { Window } from './window.ts';

interface Dependencies {
  tasks: Tasks;
  faults: Faults;
  playback?: Playback;
  displays: () => Display[];
  /** Sends the key of a button on the navigation bar. */
  pressKey: (key: string, display: Display) => void;
}

/** Builds a display's windows from the tasks, afresh for each call. */
export class WindowManager {
  private readonly system: Dependencies;

  constructor(system: Dependencies) {
    this.system = system;
  }

  /** Only the main display has bars, and not during playback. */
  areas(display: Display): Areas {
    return areasOf(display, display.isMain && !this.system.playback);
  }

  /** Every window of a display, topmost first, hidden ones included. */
  all(display: Display): Window[] {
    const { tasks, faults, playback, pressKey } = this.system;
    const { isMain } = display;
    const awake = display.isOn && !(isMain && faults.locked);
    if (isMain && playback) {
      const recorded = { ...playback.window(), visible: awake };
      return faults.locked ? [lockScreen(display, faults), recorded] : [recorded];
    }
    const { status, navigation, content } = this.areas(display);
    const own = tasks.all.filter((task) => task.display === display.id);
    const typing = awake && Boolean(own[0]?.current.keyboard);
    const apps = own.flatMap((task, at) =>
      taskWindows(tasks, task, display, content, awake && at === 0),
    );
    const visible = !focusedAmong(apps)?.page?.surface;
    return [
      ...(navigation ? [{ ...navigationBar(display, navigation, pressKey), visible }] : []),
      ...(isMain ? [lockScreen(display, faults)] : []),
      ...(status ? [{ ...statusBar(display, status), visible }] : []),
      ...(isMain || typing ? [keyboard(display, content, typing)] : []),
      ...apps,
    ];
  }

  visible(display: Display): Window[] {
    return this.all(display).filter((window) => window.visible);
  }

  focused(display: Display): Window | undefined {
    return focusedAmong(this.all(display));
  }

  /** The page that a task shows, while the task is visible. */
  pageOf(task: Task): Page | undefined {
    const display = this.system.displays().find(({ id }) => id === task.display);
    return display && this.visible(display).find((window) => window.task === task)?.page;
  }

  /** Whether accessibility events have stopped. Those from any display count. */
  isIdle(): boolean {
    const windows = this.system.displays().flatMap((display) => this.visible(display));
    return !windows.some(({ page }) => page?.neverIdle);
  }
}

export function focusedAmong(windows: Window[]): Window | undefined {
  return windows.find((window) => window.visible && window.focusable);
}
