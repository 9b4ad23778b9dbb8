// Gathers what explains a failed case, before its teardown changes the device.
import { asError } from '@thumbwright/core';
import type { CaseResult, Failure } from '../results.ts';
import { crashAmong } from '../step/running-step.ts';
import type { DeviceRunner } from './device-runner.ts';

const LOG_LINES = 60;
const MAX_LOG_LINE = 500;

type Evidence = Pick<CaseResult, 'log'> & { error: Failure };

/** Never throws, since the failure matters more than its evidence. `start` is the case's, by `performance.now()`. */
export async function evidenceFor(
  runner: DeviceRunner,
  failure: Failure,
  start: number,
): Promise<Evidence> {
  const { device, steps, options } = runner;
  const last = steps.at(-1);
  if (!last) return { error: failure };
  if (!last.screenshot && !steps.some(({ error }) => error) && options.screenshots !== 'none')
    last.screenshot = await runner.screenshot(undefined, true);
  // The config may give an app a plain name, which logs do not know.
  const app = failure.appError?.app ?? runner.app ?? runner.errorRules.app;
  if (!app?.includes('.')) return { error: failure };

  let error = failure;
  if (!failure.appError) {
    // A crash between two actions shows only as a miss.
    const events = await device.takeCrashes?.(app, start).catch(() => []);
    const crash = crashAmong(events ?? [], app);
    if (crash)
      error = { ...failure, details: [...failure.details, crash.message], appError: crash.event };
  }
  const lines = await device
    .readLog?.(app, performance.now() - start, LOG_LINES)
    .catch((thrown: unknown) => {
      const { code, message } = asError(thrown);
      if (code !== 'UNSUPPORTED')
        last.notes.push(`the app's log could not be read: ${code}: ${message}`);
      return [];
    });
  // Secrets are masked first, since a cut could leave a part of one.
  const log = options.secrets
    .maskAll(lines ?? [])
    .map((line) => (line.length > MAX_LOG_LINE ? `${line.slice(0, MAX_LOG_LINE)}…` : line));
  return { error, log: log.length > 0 ? log : undefined };
}
