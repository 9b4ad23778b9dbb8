import { abortable, asError, hasCode, type ThumbwrightError } from '@thumbwright/core';

/** How long a backend that failed to start, or keeps dying, is left alone. */
const REST_MS = 300_000;
const DEATHS = { most: 3, withinMs: 60_000 };

export interface Helper {
  /** Gives what ended it. */
  readonly closed: Promise<ThumbwrightError | undefined>;
  close(): Promise<void>;
}

/** Keeps a helper process running on the device: starts it on demand, and again after it dies. */
export class Keeper<T extends Helper> {
  current: T | undefined;
  /** Why it is not running, when something went wrong. */
  failure: ThumbwrightError | undefined;
  readonly #name: string;
  readonly #start: (signal: AbortSignal) => Promise<T>;
  readonly #warn: (warning: string) => void;
  #starting: { done: Promise<T | undefined>; abort: AbortController } | undefined;
  #restUntil = 0;
  #deaths: number[] = [];

  constructor(
    name: string,
    start: (signal: AbortSignal) => Promise<T>,
    warn: (warning: string) => void,
  ) {
    this.#name = name;
    this.#start = start;
    this.#warn = warn;
  }

  /** It is not running, and no start will be tried for now. */
  get resting(): boolean {
    return !this.current && performance.now() < this.#restUntil;
  }

  /** Undefined when it cannot be had. The start outlives a caller who cancels, as others may wait for it. */
  async get(signal?: AbortSignal): Promise<T | undefined> {
    if (this.current || this.resting) return this.current;
    if (!this.#starting) {
      const abort = new AbortController();
      this.#starting = {
        abort,
        done: this.#begin(abort.signal).finally(() => (this.#starting = undefined)),
      };
    }
    return abortable(this.#starting.done, signal);
  }

  /** Ends a rest, as when the device has been plugged in again. */
  forgive(): void {
    this.#restUntil = 0;
    this.#deaths = [];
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
      void helper.closed.then((cause) => this.#died(helper, cause));
      return helper;
    } catch (thrown) {
      // With the device gone, plain adb is about to say so, and the helper is not to blame.
      if (signal.aborted || isDeviceTrouble(thrown)) return undefined;
      this.failure = asError(thrown);
      this.#restUntil = performance.now() + REST_MS;
      this.#warn(
        `${this.#name} did not start (${this.failure.message}), so a slower backend is in use`,
      );
      return undefined;
    }
  }

  #died(helper: T, cause: ThumbwrightError | undefined): void {
    if (this.current !== helper) return;
    const now = performance.now();
    this.current = undefined;
    this.failure = cause;
    this.#deaths = [...this.#deaths.filter((at) => now - at < DEATHS.withinMs), now];
    // One that hung cost a whole deadline, and must not cost another on the very next call.
    const rests = this.#deaths.length >= DEATHS.most || hasCode(cause, 'TIMEOUT');
    if (rests) this.#restUntil = now + REST_MS;
    const next = rests ? 'a slower backend is in use' : 'it will be started again';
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
