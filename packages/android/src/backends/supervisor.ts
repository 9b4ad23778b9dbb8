import { abortable, asError, hasCode, type ThumbwrightError } from '@thumbwright/core';

/** How long a backend that failed to start, or keeps exiting, is not started again. */
const COOLDOWN_MS = 300_000;
const EXIT_LIMIT = { most: 3, withinMs: 60_000 };

export interface Supervised {
  /** Resolves with the error that ended the process, if there was one. */
  readonly closed: Promise<ThumbwrightError | undefined>;
  close(): Promise<void>;
}

/** Keeps a helper process running on the device: starts it on demand, and again after it dies. */
export class Supervisor<T extends Supervised> {
  current: T | undefined;
  /** Why the helper is not running, when something went wrong. */
  failure: ThumbwrightError | undefined;
  readonly #name: string;
  readonly #start: (signal: AbortSignal) => Promise<T>;
  readonly #warn: (warning: string) => void;
  #starting: { done: Promise<T | undefined>; abort: AbortController } | undefined;
  #cooldownUntil = 0;
  #exitTimes: number[] = [];

  constructor(
    name: string,
    start: (signal: AbortSignal) => Promise<T>,
    warn: (warning: string) => void,
  ) {
    this.#name = name;
    this.#start = start;
    this.#warn = warn;
  }

  /** Whether the helper is stopped, and no start will be tried for now. */
  get inCooldown(): boolean {
    return !this.current && performance.now() < this.#cooldownUntil;
  }

  /**
   * The running helper, or undefined if it cannot start. A start outlives a caller who cancels, as
   * others may be waiting for it.
   */
  async get(signal?: AbortSignal): Promise<T | undefined> {
    if (this.current || this.inCooldown) return this.current;
    if (!this.#starting) {
      const abort = new AbortController();
      this.#starting = {
        abort,
        done: this.#begin(abort.signal).finally(() => (this.#starting = undefined)),
      };
    }
    return abortable(this.#starting.done, signal);
  }

  /** Ends the cooldown and forgets past exits, as when the device has been plugged in again. */
  resetBackoff(): void {
    this.#cooldownUntil = 0;
    this.#exitTimes = [];
  }

  async stop(): Promise<void> {
    this.#starting?.abort.abort();
    await this.#starting?.done;
    const helper = this.current;
    this.current = undefined;
    await helper?.close();
  }

  async #begin(signal: AbortSignal): Promise<T | undefined> {
    try {
      const helper = await this.#start(signal);
      this.current = helper;
      this.failure = undefined;
      void helper.closed.then((cause) => this.#onExit(helper, cause));
      return helper;
    } catch (thrown) {
      // A lost device is not the helper's failure, and the next plain adb call will report it.
      if (signal.aborted || isDeviceTrouble(thrown)) return undefined;
      this.failure = asError(thrown);
      this.#cooldownUntil = performance.now() + COOLDOWN_MS;
      this.#warn(
        `${this.#name} did not start (${this.failure.message}), so a slower backend is in use`,
      );
      return undefined;
    }
  }

  #onExit(helper: T, cause: ThumbwrightError | undefined): void {
    if (this.current !== helper) return;
    const now = performance.now();
    this.current = undefined;
    this.failure = cause;
    this.#exitTimes = [...this.#exitTimes.filter((at) => now - at < EXIT_LIMIT.withinMs), now];
    // A helper that hung cost a whole deadline, and must not cost another on the very next call.
    const coolsDown = this.#exitTimes.length >= EXIT_LIMIT.most || hasCode(cause, 'TIMEOUT');
    if (coolsDown) this.#cooldownUntil = now + COOLDOWN_MS;
    const next = coolsDown ? 'a slower backend is in use' : 'it will be started again';
    this.#warn(`${this.#name} stopped (${cause?.message ?? 'it exited'}); ${next}`);
  }
}

function isDeviceTrouble(error: unknown): boolean {
  return hasCode(
    error,
    'NO_DEVICE',
    'DEVICE_OFFLINE',
    'DEVICE_UNAUTHORIZED',
    'ADB_UNREACHABLE',
    'ADB_NOT_FOUND',
    'NOT_ADB',
  );
}
