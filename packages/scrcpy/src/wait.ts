import { abortable } from '@thumbwright/core';

/**
 * Gives undefined when `work` takes longer than `ms`. The timer also keeps the process alive for
 * the wait, which the sockets and children behind `work` do not.
 */
export async function within<T>(
  ms: number,
  work: Promise<T>,
  signal?: AbortSignal,
): Promise<T | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<undefined>((resolve) => (timer = setTimeout(resolve, ms, undefined)));
  try {
    return await abortable(Promise.race([work, late]), signal);
  } finally {
    clearTimeout(timer);
  }
}

/** Lets callers wait for a condition on some state, whose owner calls `notify` on each change. */
export class Condition {
  readonly #waiters = new Set<() => void>();

  notify(): void {
    for (const waiter of this.#waiters) waiter();
  }

  /** Waits until `holds` is true, or time runs out. */
  async until(holds: () => boolean, ms: number, signal?: AbortSignal): Promise<void> {
    if (holds()) return;
    let waiter = (): void => undefined;
    const held = new Promise<void>((resolve) => {
      waiter = () => {
        if (holds()) resolve();
      };
    });
    this.#waiters.add(waiter);
    try {
      await within(ms, held, signal);
    } finally {
      this.#waiters.delete(waiter);
    }
  }
}
