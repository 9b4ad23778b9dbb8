import { asError, quote, ThumbwrightError } from '@thumbwright/core';
import type { ErrorDefinition, SourceLocation } from '../project/types.ts';
import type { CaseLabel, CaseResult, Failure, StepResult } from '../results.ts';
import { eventNote } from '../step/app-errors.ts';
import type { DeviceRunner } from './device-runner.ts';
import { evidenceFor } from './evidence.ts';
import { failureOf } from './masking.ts';

/** After one of these codes, the device cannot run the next case. */
const DEVICE_LOST = /^(NO_DEVICE|DEVICE_|CONNECTION_LOST|ADB_|NOT_ADB)/;

/** What one attempt at a case does. Each part throws if it fails. */
export interface CaseWork {
  label: CaseLabel;
  /** Where a failure before the first step is reported. */
  at?: SourceLocation;
  /** It is the suite's setup or teardown, after which nothing is put back. */
  hook?: true;
  run: () => Promise<void>;
  /** Runs after a failure too, though not after a cancel. */
  tearDown?: () => Promise<void>;
  /** Runs last, whatever has happened. */
  close?: () => Promise<void>;
  /** Gives the result as it is to be reported. */
  finish?: (result: CaseResult) => CaseResult;
  /** Texts that must not be on the screen at the end. */
  errorDefinitions?: ErrorDefinition[];
  /** If the case passes, the next one starts from the settings that it has left. */
  keepsSettings?: boolean;
}

async function failureIn(
  runner: DeviceRunner,
  part: (() => Promise<void>) | undefined,
  notRun: StepResult[],
  at?: SourceLocation,
): Promise<Failure | undefined> {
  try {
    await part?.();
    return undefined;
  } catch (error) {
    for (const step of runner.takeNotRun(error)) notRun.push(step);
    return runner.failureOf(error, at);
  }
}

/**
 * The error definitions that are on the screen, and a failure if there are any or the screen
 * cannot be read.
 */
async function checkScreen(
  runner: DeviceRunner,
  definitions: ErrorDefinition[],
): Promise<{ shown: ErrorDefinition[]; failure?: Failure }> {
  const shown: ErrorDefinition[] = [];
  let failure: Failure | undefined;
  for (const definition of definitions) {
    // A match takes any white space for a space, and a tab keeps " >> " from parting the target.
    const target = `contains=${definition.match.replaceAll(' >> ', ' >>\t')}`;
    const error = await runner.device.waitFor(target, 'gone', 0).then(() => undefined, asError);
    if (error?.code === 'EXPECT_FAILED' && !error.inconclusive) shown.push(definition);
    else if (error) failure ??= failureOf(error, runner.options.secrets, definition.at);
    if (error && error.code !== 'EXPECT_FAILED') break;
  }
  if (shown.length === 0) return { shown, failure };
  const texts = shown.map(({ code, match }) => `${code} ${quote(match, 80)}`).join(', ');
  const hint = 'An error definition matches it: look at the last screenshot.';
  const error = new ThumbwrightError('EXPECT_FAILED', `the screen shows ${texts}`, hint);
  return { shown, failure: failureOf(error, runner.options.secrets) };
}

/** Judges the errors that no step has. They are often why a step failed, so its failure names them. */
async function checkErrors(runner: DeviceRunner, failure?: Failure): Promise<Failure | undefined> {
  const { secrets } = runner.options;
  const last = runner.steps.at(-1);
  try {
    // An error that cannot fail the case is not worth waiting for.
    const thorough = runner.errorRules.failOnErrors !== 'none';
    const late = (await runner.device.takeErrors?.(thorough)) ?? [];
    last?.notes.push(...late.map(eventNote).filter((note) => !last.notes.includes(note)));
    runner.appErrors.push(...late);
  } catch (thrown) {
    const { code, message } = asError(thrown);
    last?.notes.push(`not checked for errors: ${code}: ${message}`);
  }
  const error = runner.judgeErrors();
  if (!error) return failure;
  const own = failureOf(error, secrets, last?.at);
  if (!failure) return own;
  if (failure.message === own.message) return failure;
  const details = [...failure.details, own.message, ...own.details];
  return { ...failure, details, appError: failure.appError ?? own.appError };
}

/** A failure here does not change the case's result. */
const releaseAll = ({ device }: DeviceRunner): Promise<void> =>
  device.releaseAll().catch(() => undefined);

/** A case that leaves the device changed for the next one has failed. */
async function restoreSettings(runner: DeviceRunner): Promise<Failure | undefined> {
  try {
    const restored = (await runner.restoreSettings?.()) ?? [];
    if (restored.length > 0)
      runner.steps.at(-1)?.notes.push(`after the case, ${restored.join(', ')}`);
    return undefined;
  } catch (error) {
    return failureOf(error, runner.options.secrets);
  }
}

/** One attempt at a case. */
export async function runCase(runner: DeviceRunner, work: CaseWork): Promise<CaseResult> {
  const start = performance.now();
  const { signal } = runner.options;
  runner.steps = [];
  // Errors from before the case are not its fault.
  await runner.device.takeErrors?.(false).catch(() => []);
  runner.appErrors.length = 0;
  const notRun: StepResult[] = [];
  let log: string[] | undefined;
  let error = await failureIn(runner, work.run, notRun, work.at);
  const explain = async (): Promise<void> => {
    if (!error || signal.aborted || DEVICE_LOST.test(error.code)) return;
    ({ error, log } = await evidenceFor(runner, error, start));
  };
  if (!signal.aborted) error = await checkErrors(runner, error);
  let screenErrors: ErrorDefinition[] = [];
  const tidy = (): boolean => !work.hook && !signal.aborted;
  if (tidy()) {
    const { shown, failure } = await checkScreen(runner, work.errorDefinitions ?? []);
    screenErrors = shown;
    error ??= failure;
    await explain();
    // A finger that a failed case left down would spoil its teardown and the next case.
    if (error) await releaseAll(runner);
    runner.inTeardown = true;
    let late = await failureIn(runner, work.tearDown, notRun);
    runner.inTeardown = false;
    if (work.tearDown && !signal.aborted) late = await checkErrors(runner, late);
    await releaseAll(runner);
    if (!error && late) {
      error = late;
      await explain();
    }
  } else await explain();
  const unclosed = await failureIn(runner, work.close, notRun);
  error ??= unclosed;
  if (tidy() && (error || !work.keepsSettings)) {
    const unrestored = await restoreSettings(runner);
    error ??= unrestored;
  }
  const result: CaseResult = {
    ...work.label,
    hook: work.hook,
    device: runner.device.id,
    status: error ? 'failed' : 'passed',
    durationMs: Math.round(performance.now() - start),
    steps: runner.steps,
    notRun: notRun.length > 0 ? notRun : undefined,
    log,
    retried: [],
    error,
    screenErrors,
    noDevice: DEVICE_LOST.test(error?.code ?? '') || undefined,
  };
  return work.finish?.(result) ?? result;
}
