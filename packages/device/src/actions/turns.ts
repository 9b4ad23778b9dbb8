import { ThumbwrightError, type Display } from '@thumbwright/core';
import { sameGeometry } from '@thumbwright/display';
import type { Perception } from '../perception.ts';

/** A touch is aimed at a display as it lay then. This notices when it has turned since. */
export class TurnGuard {
  /** As it lay when the first place to touch was chosen. */
  display: Display | undefined;
  readonly #screens: Perception['screens'];
  readonly #signal: AbortSignal;
  #afterTouch: Promise<Display | undefined> | undefined;

  constructor({ screens }: Perception, signal: AbortSignal) {
    this.#screens = screens;
    this.#signal = signal;
  }

  async refuseIfTurned(): Promise<void> {
    const then = this.display;
    if (!then || sameGeometry(then, await this.#screens.display(then.id, this.#signal))) return;
    const cause = `display ${then.id} turned or changed size after the target was found`;
    throw new ThumbwrightError('STALE_FRAME', cause, 'Try again.');
  }

  /** Looks at once, since an app that turns the display in answer to the touch takes longer. */
  touched(): void {
    const id = this.display?.id;
    if (id === undefined) return;
    this.#afterTouch = this.#screens.display(id, this.#signal).catch(() => undefined);
  }

  /** The error for a touch that a turn may have overtaken. `later` serves if that look failed. */
  async overtaken(later?: Display): Promise<ThumbwrightError | undefined> {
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
