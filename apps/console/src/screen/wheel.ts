import type { Input, TouchAction } from '@thumbwright/http';
import type { Size } from './size.ts';

type Axis = 'x' | 'y';
type Point = Record<Axis, number>;

/** A stroke ends before Android's long press, which comes after 400 ms. */
const STROKE_MS = 220;
const MOVE_EVERY_MS = 25;
/** Android takes a finger that rests for 40 ms to have stopped. Flutter flings one that has not. */
const REST_MS = 50;
/** What the device has not caught up with by then is dropped, so that nothing scrolls late. */
const LATE_MS = 600;
/** As shares of the display's shorter side. Android's touch slop is 8 dp, of 320 dp or more. */
const SLOP = 1 / 36;
const LEAST = 1 / 100;
/** A stroke that starts at an edge is Back, Home or the notification shade. */
const EDGE = 0.08;

const sleep = (ms: number): Promise<void> => new Promise((done) => setTimeout(done, ms));
const clamp = (value: number, low: number, high: number): number =>
  Math.max(low, Math.min(high, value));

/**
 * Turns a wheel or a trackpad into short strokes of a finger. Each ends with a cancel and not a
 * lift, which would click whatever does not scroll, and fling whatever does.
 */
export class Wheel {
  readonly #display: Size;
  readonly #send: (input: Input) => Promise<boolean>;
  /** How far the finger has yet to move, in device pixels. */
  #owed: Point = { x: 0, y: 0 };
  #pointer: Point = { x: 0, y: 0 };
  #turnedAt = 0;
  #playing = false;
  /** Where the finger is, while it is down. */
  #finger: Point | undefined;

  constructor(display: Size, send: (input: Input) => Promise<boolean>) {
    this.#display = display;
    this.#send = send;
  }

  /** Both are in device pixels, and `by` has the signs of a wheel event. */
  turn(pointer: Point, by: Point): void {
    const { width, height } = this.#display;
    if (this.#late) this.#owed = { x: 0, y: 0 };
    this.#owed.x = clamp(this.#owed.x - by.x, -width, width);
    this.#owed.y = clamp(this.#owed.y - by.y, -height, height);
    this.#pointer = pointer;
    this.#turnedAt = performance.now();
    if (!this.#playing) void this.#play();
  }

  /** Frees the finger at once, as a click needs it. */
  stop(): void {
    this.#owed = { x: 0, y: 0 };
    void this.#cancel();
  }

  get #late(): boolean {
    return performance.now() - this.#turnedAt > LATE_MS;
  }

  async #play(): Promise<void> {
    this.#playing = true;
    const least = LEAST * Math.min(this.#display.width, this.#display.height);
    while (!this.#late) {
      const axis = Math.abs(this.#owed.x) > Math.abs(this.#owed.y) ? 'x' : 'y';
      if (Math.abs(this.#owed[axis]) < least) break;
      if (!(await this.#stroke(axis))) this.#owed = { x: 0, y: 0 };
      // A trackpad drifts sideways, which must not add up to a stroke of its own.
      this.#owed[axis === 'x' ? 'y' : 'x'] = 0;
      await this.#cancel();
    }
    this.#playing = false;
  }

  /** Gives whether the device took all of it. */
  async #stroke(axis: Axis): Promise<boolean> {
    const { width, height } = this.#display;
    const length = axis === 'x' ? width : height;
    const finger = { ...this.#pointer };
    finger[axis] = clamp(finger[axis], EDGE * length, (1 - EDGE) * length);
    const advance = (): boolean => {
      const step = clamp(finger[axis] + this.#owed[axis], 0, length - 1) - finger[axis];
      finger[axis] += step;
      this.#owed[axis] -= step;
      return Math.abs(step) >= 1;
    };
    const end = performance.now() + STROKE_MS;
    this.#finger = finger;
    const down = this.#touch('down', finger);
    // The slop is a move of its own, since Flutter leaves out all of the move that starts a drag.
    finger[axis] += Math.sign(this.#owed[axis]) * SLOP * Math.min(width, height);
    if ((await Promise.all([down, this.#touch('move', finger)])).includes(false)) return false;
    do {
      if (!this.#finger) return true;
      if (advance() && !(await this.#touch('move', finger))) return false;
      await sleep(MOVE_EVERY_MS);
    } while (performance.now() < end && finger[axis] > 0 && finger[axis] < length - 1);
    await sleep(REST_MS);
    return true;
  }

  async #cancel(): Promise<void> {
    const finger = this.#finger;
    this.#finger = undefined;
    if (finger) await this.#touch('cancel', finger);
  }

  #touch(action: TouchAction, { x, y }: Point): Promise<boolean> {
    return this.#send({ type: 'touch', action, x: Math.round(x), y: Math.round(y) });
  }
}
