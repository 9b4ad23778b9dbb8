import { asError, quote, ThumbwrightError } from '@thumbwright/core';
import type { Case, ErrorDefinition } from '../project/types.ts';
import type { Lane } from './lane.ts';
import { failureOf } from './masking.ts';
import { elementsOf } from './targets.ts';
import type { CaseResult, Failure } from './types.ts';

/** After one of these, the device is no use to the next case. */
const DEVICE_LOST = /^(NO_DEVICE|DEVICE_|CONNECTION_LOST|ADB_UNREACHABLE)/;

export interface Hooks {
  setup: Case[];
  teardown: Case[];
}

/** Gives the first failure. */
async function runAll(lane: Lane, cases: Case[]): Promise<Failure | undefined> {
  const from = lane.steps.length;
  try {
    for (const { keyword } of cases.flatMap(({ steps }) => steps)) await lane.runModule(keyword, 0);
    return undefined;
  } catch (error) {
    const own = lane.steps.slice(from).findLast((step) => step.error)?.error;
    return own ?? failureOf(error, lane.options.secrets);
  }
}

async function screenErrorsOf({ project, call }: Lane): Promise<ErrorDefinition[]> {
  if (project.errors.length === 0) return [];
  const reply = await call('observe', {});
  if (reply.error) throw reply.error;
  const fold = (text: string): string => text.toLowerCase().replace(/\s+/g, ' ');
  const texts = elementsOf(reply).flatMap(({ label, value = '' }) => [fold(label), fold(value)]);
  return project.errors.filter(({ match }) => texts.some((text) => text.includes(fold(match))));
}

/** One attempt at a case. Without `hooks` it is itself a hook of the suite. */
export async function runCase(lane: Lane, each: Case, hooks?: Hooks): Promise<CaseResult> {
  const start = performance.now();
  const { signal, secrets } = lane.options;
  lane.steps = [];
  let error = await runAll(lane, [...(hooks?.setup ?? []), each]);
  let screenErrors: ErrorDefinition[] = [];
  if (hooks && !signal.aborted) {
    try {
      screenErrors = await screenErrorsOf(lane);
      const shown = screenErrors.map(({ code, match }) => `${code} ${quote(match, 80)}`).join(', ');
      const hint = 'An error definition matches it: look at the last screenshot.';
      if (shown) throw new ThumbwrightError('EXPECT_FAILED', `the screen shows ${shown}`, hint);
    } catch (thrown) {
      error ??= failureOf(asError(thrown), secrets);
    }
    // A finger that a failed case left down would spoil its teardown and the next case.
    if (error) await lane.call('let_go', {});
    const late = await runAll(lane, hooks.teardown);
    error ??= late;
    await lane.call('let_go', {});
  }
  return {
    name: each.name,
    hook: hooks ? undefined : true,
    device: lane.device,
    status: error ? 'failed' : 'passed',
    durationMs: Math.round(performance.now() - start),
    steps: lane.steps,
    retried: [],
    error,
    screenErrors,
    noDevice: DEVICE_LOST.test(error?.code ?? '') || undefined,
  };
}
