import { polls } from '@thumbwright/core';

/** A native view can appear over a canvas, so a long wait takes a new dump this often. */
const CONFIRM_MS = 3000;

interface ScreenPoll {
  first: boolean;
  /** The time is up, so this poll decides. */
  last: boolean;
  /** A miss in this poll need not be confirmed with a new tree. */
  provisional: boolean;
}

/** Yields the polls of a wait for something on the screen. */
export async function* screenPolls(
  timeoutMs: number,
  signal?: AbortSignal,
): AsyncGenerator<ScreenPoll> {
  let confirmedAt = performance.now();
  let first = true;
  for await (const last of polls(timeoutMs, signal)) {
    const provisional = !last && performance.now() - confirmedAt < CONFIRM_MS;
    yield { first, last, provisional };
    if (!provisional) confirmedAt = performance.now();
    first = false;
  }
}
