// The first half of an action: everything up to the moment when input can go out.
import { ThumbwrightError } from '@thumbwright/core';
import { parseQuery, type Found } from '../locate/finder.ts';
import type { Snapshot } from '../read/snapshot.ts';
import { Condition } from '../waiting.ts';
import type { Hands, Plan } from './plan.ts';
import type { ActionOptions } from './result.ts';
import { takeBaseline, type Baseline } from './verdict.ts';

export type Planner = (hands: Hands) => Promise<Plan>;

/** An expectation, and how it stood before the action. */
export interface Pending {
  condition: Condition;
  already: boolean;
  before?: Found;
}

export interface Prepared {
  plan: Plan;
  awaited: Pending[];
  snapshot?: Snapshot;
  baseline?: Baseline;
}

const MAX_ATTEMPTS = 3;

/** Finds the target again if the screen has changed under it, until two readings agree. */
export async function prepare(
  planner: Planner,
  hands: Hands,
  options: ActionOptions,
): Promise<Prepared> {
  const { perception, aims, turns, signal, readBack } = hands;
  for (const target of [options.expect, options.expectAbsent]) {
    if (target !== undefined) parseQuery(target);
  }
  for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
    aims.restart();
    const plan = await planner(hands);
    const { awaited, snapshot } = await checkBeforehand(plan, hands, options);
    const baseline = readBack
      ? await takeBaseline(perception, plan.display, snapshot, signal)
      : undefined;
    if (await aims.mayHaveMoved(baseline?.picture)) continue;
    // Frames and expectations take long enough for the display to turn.
    if (baseline?.picture || awaited.length > 0) await turns.refuseIfTurned();
    return { plan, awaited, snapshot, baseline };
  }
  const cause = `the target moved each of the ${MAX_ATTEMPTS} times that it was found`;
  throw new ThumbwrightError('STALE_FRAME', cause, 'Wait for the screen to settle, and try again.');
}

/** Sets up the expectations, and notes which of them hold already. */
async function checkBeforehand(
  plan: Plan,
  { perception, signal }: Hands,
  options: ActionOptions,
): Promise<Pick<Prepared, 'awaited' | 'snapshot'>> {
  let { snapshot } = plan;
  const awaited: Pending[] = [];
  const wanted = { visible: options.expect, gone: options.expectAbsent };
  for (const state of ['visible', 'gone'] as const) {
    const target = wanted[state];
    if (target === undefined) continue;
    const condition = await Condition.of(perception, target, state, plan.display);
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
