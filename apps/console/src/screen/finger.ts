import type { Input, TouchAction } from '@thumbwright/http';

/** In CSS pixels: how far a click may stray. */
const SLOP = 4;
const HOLD_AFTER_MS = 200;

interface PointerPosition {
  x: number;
  y: number;
}

/**
 * One press of the pointer. A quick one is sent whole as a tap, because over plain adb a down and
 * an up lie far enough apart to count as a long press. Any other becomes a touch that is held.
 */
export class Finger {
  readonly pointerId: number;
  readonly #send: (input: Input) => void;
  readonly #locate: (event: PointerEvent) => PointerPosition;
  readonly #first: PointerEvent;
  readonly #timer: number;
  #at: PointerPosition;
  #down = false;

  constructor(
    event: PointerEvent,
    locate: (event: PointerEvent) => PointerPosition,
    send: (input: Input) => void,
  ) {
    this.pointerId = event.pointerId;
    this.#first = event;
    this.#locate = locate;
    this.#send = send;
    this.#at = locate(event);
    this.#timer = setTimeout(() => this.#press(), HOLD_AFTER_MS);
  }

  move(event: PointerEvent): void {
    const { clientX, clientY } = this.#first;
    if (!this.#down && Math.hypot(event.clientX - clientX, event.clientY - clientY) <= SLOP) return;
    this.#press();
    this.#at = this.#locate(event);
    this.#touch('move');
  }

  lift(): void {
    clearTimeout(this.#timer);
    if (this.#down) this.#touch('up');
    else this.#send({ type: 'tap', ...this.#at });
  }

  cancel(): void {
    clearTimeout(this.#timer);
    if (this.#down) this.#touch('cancel');
  }

  #press(): void {
    if (this.#down) return;
    this.#down = true;
    this.#touch('down');
  }

  #touch(action: TouchAction): void {
    this.#send({ type: 'touch', action, ...this.#at });
  }
}
