import { uptime } from './clock.ts';
import type { InputEvent } from './events.ts';
import type { Task } from './task.ts';
import type { WindowManager } from './window-manager.ts';

export const VSYNC_MS = 1000 / 60;
/** A surface misses one vsync in this many. */
const SURFACE_CYCLE = 20;
const STARTUP_FRAMES = 40;

/** Made-up CPU and frame figures for the apps, computed from the clock and the input events. */
export class Workload {
  /** While SurfaceFlinger keeps statistics, the uptime at which it began. */
  timeStatsSince: number | undefined;
  private readonly windows: WindowManager;
  private readonly events: InputEvent[];
  private readonly drawn = new WeakMap<Task, { frames: number; at: number }>();

  constructor(windows: WindowManager, events: InputEvent[]) {
    this.windows = windows;
    this.events = events;
  }

  showsSurface(task: Task): boolean {
    return this.windows.pageOf(task)?.surface !== undefined;
  }

  /** The share of one core that the app appears to use. */
  cpuShare(task: Task): number {
    return this.showsSurface(task) ? 0.35 : 0.04;
  }

  /** Views draw for each touch event, and at every vsync on a screen that animates. */
  viewFrames(task: Task): number {
    const now = uptime();
    const { frames, at } = this.drawn.get(task) ?? { frames: STARTUP_FRAMES, at: now };
    const touches = this.events.filter(
      (event) =>
        event.type === 'touch' &&
        event.eventTime > at &&
        event.window.startsWith(`${task.app.packageName}/`),
    );
    const more = this.windows.pageOf(task)?.neverIdle ? (now - at) / VSYNC_MS : touches.length;
    const total = frames + (this.showsSurface(task) ? 0 : more);
    this.drawn.set(task, { frames: total, at: now });
    return Math.floor(total);
  }

  /** The vsyncs, counted from boot, at which a surface has shown a frame since an uptime. */
  surfaceFrames(since: number): number[] {
    const first = Math.ceil(since / VSYNC_MS);
    const length = Math.floor(uptime() / VSYNC_MS) - first + 1;
    return Array.from({ length }, (_, at) => first + at).filter((n) => n % SURFACE_CYCLE !== 0);
  }
}
