import { ThumbwrightError } from './errors.ts';

/** Every call ends several scopes, and a new reason for each would cost a stack trace. */
const ENDED = new DOMException('the work has ended', 'AbortError');

/** Why a signal fired, as a coded error. */
export function abortError(signal: AbortSignal): ThumbwrightError {
  const reason: unknown = signal.reason;
  // The error is copied, because one signal stops many calls and each records its own delivery.
  return reason instanceof ThumbwrightError
    ? new ThumbwrightError(reason.code, reason.message, reason.hint)
    : new ThumbwrightError('CANCELLED', 'the call was cancelled', 'Observe before going on.');
}

export function throwIfAborted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw abortError(signal);
}

/** Stops waiting for `work` when the signal fires. The work itself goes on. */
export function abortable<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const stop = (): void => reject(abortError(signal));
    if (signal.aborted) stop();
    else signal.addEventListener('abort', stop, { once: true });
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', stop));
  });
}

export async function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  throwIfAborted(signal);
  if (ms <= 0) return;
  let timer: NodeJS.Timeout | undefined;
  try {
    await abortable(new Promise((resolve) => (timer = setTimeout(resolve, ms))), signal);
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Runs `work` with a signal that follows `parents`, and that `work` can fire itself. It also fires
 * once `work` ends, which stops whatever was started on the side.
 */
export async function withScope<T>(
  parents: readonly (AbortSignal | undefined)[],
  work: (signal: AbortSignal, abort: (reason?: ThumbwrightError) => void) => Promise<T>,
): Promise<T> {
  // AbortSignal.any leaks under a long-lived parent on Node 20.
  const scope = new AbortController();
  const follow = (): void => scope.abort(parents.find((parent) => parent?.aborted)?.reason);
  for (const parent of parents) throwIfAborted(parent);
  for (const parent of parents) parent?.addEventListener('abort', follow);
  try {
    return await work(scope.signal, (reason) => scope.abort(reason));
  } finally {
    for (const parent of parents) parent?.removeEventListener('abort', follow);
    scope.abort(ENDED);
  }
}

export interface Deadline {
  /** Names the work in the timeout message. */
  what: string;
  timeoutMs: number;
  signal?: AbortSignal;
}

/** Runs `work` with a signal that fires on cancellation, or with TIMEOUT when time is up. */
export function withDeadline<T>(
  { what, timeoutMs, signal }: Deadline,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  return withScope([signal], async (scoped, abort) => {
    const timer = setTimeout(() => {
      const cause = `${what} gave no answer in ${timeoutMs} ms`;
      abort(new ThumbwrightError('TIMEOUT', cause, 'Check that the device responds, then retry.'));
    }, timeoutMs);
    try {
      return await work(scoped);
    } finally {
      clearTimeout(timer);
    }
  });
}
