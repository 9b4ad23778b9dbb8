// The first half of an action: everything up to the moment when input can go out.
import { ThumbwrightError } from '@thumbwright/core';
import { parseQuery, type FindResult } from '../locate/target-finder.ts';
import type { Snapshot } from '../read/snapshot.ts';
import { Condition } from '../waiting.ts';
import type { ActionContext, Plan } from './plan.ts';
import type { ActionOptions } from './result.ts';
import { takeBaseline, type Baseline } from './verdict.ts';

export type Planner = (context: ActionContext) => Promise<Plan>;

/** An expectation, and whether it held before the action. */
export interface PendingExpectation {
  condition: Condition;
  already: boolean;
  before?: FindResult;
}

interface Prepared {
  plan: Plan;
  awaited: PendingExpectation[];
  snapshot?: Snapshot;
  baseline?: Baseline;
}

const MAX_ATTEMPTS = 3;

/** Plans the action, and plans it again while the screen changes under its target. */
export async function prepare(
  planner: Planner,
  context: ActionContext,
  options: ActionOptions,
): Promise<Prepared> {
  const { perception, targets, rotation, signal, readBack } = context;
  for (const target of [options.expect, options.expectAbsent]) {
    if (target !== undefined) parseQuery(target);
  }
  for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
    targets.restart();
    const plan = await planner(context);
    const { awaited, snapshot } = await checkBeforehand(plan, context, options);
    const baseline = readBack
      ? await takeBaseline(perception, plan.display, snapshot, signal)
      : undefined;
    if (await targets.mayHaveMoved(baseline?.sample)) continue;
    // Frames and expectations take long enough for the display to rotate.
    if (baseline?.sample || awaited.length > 0) await rotation.throwIfRotated();
    return { plan, awaited, snapshot, baseline };
  }
  const cause = `the target moved each of the ${MAX_ATTEMPTS} times that it was found`;
  throw new ThumbwrightError('STALE_FRAME', cause, 'Wait for the screen to settle, and try again.');
}

/** Sets up the expectations, and notes which of them hold already. */
async function checkBeforehand(
  plan: Plan,
  { perception, signal }: ActionContext,
  options: ActionOptions,
): Promise<Pick<Prepared, 'awaited' | 'snapshot'>> {
  let { snapshot } = plan;
  const awaited: PendingExpectation[] = [];
  const wanted = { visible: options.expect, gone: options.expectAbsent };
  for (const state of ['visible', 'gone'] as const) {
    const target = wanted[state];
    if (target === undefined) continue;
    const condition = await Condition.create(perception, target, state, plan.display);
    const { holds, found } = await condition.check({
      snapshot,
      claim: 'none',
      paid: false,
      signal,
    });
    if (found?.snapshot.display.id === plan.display) snapshot ??= found.snapshot;
    awaited.push({ condition, already: holds, before: found });
  }
  return { awaited, snapshot };
}
