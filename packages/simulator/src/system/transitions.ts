import { SeededRandom } from '../apps/game/random.ts';
import type { Timings } from '../timings.ts';
import { exactUptime } from './clock.ts';
import type { Task } from './task.ts';

/**
 * `activity` shows another activity of a running app, and `cold` starts a process first. `content`
 * replaces the views of the window that is there.
 */
export type TransitionKind = 'activity' | 'cold' | 'content';

/** A change of screen that is under way. Times are milliseconds of uptime. */
export interface Transition {
  kind: TransitionKind;
  /** The task that was in front, with the screen that it showed. */
  from: Task;
  /** When the new screen draws its first frame. */
  drawnAt: number;
  endsAt: number;
}

/** The time that a phone takes between one screen and the next, on each display. */
export class Transitions {
  private readonly timings: Timings;
  private readonly seed: () => number;
  private readonly running = new Map<number, Transition>();
  private count = 0;

  constructor(timings: Timings, seed: () => number) {
    this.timings = timings;
    this.seed = seed;
  }

  /** Call it before the tasks change, with the task that is in front. */
  begin(kind: TransitionKind, front: Task | undefined): void {
    if (!front || this.timings.mostSilenceMs === 0) return;
    const { leastSilenceMs, mostSilenceMs, activityAnimationMs, coldStartMs } = this.timings;
    // A screen that has not been drawn yet gives way to the new one without ever showing.
    const earlier = this.undrawn(front.display);
    if (earlier?.kind === 'cold' && kind !== 'cold') return;
    const random = new SeededRandom(this.seed(), `silence ${this.count++}`);
    const waitMs = kind === 'cold' ? coldStartMs : random.between(leastSilenceMs, mostSilenceMs);
    const drawnAt = exactUptime() + waitMs;
    const from = earlier?.from ?? {
      ...front,
      current: { ...front.current },
      history: [...front.history],
    };
    const endsAt = drawnAt + (kind === 'activity' ? activityAnimationMs : 0);
    this.running.set(front.display, { kind, from, drawnAt, endsAt });
  }

  on(display: number): Transition | undefined {
    const transition = this.running.get(display);
    return transition && exactUptime() < transition.endsAt ? transition : undefined;
  }

  /** The display's transition, while its new screen has yet to be drawn. */
  undrawn(display: number): Transition | undefined {
    const transition = this.on(display);
    return transition && exactUptime() < transition.drawnAt ? transition : undefined;
  }

  /** How long it is until the display's top activity has a window. */
  msUntilWindow(display: number): number {
    const transition = this.undrawn(display);
    return transition && transition.kind !== 'content' ? transition.drawnAt - exactUptime() : 0;
  }

  /** When the display's last transition ended or will end, or 0. */
  lastEnd(display: number): number {
    return this.running.get(display)?.endsAt ?? 0;
  }

  finish(display: number): void {
    this.running.delete(display);
  }
}
