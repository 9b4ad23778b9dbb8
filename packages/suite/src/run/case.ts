import { quote, ThumbwrightError } from '@thumbwright/core';
import type { Case, ErrorDefinition } from '../project/types.ts';
import type { Lane } from './lane.ts';
import { failureOf } from './masking.ts';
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

/** The error definitions that are on the screen, and the failure if there are any or it cannot be told. */
async function checkScreen(lane: Lane): Promise<{ shown: ErrorDefinition[]; failure?: Failure }> {
  const shown: ErrorDefinition[] = [];
  let failure: Failure | undefined;
  for (const definition of lane.project.errors) {
    // A match takes any white space for a space, and a tab keeps " >> " from parting the target.
    const target = `contains=${definition.match.replaceAll(' >> ', ' >>\t')}`;
    const { error } = await lane.call('wait_for', { target, state: 'gone', timeout_ms: 0 });
    if (error?.code === 'EXPECT_FAILED' && !error.inconclusive) shown.push(definition);
    else if (error) failure ??= failureOf(error, lane.options.secrets, definition.at);
    if (error && error.code !== 'EXPECT_FAILED') break;
  }
  if (shown.length === 0) return { shown, failure };
  const texts = shown.map(({ code, match }) => `${code} ${quote(match, 80)}`).join(', ');
  const hint = 'An error definition matches it: look at the last screenshot.';
  const error = new ThumbwrightError('EXPECT_FAILED', `the screen shows ${texts}`, hint);
  return { shown, failure: failureOf(error, lane.options.secrets) };
}

/** A case that leaves the device changed for the next one has failed. */
async function restoreSettings(lane: Lane): Promise<Failure | undefined> {
  try {
    const restored = (await lane.restoreSettings?.()) ?? [];
    if (restored.length > 0)
      lane.steps.at(-1)?.notes.push(`after the case, ${restored.join(', ')}`);
    return undefined;
  } catch (error) {
    return failureOf(error, lane.options.secrets);
  }
}

/** One attempt at a case. Without `hooks` it is itself a hook of the suite. */
export async function runCase(lane: Lane, each: Case, hooks?: Hooks): Promise<CaseResult> {
  const start = performance.now();
  const { signal } = lane.options;
  lane.steps = [];
  let error = await runAll(lane, [...(hooks?.setup ?? []), each]);
  let screenErrors: ErrorDefinition[] = [];
  if (hooks && !signal.aborted) {
    const { shown, failure } = await checkScreen(lane);
    screenErrors = shown;
    error ??= failure;
    // A finger that a failed case left down would spoil its teardown and the next case.
    if (error) await lane.call('let_go', {});
    const late = await runAll(lane, hooks.teardown);
    await lane.call('let_go', {});
    const unrestored = await restoreSettings(lane);
    error ??= late ?? unrestored;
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
