import type { SurfaceTouch } from '../app.ts';

export const FRAME_MS = 16;

const frameOf = (time: number): number => Math.floor(time / FRAME_MS);

/**
 * An engine looks at the fingers once a frame, so it never sees one that lands and lifts between
 * two looks. No timer runs here: a landing waits until a later event, or the clock, shows that its
 * frame has ended. Events that no landing is ahead of pass at once.
 */
export class Sampler {
  private waiting: SurfaceTouch[] = [];

  /** Gives the events that the game sees now, in order. */
  add(touch: SurfaceTouch): SurfaceTouch[] {
    const seen = this.until(touch.eventTime);
    const landing = this.waiting.findLastIndex(
      ({ action, pointer }) => action === 'down' && pointer === touch.pointer,
    );
    if (landing >= 0 && (touch.action === 'up' || touch.action === 'cancel')) {
      this.waiting = this.waiting.filter(
        (one, at) => at < landing || one.pointer !== touch.pointer,
      );
    } else this.waiting.push(touch);
    if (this.waiting.some(({ action }) => action === 'down')) return seen;
    return [...seen, ...this.waiting.splice(0)];
  }

  /** Gives the events whose frame has ended by `time`. */
  until(time: number): SurfaceTouch[] {
    const [first] = this.waiting;
    return first && frameOf(first.eventTime) < frameOf(time) ? this.waiting.splice(0) : [];
  }
}
