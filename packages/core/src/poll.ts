import { sleep } from './deadline.ts';

export const POLL_MS = 150;

/** Yields once for each poll of a wait: true for the last, which begins after the time is up. */
export async function* polls(timeoutMs: number, signal?: AbortSignal): AsyncGenerator<boolean> {
  const end = performance.now() + timeoutMs;
  for (let last = timeoutMs <= 0; ; last = performance.now() >= end) {
    yield last;
    if (last) return;
    await sleep(POLL_MS, signal);
  }
}

/** Whether `holds` came true within the time. It is asked once more when the time is up. */
export async function pollUntil(
  holds: () => Promise<boolean>,
  timeoutMs: number,
  signal?: AbortSignal,
): Promise<boolean> {
  for await (const _last of polls(timeoutMs, signal)) if (await holds()) return true;
  return false;
}
