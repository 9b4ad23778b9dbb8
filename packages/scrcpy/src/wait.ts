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

  /** Waits until `holds` is true. False when time ran out. */
  async until(holds: () => boolean, ms: number, signal?: AbortSignal): Promise<boolean> {
    if (holds()) return true;
    let waiter = (): void => undefined;
    const held = new Promise<boolean>((resolve) => {
      waiter = () => {
        if (holds()) resolve(true);
      };
    });
    this.#waiters.add(waiter);
    try {
      return (await within(ms, held, signal)) ?? false;
    } finally {
      this.#waiters.delete(waiter);
    }
  }
}
