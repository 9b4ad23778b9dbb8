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

  async throwIfRotated(): Promise<void> {
    const then = this.display;
    if (!then || sameGeometry(then, await this.#screens.display(then.id, this.#signal))) return;
    const cause = `display ${then.id} turned or changed size after the target was found`;
    throw new ThumbwrightError('STALE_FRAME', cause, 'Try again.');
  }

  /** Reads the display right after a touch, before an app could rotate it in response. */
  touched(): void {
    const id = this.display?.id;
    if (id === undefined) return;
    this.#afterTouch = this.#screens.display(id, this.#signal).catch(() => undefined);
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
