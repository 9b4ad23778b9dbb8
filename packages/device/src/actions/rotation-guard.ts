import { ThumbwrightError, type Display } from '@thumbwright/core';
import { sameGeometry } from '@thumbwright/display';
import type { ScreenReader } from '../read/screen-reader.ts';

/** Detects that a display rotated or was resized after a touch point on it was chosen. */
export class RotationGuard {
  /** The display as it was when the first touch point was chosen. */
  display: Display | undefined;
  readonly #screens: ScreenReader;
  readonly #signal: AbortSignal;
  #afterTouch: Promise<Display | undefined> | undefined;

  constructor(screens: ScreenReader, signal: AbortSignal) {
    this.#screens = screens;
    this.#signal = signal;
  }

  /** With `atFrame`, a frame has just been taken, and the device may have named the display with it. */
  async throwIfRotated(atFrame = false): Promise<void> {
    const then = this.display;
    if (!then) return;
    const now = await (atFrame
      ? this.#screens.displayAt('frame', then.id, this.#signal)
      : this.#screens.display(then.id, this.#signal));
    if (sameGeometry(then, now)) return;
    const cause = `display ${then.id} turned or changed size after the target was found`;
    throw new ThumbwrightError('STALE_FRAME', cause, 'Try again.');
  }

  /** Reads the display right after a touch, before an app could rotate it in response. */
  touched(): void {
    const id = this.display?.id;
    if (id === undefined) return;
    this.#afterTouch = this.#screens.displayAt('touch', id, this.#signal).catch(() => undefined);
  }

  /** The error for a touch that a rotation may have preceded. `later` is used if that read failed. */
  async rotationError(later?: Display): Promise<ThumbwrightError | undefined> {
    const then = this.display;
    const now = this.#afterTouch && ((await this.#afterTouch) ?? later);
    if (!then || now?.id !== then.id || sameGeometry(then, now)) return undefined;
    return new ThumbwrightError(
      'STALE_FRAME',
      `display ${then.id} turned while the touch was on its way, so it may have landed elsewhere`,
      'Check the screen before you repeat it. If the touch is meant to turn it, add expect.',
      { delivery: 'maybe_sent' },
    );
  }
}
