// The cost of XPath or a regular expression can be exponential in its length, and nothing else runs
// while it is evaluated.
import { createContext, Script, type Context } from 'node:vm';
import { quote, ThumbwrightError } from '@thumbwright/core';

export const TIME_LIMIT_MS = 2000;

let runner: { script: Script; sandbox: Context } | undefined;

/** Only a script's timeout can stop code that never yields. */
export function runWithin<T>(timeout: number, run: () => T): T {
  const { script, sandbox } = (runner ??= {
    script: new Script('run()'),
    sandbox: createContext(),
  });
  sandbox.run = run;
  try {
    return script.runInContext(sandbox, { timeout }) as T;
  } finally {
    sandbox.run = undefined;
  }
}

export const isTimeout = (error: unknown): boolean =>
  (error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';

/** Runs a search that tests regular expressions. `written` names it in the error. */
export function searchInTime<T>(written: string, search: () => T): T {
  try {
    return runWithin(TIME_LIMIT_MS, search);
  } catch (error) {
    if (!isTimeout(error)) throw error;
    throw new ThumbwrightError(
      'BAD_TARGET',
      `the search for ${quote(written, 80)} needs more than the limit of ${TIME_LIMIT_MS / 1000} s here`,
      'Simplify its regular expression: a repeat inside a repeat, as in (a+)+, is slow to fail.',
    );
  }
}
