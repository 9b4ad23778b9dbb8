import { asError, ThumbwrightError } from '@thumbwright/core';
import { MASK, namesSecret, SHORTEST_SECRET, wordsOfName, type Secrets } from '@thumbwright/policy';
import { cellsIn } from '../project/file-contents.ts';
import type { Project, SourceLocation } from '../project/types.ts';
import type { CaseResult, Failure, StepResult } from '../results.ts';
import { environmentIn } from '../step/cells.ts';
import { AppFailure } from '../step/running-step.ts';

const MARKED = /^(\w+\s*=\s*)?(@:.*)$/s;

/** Learns the secrets that are written in the project, before anything can quote one. */
export function learnSecrets(project: Project, secrets: Secrets, moreCells: string[] = []): void {
  for (const cell of [...cellsIn(project), ...moreCells]) {
    const marked = MARKED.exec(cell)?.[2];
    if (marked !== undefined && environmentIn(marked) === undefined) secrets.add(marked.slice(2));
  }
}

/** Before another word, "auth" names a part of an app, as in `auth_email`. */
export const namesCredential = (name: string): boolean =>
  namesSecret(wordsOfName(name).replace(/\bauth /g, ''));

/** Texts that go by the name of a password or another credential become secrets, wherever else they turn up. */
export function learnIfPassword(name: string, texts: string[], secrets: Secrets): void {
  if (!namesCredential(name)) return;
  for (const text of texts) learnSecret(text, secrets);
}

export function learnSecret(text: string, secrets: Secrets): void {
  if (text.length >= SHORTEST_SECRET && !/^<\w+>$/.test(text)) secrets.add(text);
}

/** `hidden` says that the step typed text which reports do not show. */
export function failureOf(
  thrown: unknown,
  secrets: Secrets,
  at?: SourceLocation,
  hidden = false,
): Failure {
  const { code, message, hint, details, inconclusive } = asError(thrown);
  // These errors quote what a field holds instead, or single characters of the text.
  const partial =
    (hidden || secrets.any) && (code === 'TEXT_MISMATCH' || code === 'UNTYPEABLE_TEXT');
  const said = partial ? message.replace(/"(?:[^"\\]|\\.)*"|U\+\w+/g, MASK) : message;
  const crash = thrown instanceof AppFailure && { appError: thrown.event };
  const words = secrets.maskAll({ message: said, hint, details: partial ? [] : details, ...crash });
  return { code, at, ...words, ...(inconclusive && { inconclusive }) };
}

/** For the error that refuses a suite, whose details quote its files. */
export function maskError(thrown: unknown, secrets: Secrets): ThumbwrightError {
  const { code, message, hint, details } = asError(thrown);
  return new ThumbwrightError(code, message, hint, { details: secrets.maskAll(details) });
}

export function maskStep(step: StepResult, secrets: Secrets): StepResult {
  const { params, text, label, target, output, notes, warnings, healing, error } = step;
  const masked = secrets.maskAll({ params, text, label, target, output, notes, warnings, healing });
  const marks = step.marks?.map((mark) => ({ ...mark, label: secrets.maskAll(mark.label) }));
  return { ...step, ...masked, marks, error: error && maskFailure(error, secrets) };
}

/** A value may turn out to be a secret after a step has shown it, so a case is masked after it has ended. */
export function maskCase(result: CaseResult, secrets: Secrets): CaseResult {
  const { steps, error, retried, screenErrors } = result;
  return {
    ...result,
    steps: steps.map((step) => maskStep(step, secrets)),
    notRun: result.notRun?.map((step) => maskStep(step, secrets)),
    log: secrets.maskAll(result.log),
    retried: retried.map((failure) => maskFailure(failure, secrets)),
    error: error && maskFailure(error, secrets),
    screenErrors: secrets.maskAll(screenErrors),
    properties: secrets.maskAll(result.properties),
  };
}

function maskFailure({ code, at, ...words }: Failure, secrets: Secrets): Failure {
  return { code, at, ...secrets.maskAll(words) };
}
