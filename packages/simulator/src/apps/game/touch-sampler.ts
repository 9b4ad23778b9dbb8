import type { SurfaceTouch } from '../app.ts';

export const FRAME_MS = 16;

const frameOf = (time: number): number => Math.floor(time / FRAME_MS);

/**
 * A game engine polls touches once a frame, so it misses a finger that goes down and up between two
 * polls. No timer runs here: a down event waits until a later event, or the clock, shows that its
 * frame has ended. Events with no down event waiting ahead of them pass at once.
 */
export class TouchSampler {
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
