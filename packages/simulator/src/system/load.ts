import type { Page } from '../apps/app.ts';
import type { Phone } from './phone.ts';
import type { Task } from './tasks.ts';
import { visibleWindows } from './windows.ts';

export const VSYNC_MS = 1000 / 60;
/** A surface misses one vsync in this many. */
const SURFACE_CYCLE = 20;
const STARTUP_FRAMES = 40;

/** The work that apps appear to do. It follows the clock and the input, and costs nothing. */
export class Load {
  /** While SurfaceFlinger keeps statistics, the uptime at which it began. */
  timeStatsSince: number | undefined;
  private readonly phone: Phone;
  private readonly drawn = new WeakMap<Task, { frames: number; at: number }>();

  constructor(phone: Phone) {
    this.phone = phone;
  }

  showsSurface(task: Task): boolean {
    return this.pageOf(task)?.surface !== undefined;
  }

  /** Of one core. */
  cpuShare(task: Task): number {
    return this.showsSurface(task) ? 0.35 : 0.04;
  }

  /** Views draw for each touch event, and at every vsync on a screen that animates. */
  viewFrames(task: Task): number {
    const now = this.phone.uptime();
    const { frames, at } = this.drawn.get(task) ?? { frames: STARTUP_FRAMES, at: now };
    const touches = this.phone.events.filter(
      (event) =>
        event.type === 'touch' &&
        event.eventTime > at &&
        event.window.startsWith(`${task.app.packageName}/`),
    );
    const more = this.pageOf(task)?.neverIdle ? (now - at) / VSYNC_MS : touches.length;
    const total = frames + (this.showsSurface(task) ? 0 : more);
    this.drawn.set(task, { frames: total, at: now });
    return Math.floor(total);
  }

  /** The vsyncs, counted from boot, at which a surface has shown a frame since an uptime. */
  surfaceFrames(since: number): number[] {
    const first = Math.ceil(since / VSYNC_MS);
    const length = Math.floor(this.phone.uptime() / VSYNC_MS) - first + 1;
    return Array.from({ length }, (_, at) => first + at).filter((n) => n % SURFACE_CYCLE !== 0);
  }

  private pageOf(task: Task): Page | undefined {
    const display = this.phone.display(task.display);
    const windows = display ? visibleWindows(this.phone, display) : [];
    return windows.find((window) => window.task === task)?.page;
  }
}
