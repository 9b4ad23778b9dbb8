import {
  asError,
  throwIfAborted,
  ThumbwrightError,
  type Point,
  type TouchSink,
  type Track,
} from '@thumbwright/core';

export interface HeldFinger {
  finger: number;
  display: number;
  point: Point;
}

export interface FingersOptions {
  /** Fingers that are left alone for this long are lifted. Default: two minutes. */
  idleMs?: number;
  onIdleLift?: (lifted: HeldFinger[]) => void;
}

/** Tracks the fingers that are down on a sink. After a failure each is lifted, now or later. */
export class Fingers {
  readonly sink: TouchSink;
  readonly #options: FingersOptions;
  readonly #held = new Map<number, HeldFinger>();
  /** Fingers whose lift did not reach the device, to be lifted once it answers again. */
  #pendingRelease: HeldFinger[] = [];
  #lifting: Promise<void> = Promise.resolve();
  #idleTimer: NodeJS.Timeout | undefined;

  constructor(sink: TouchSink, options: FingersOptions = {}) {
    this.sink = sink;
    this.#options = options;
  }

  get held(): HeldFinger[] {
    return [...this.#held.values()].map((held) => ({ ...held }));
  }

  /** Whether a lift has yet to reach the device. */
  get hasPendingRelease(): boolean {
    return this.#pendingRelease.length > 0;
  }

  /** The lowest finger numbers that are not down. Throws if the sink has too few left. */
  freeNumbers(count: number): number[] {
    this.#checkCapacity(count);
    const numbers = Array.from({ length: count + this.#held.size }, (_, index) => index + 1);
    return numbers.filter((finger) => !this.#held.has(finger)).slice(0, count);
  }

  /** Returns a finger that is down, and throws for any other. */
  get(finger: number): HeldFinger {
    const held = this.#held.get(finger);
    if (held) return { ...held };
    throw refusal('FINGER_NOT_DOWN', `finger ${finger} is not down`, 'Put it down first.');
  }

  async down(held: HeldFinger, signal?: AbortSignal): Promise<void> {
    await this.releasePending();
    throwIfAborted(signal);
    if (this.#held.has(held.finger)) {
      const cause = `finger ${held.finger} is already down`;
      throw refusal('FINGER_DOWN', cause, 'Move it, or lift it first.');
    }
    this.#checkCapacity(1);
    this.#held.set(held.finger, { ...held });
    await this.#cancelOnError(held.finger, async () => {
      try {
        // The down event takes no cancel signal: the lift could then overtake it and leave the
        // finger down.
        await this.sink.send({ action: 'down', ...held });
      } catch (error) {
        if (asError(error).delivery === 'not_sent') this.#held.delete(held.finger);
        throw error;
      }
      throwIfAborted(signal);
    });
  }

  async move(finger: number, point: Point, signal?: AbortSignal): Promise<void> {
    const held = { ...this.get(finger), point };
    this.#held.set(finger, held);
    await this.#cancelOnError(finger, () => this.sink.send({ action: 'move', ...held }, signal));
  }

  /** Runs `play`, which moves the fingers on the device, and records the ends of their tracks. */
  async follow(tracks: Track[], play: (display: number) => Promise<void>): Promise<void> {
    const held = tracks.map(({ finger, points }) => {
      const start = this.get(finger);
      const { x, y } = points.at(-1) ?? start.point;
      return { ...start, point: { x, y } };
    });
    const [first] = held;
    if (!first) return;
    for (const each of held) this.#held.set(each.finger, each);
    await this.#cancelOnError(first.finger, () => play(first.display));
  }

  /** `cancel` ends the touch so that the app does not take it for a click or a drop. */
  async lift(finger: number, action: 'up' | 'cancel' = 'up'): Promise<void> {
    const held = this.get(finger);
    await this.#cancelOnError(finger, async () => {
      await this.sink.send({ action, ...held });
      this.#held.delete(finger);
    });
  }

  /** Cancels the fingers, or all of them. Never throws: a lift that fails is tried again later. */
  abandon(fingers: readonly number[] = [...this.#held.keys()]): Promise<void> {
    this.#pendingRelease.push(...this.held.filter((held) => fingers.includes(held.finger)));
    for (const finger of fingers) this.#held.delete(finger);
    this.keepAlive();
    return this.releasePending();
  }

  /** Records a touch that the sink may have left down, and cancels it. */
  abandonStroke(held: HeldFinger): Promise<void> {
    if (this.sink.fingers > 0) this.#pendingRelease.push(held);
    return this.releasePending();
  }

  /** Sends the lifts that have yet to reach the device. Never throws. */
  releasePending(): Promise<void> {
    this.#lifting = this.#lifting.then(async () => {
      for (const held of this.#pendingRelease.splice(0)) {
        await this.sink
          .send({ action: 'cancel', ...held })
          .catch(() => this.#pendingRelease.push(held));
      }
    });
    return this.#lifting;
  }

  /** Starts the idle limit again. */
  keepAlive(): void {
    clearTimeout(this.#idleTimer);
    if (this.#held.size === 0) return;
    this.#idleTimer = setTimeout(() => {
      this.#options.onIdleLift?.(this.held);
      void this.abandon();
    }, this.#options.idleMs ?? 120_000).unref();
  }

  async #cancelOnError(finger: number, work: () => Promise<void>): Promise<void> {
    clearTimeout(this.#idleTimer);
    try {
      await work();
    } catch (error) {
      await this.abandon([finger]);
      throw error;
    } finally {
      this.keepAlive();
    }
  }

  #checkCapacity(count: number): void {
    const { fingers } = this.sink;
    if (this.#held.size + count <= fingers) return;
    const limit = ['cannot hold a finger down', 'has one finger'][fingers];
    const cause = `this backend ${limit ?? `has ${fingers} fingers`}`;
    if (count <= fingers) {
      const down = [...this.#held.keys()].join(', ');
      throw refusal('FINGER_DOWN', `${cause}, and finger ${down} is down`, 'Lift it first.');
    }
    const hint = fingers ? 'Use a gesture with fewer fingers.' : 'Use tap or swipe.';
    throw refusal('UNSUPPORTED', `${cause}, and this needs ${count}`, hint);
  }
}

function refusal(code: ThumbwrightError['code'], cause: string, hint: string): ThumbwrightError {
  return new ThumbwrightError(code, cause, hint, { delivery: 'not_sent' });
}
