// Apps log tokens that a run was never told of, and reports are passed on. So what an app wrote
// also loses whatever looks like a credential.
import { MASK, maskCredentials, namesSecret } from '@thumbwright/policy';
import type { CaseResult, Failure } from '../results.ts';

/** The time, the level and the tag, then the message. */
const LOG_LINE = /^([\d :.-]+[A-Z] (.*?): )(.*)$/s;
/** The names in a stack's frame only look like secrets. */
const FRAME = /^\s*(at )?[\w.$<>/-]+\([\w$. -]+(:-?\d+)*\)$/;

const maskLine = (line: string): string => (FRAME.test(line) ? line : maskCredentials(line));

export function maskLogLine(line: string): string {
  const [, head = '', tag = '', message = line] = LOG_LINE.exec(line) ?? [];
  // A tag such as "Auth" names no value, unless one word is all that follows: Log.d("token", token).
  const isValue = /^\S+$/.test(message) && namesSecret(tag);
  return head + (isValue ? MASK : maskLine(message));
}

function maskFailure(failure: Failure): Failure {
  const { appError, message, details } = failure;
  if (!appError) return failure;
  const { app = '', text, frames } = appError;
  return {
    ...failure,
    // Otherwise it is about the screen, and the app's error was found later.
    message: message.includes(app) ? maskCredentials(message) : message,
    details: details.map(maskLine),
    appError: { ...appError, text: maskCredentials(text), frames: frames?.map(maskLine) },
  };
}

/** For a case whose known secrets have been masked. */
export const maskAppCredentials = (result: CaseResult): CaseResult => ({
  ...result,
  log: result.log?.map(maskLogLine),
  error: result.error && maskFailure(result.error),
  retried: result.retried.map(maskFailure),
  steps: result.steps.map((step) => ({
    ...step,
    notes: step.notes.map((note) =>
      /^(crash|anr|error|toast) /.test(note) ? maskCredentials(note) : note,
    ),
    error: step.error && maskFailure(step.error),
  })),
});
