import { asError, throwIfAborted, type ThumbwrightError } from '@thumbwright/core';

/** Lets each part of a reading fail by itself, and keeps a note of why. */
export class Attempts {
  readonly notes: string[] = [];
  readonly errors: ThumbwrightError[] = [];
  readonly #signal: AbortSignal | undefined;

  constructor(signal: AbortSignal | undefined) {
    this.#signal = signal;
  }

  /** Undefined if the work fails. Cancellation still throws. */
  async of<T>(what: string, work: Promise<T>): Promise<T | undefined> {
    try {
      return await work;
    } catch (thrown) {
      throwIfAborted(this.#signal);
      const error = asError(thrown);
      this.errors.push(error);
      this.notes.push(`${what} could not be read: ${error.code}: ${error.message}`);
      return undefined;
    }
  }
}
