import { sleep } from '@thumbwright/core';

export const POLL_MS = 150;
/** A native view can appear over a canvas, so a long wait takes a new dump this often. */
const CONFIRM_MS = 3000;

interface Poll {
  first: boolean;
  /** The time is up, so this poll decides. */
  last: boolean;
  /** A miss in this poll need not be confirmed with a new tree. */
  provisional: boolean;
}

/** Yields the polls of a wait. There is always one, and the last begins after the time is up. */
export async function* pollUntil(timeoutMs: number, signal?: AbortSignal): AsyncGenerator<Poll> {
  const start = performance.now();
  let confirmedAt = start;
  for (let first = true; ; first = false) {
    const last = first ? timeoutMs <= 0 : performance.now() - start >= timeoutMs;
    const provisional = !last && performance.now() - confirmedAt < CONFIRM_MS;
    yield { first, last, provisional };
    if (last) return;
    if (!provisional) confirmedAt = performance.now();
    await sleep(POLL_MS, signal);
  }
}
