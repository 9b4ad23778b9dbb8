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
/** Another read of the display would take longer than this. */
const JUST_NOW_MS = 50;

/** Plans the action, and plans it again while the screen changes under its target. */
export async function prepare(
  planner: Planner,
  context: ActionContext,
  options: ActionOptions,
): Promise<Prepared> {
  const { perception, targets, rotation, signal, readBack } = context;
  const wanted = { visible: options.expect, gone: options.expectAbsent };
  const expectations = (['visible', 'gone'] as const).flatMap((state) =>
    wanted[state] === undefined ? [] : { target: wanted[state], state },
  );
  for (const { target } of expectations) parseQuery(target);
  for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
    targets.restart();
    const plan = await planner(context);
    let { snapshot } = plan;
    const awaited: PendingExpectation[] = [];
    for (const { target, state } of expectations) {
      const condition = await Condition.create(perception, target, state, plan.display);
      const check = await condition.check({ snapshot, claim: 'none', paid: false, signal });
      if (check.found?.snapshot.display.id === plan.display) snapshot ??= check.found.snapshot;
      awaited.push({ condition, already: check.holds, before: check.found });
    }
    const baseline = readBack
      ? await takeBaseline(perception, plan.display, snapshot, signal)
      : undefined;
    if (await targets.mayHaveMoved(baseline)) continue;
    // Frames and further reads take long enough for the display to rotate.
    const readAgain = awaited.some(
      ({ condition, before }) =>
        before?.snapshot !== plan.snapshot ||
        condition.target.path.some(({ kind }) => kind === 'image'),
    );
    const isNewFrame =
      baseline?.sample !== undefined && baseline.sample !== (await snapshot?.sample);
    const confirmedAt = baseline?.snapshot?.rows?.confirmedAt ?? -Infinity;
    const isOldDigest =
      baseline?.digest !== undefined && performance.now() - confirmedAt > JUST_NOW_MS;
    if (baseline?.sample || isOldDigest || readAgain) await rotation.throwIfRotated(isNewFrame);
    return { plan, awaited, snapshot, baseline };
  }
  const cause = `the target moved each of the ${MAX_ATTEMPTS} times that it was found`;
  throw new ThumbwrightError('STALE_FRAME', cause, 'Wait for the screen to settle, and try again.');
}
