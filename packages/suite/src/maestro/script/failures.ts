import { quote, ThumbwrightError } from '@thumbwright/core';
import { MAX_MEMORY_MB, MAX_RESULT_LENGTH, type Job, type Outcome } from './messages.ts';

/** The variable by which a flow sets how long each script may compute. */
export const TIMEOUT_VARIABLE = 'THUMBWRIGHT_SCRIPT_TIMEOUT_MS';
const MAX_MESSAGE_LENGTH = 1000;

export const nameOf = ({ file, source }: Job): string =>
  file ?? `the expression ${quote(source.trim(), 80)}`;

/** The ellipsis lets the start of a secret be masked. */
export const shortened = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length)}…` : text;

export function errorOf(outcome: Exclude<Outcome, { value: string }>, job: Job): ThumbwrightError {
  const what = nameOf(job);
  if ('thrown' in outcome) {
    // JSON.parse quotes one word of its input, which is too little of a secret to be masked.
    const thrown = outcome.thrown.replace(/(unexpected token): '[\p{L}\p{N}_$]+'/u, '$1');
    const message = shortened(thrown, MAX_MESSAGE_LENGTH);
    const place = placeIn(outcome.stack);
    const cause = place ? `${place}: ${message}` : `${what} threw ${message}`;
    return new ThumbwrightError('SCRIPT_FAILED', cause, hintFor(message));
  }
  switch (outcome.limit) {
    case 'time': {
      const hint = `Look for an endless loop, or raise ${TIMEOUT_VARIABLE} in the flow's env.`;
      return new ThumbwrightError('TIMEOUT', `${what} ran for over ${job.timeoutMs} ms`, hint);
    }
    case 'memory': {
      const cause = `${what} ran out of memory, of which a flow's scripts have ${MAX_MEMORY_MB} MB`;
      return new ThumbwrightError('TOO_LARGE', cause, 'Work on less data at once.');
    }
    case 'stack': {
      const cause = `${what} nested its calls too deeply`;
      return new ThumbwrightError('SCRIPT_FAILED', cause, 'Look for a recursion without an end.');
    }
    case 'result': {
      const cause = `${what} gave over ${MAX_RESULT_LENGTH} characters`;
      return new ThumbwrightError('TOO_LARGE', cause, 'Keep large values in output.');
    }
  }
}

function hintFor(message: string): string {
  if (/not a function|not a constructor/.test(message))
    return 'Check that each name is defined: scripts have no require, fetch, timers or Java.';
  // Flows from Maestro 1 share a `var` between scripts, which Maestro 2 does not allow either.
  if (message.includes('of undefined'))
    return 'Check that each name is defined. A var ends with its script, so share values through output.';
  return 'Correct the script, or what it checks.';
}

/** The innermost line of a stack trace that is in a file. Other code has a name in angle brackets. */
function placeIn(stack: string): string | undefined {
  return stack
    .slice(0, 10_000)
    .split('\n')
    .map((line) => /^\s*at (?:.*? \()?(.+?:\d+)(?::\d+)?\)?$/.exec(line)?.[1])
    .find((place) => place !== undefined && !place.startsWith('<'));
}
