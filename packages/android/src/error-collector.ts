import { asError, throwIfAborted, type ThumbwrightError } from '@thumbwright/core';

/** Collects the errors of independent reads, so that one failure does not lose the rest. */
export class ErrorCollector {
  readonly notes: string[] = [];
  readonly errors: ThumbwrightError[] = [];
  readonly #signal: AbortSignal | undefined;

  constructor(signal: AbortSignal | undefined) {
    this.#signal = signal;
  }

  /** Gives undefined if `work` fails, and records why. Cancellation still throws. */
  async attempt<T>(what: string, work: Promise<T>): Promise<T | undefined> {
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
