import {
  containsPoint,
  rectOf,
  type Point,
  type Size,
  type TouchEvent,
  type TouchSink,
} from '@thumbwright/core';
import type { Geometry, Sizes } from '../video/geometry.ts';
import { notSent, withDelivery, type Channel } from './channel.ts';
import { touchMessage } from './messages.ts';

// With no video the server takes coordinates as they are, and ignores the size.
// Controller.getEventPointAndDisplayId: https://github.com/Genymobile/scrcpy/blob/v4.1/server/src/main/java/com/genymobile/scrcpy/control/Controller.java#L504
const ANY_SIZE: Size = { width: 0, height: 0 };
const MAX_COORDINATE = 0xffff;

/** Sends touches given in display pixels, scaled to the video's present size. */
export class ScrcpyTouch implements TouchSink {
  readonly fingers = 10;
  readonly #channel: Channel;
  readonly #display: number;
  readonly #geometry?: Geometry;
  readonly #held = new Map<number, Point>();

  constructor(channel: Channel, display: number, geometry: Geometry | undefined) {
    this.#channel = channel;
    this.#display = display;
    this.#geometry = geometry;
  }

  async send(event: TouchEvent, signal?: AbortSignal): Promise<void> {
    await this.#geometry?.measured(signal).catch((error: unknown) => {
      throw withDelivery(error, 'not_sent');
    });
    this.#channel.checkInput(signal);
    this.#check(event);
    const { action, finger, point } = event;
    if (action === 'cancel') {
      // An earlier session may have left this finger down. It is cancelled, unless that would
      // cancel ours.
      if (this.#held.size > 0 && !this.#held.has(finger)) return;
      this.#held.set(finger, point);
      return this.#channel.send(this.release());
    }
    if (action === 'up') this.#held.delete(finger);
    else this.#held.set(finger, point);
    return this.#channel.send([this.#message(action, finger, point)]);
  }

  /**
   * The messages that cancel every finger, as Android cancels a gesture only as a whole. The
   * server forgets a pointer only on its `up`, which the app no longer receives.
   * Controller.injectTouch: https://github.com/Genymobile/scrcpy/blob/v4.1/server/src/main/java/com/genymobile/scrcpy/control/Controller.java#L545
   */
  release(): Buffer[] {
    const held = [...this.#held];
    this.#held.clear();
    return [
      ...held.slice(0, 1).map(([finger, point]) => this.#message('cancel', finger, point)),
      ...held.map(([finger, point]) => this.#message('up', finger, point)),
    ];
  }

  #check({ action, finger, display, point }: TouchEvent): void {
    if (display !== this.#display) {
      const cause = `this stream reaches display ${this.#display}, not ${display}`;
      throw notSent('UNSUPPORTED', cause, 'Start a stream on that display.');
    }
    if (!Number.isSafeInteger(finger) || finger < 0 || !Number.isFinite(point.x + point.y)) {
      throw notSent('BAD_ARGUMENT', 'the finger or its point is not valid', 'Give plain numbers.');
    }
    const held = this.#held.has(finger);
    if (action === 'down') {
      if (held) throw notSent('FINGER_DOWN', `finger ${finger} is already down`, 'Lift it first.');
      if (this.#held.size >= this.fingers) {
        throw notSent('FINGER_DOWN', `${this.fingers} fingers are down`, 'Lift one first.');
      }
      const size = this.#geometry?.sizes?.display;
      if (size && !containsPoint(rectOf(size), point)) {
        const cause = `${point.x},${point.y} is outside the ${size.width}x${size.height} display`;
        throw notSent('OFF_SCREEN', cause, 'Observe again, as the screen may have turned.');
      }
    } else if (action !== 'cancel' && !held) {
      throw notSent('FINGER_NOT_DOWN', `finger ${finger} is not down`, 'Put it down first.');
    }
  }

  #message(action: TouchEvent['action'], finger: number, point: Point): Buffer {
    // The server compares this size with the video's, and drops the touch if they differ.
    // Controller.getEventPointAndDisplayId: https://github.com/Genymobile/scrcpy/blob/v4.1/server/src/main/java/com/genymobile/scrcpy/control/Controller.java#L493
    const sizes = this.#geometry?.sizes;
    return touchMessage(action, BigInt(finger), inVideo(point, sizes), sizes?.video ?? ANY_SIZE);
  }
}

/** The point is clamped, because a finger that is down while the screen turns must still lift. */
function inVideo(point: Point, sizes: Sizes | undefined): Point {
  const along = (value: number, side: keyof Size): number => {
    const scale = sizes ? sizes.video[side] / sizes.display[side] : 1;
    const last = sizes ? sizes.video[side] - 1 : MAX_COORDINATE;
    return Math.max(0, Math.min(last, Math.round(value * scale)));
  };
  return { x: along(point.x, 'width'), y: along(point.y, 'height') };
}
