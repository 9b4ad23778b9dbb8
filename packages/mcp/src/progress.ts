import type { ProgressNotification, ProgressToken } from '@modelcontextprotocol/sdk/types.js';
import type { Progress } from '@thumbwright/runtime';

const MIN_GAP_MS = 250;

/**
 * Runs `work` with a way to report progress, if the client asked for any. Reports must rise, and
 * must stop with the reply, though a job goes on after it.
 */
export async function withProgress<T>(
  progressToken: ProgressToken | undefined,
  notify: (notification: ProgressNotification) => Promise<void>,
  work: (progress?: Progress) => Promise<T>,
): Promise<T> {
  if (progressToken === undefined) return work();
  let last = { done: -1, at: -Infinity };
  let answered = false;
  try {
    return await work((done, total, message) => {
      const at = performance.now();
      if (answered || done <= last.done || (done < total && at - last.at < MIN_GAP_MS)) return;
      last = { done, at };
      const params = { progressToken, progress: done, total, message };
      // A client that has gone is noticed elsewhere.
      notify({ method: 'notifications/progress', params }).catch(() => undefined);
    });
  } finally {
    answered = true;
  }
}
