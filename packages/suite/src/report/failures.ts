// What the page, JUnit and the console all say of a failure.
import { withLocation } from '../problems.ts';
import type { CaseResult, Failure } from '../results.ts';

export const failureText = ({ code, message, hint, at }: Failure): string =>
  withLocation(at, `${code}: ${message}. ${hint}`);

/** The exception of a crash or logged error, and its first frames. */
export function stackOf({ appError }: Failure): string[] {
  if (!appError) return [];
  return [
    appError.text,
    ...(appError.frames ?? []).map((frame) => `    at ${frame.replace(/^\s*at /, '')}`),
  ];
}

/** The details that the stack does not repeat. */
export const detailsOf = ({ details, appError }: Failure): string[] =>
  details.filter((line) => !appError?.frames?.includes(line));

export function failureLines(failure: Failure): string[] {
  const details = detailsOf(failure);
  const stack = stackOf(failure);
  const isNamed = details.length === 0 && failure.message.includes(stack[0] ?? '');
  return [failureText(failure), ...details, ...stack.slice(isNamed ? 1 : 0)];
}

export interface PlacedFailure {
  failure: Failure;
  /** The index of the step that had it. */
  index?: number;
}

/** The case's own failure, then those of its other steps, such as a teardown's. */
export function failuresOf({ error, steps }: CaseResult): PlacedFailure[] {
  const ofSteps = steps.flatMap((step, index) =>
    step.error ? { failure: step.error, index } : [],
  );
  if (!error) return ofSteps;
  const own = ofSteps.find(({ failure }) => failureText(failure) === failureText(error));
  return [{ failure: error, index: own?.index }, ...ofSteps.filter((each) => each !== own)];
}
