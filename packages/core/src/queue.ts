import { abortable, throwIfAborted } from './deadline.ts';

/** Runs work one piece at a time, in the order of the calls. */
export class Queue {
  #tail: Promise<unknown> = Promise.resolve();

  /** Work that is cancelled while it waits never starts. */
  run<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    const ahead = this.#tail;
    const result = abortable(ahead, signal).then(() => {
      throwIfAborted(signal);
      return work();
    });
    this.#tail = Promise.allSettled([ahead, result]).then(() => undefined);
    return result;
  }
}
