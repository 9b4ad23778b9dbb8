/** After the page itself has stalled, its timers may run before the messages that came meanwhile. */
const SECOND_LOOK_MS = 250;

/** Notices when the server falls silent. A hidden tab's slowed timers can only make it notice later. */
export class Heartbeat {
  readonly #onSilence: () => void;
  #times = { timeoutMs: 8000, beatMs: 0 };
  #last = { clock: 0, heardAt: 0 };
  #timer: number | undefined;

  constructor(onSilence: () => void) {
    this.#onSilence = onSilence;
  }

  /**
   * A time on the server's clock that has certainly passed, from which it tells how late a command is.
   * The page's own clock only counts up to the next beat, so the two need not agree.
   */
  get clock(): number {
    const { clock, heardAt } = this.#last;
    return clock + Math.min(performance.now() - heardAt, this.#times.beatMs);
  }

  beat(clock: number, times = this.#times): void {
    this.#last = { clock, heardAt: performance.now() };
    this.#times = times;
  }

  /** Starts the wait for the next message afresh. */
  restart(): void {
    this.stop();
    this.#timer = setTimeout(() => {
      this.#timer = setTimeout(this.#onSilence, SECOND_LOOK_MS);
    }, this.#times.timeoutMs);
  }

  stop(): void {
    clearTimeout(this.#timer);
  }
}
