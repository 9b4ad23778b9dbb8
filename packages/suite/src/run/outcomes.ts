// Builds the results of runs, and of cases that did not run.
import { ThumbwrightError } from '@thumbwright/core';
import { Secrets } from '@thumbwright/policy';
import type { CaseLabel, CaseResult, RunResult, StepResult } from '../results.ts';
import { maskAppCredentials } from './app-credentials.ts';
import { failureOf, maskCase } from './masking.ts';

export function skipped(label: CaseLabel, reason: string, steps: StepResult[] = []): CaseResult {
  return {
    ...label,
    status: 'skipped',
    reason,
    durationMs: 0,
    steps,
    retried: [],
    screenErrors: [],
  };
}

/** A failure outside any case is reported as a failed hook, so that CI shows why nothing ran. */
export function failedHook(name: string, error: unknown, secrets: Secrets): CaseResult {
  const failure = { status: 'failed', hook: true, error: failureOf(error, secrets) } as const;
  return { ...skipped({ name }, ''), ...failure, reason: undefined };
}

/** Starts the clock. The function that it gives ends the run, and masks what is in it. */
export function startRun(
  name: string,
  { secrets, signal, dryRun = false }: { secrets: Secrets; signal?: AbortSignal; dryRun?: boolean },
): (cases: CaseResult[], notices?: string[]) => RunResult {
  const [startedAt, start] = [new Date().toISOString(), performance.now()];
  return (cases, notices = []) => ({
    name,
    startedAt,
    durationMs: Math.round(performance.now() - start),
    dryRun,
    interrupted: signal?.aborted ?? false,
    cases: cases.map((result) => maskAppCredentials(maskCase(result, secrets))),
    notices: secrets.maskAll(notices),
  });
}

/** The result to report for a suite that was refused. */
export function refusedRun(name: string, error: unknown, secrets: Secrets): RunResult {
  return startRun(name, { secrets })([failedHook('Check the suite', error, secrets)]);
}

/** The result that the reports hold from the start of a run, in case it never comes to its end. */
export function unfinishedRun(name: string): RunResult {
  const hint = 'It is still running, or it was killed or could not start: see its output.';
  const error = new ThumbwrightError('CANCELLED', 'the run has not finished', hint);
  const secrets = new Secrets();
  return startRun(name, { secrets })([failedHook('Finish the run', error, secrets)]);
}
