// Waits after input for as long as a flow's waitToSettleTimeoutMs allows.
import { sleep } from '@thumbwright/core';
import type { ActionResult } from '../device.ts';
import type { FlowStep } from './types.ts';

/** Maestro's MAX_TIMEOUT_WAIT_TO_SETTLE_MS. */
const MAX_SETTLE_MS = 30_000;
/** How long an action that reads the screen back waits, before it calls the screen unsettled. */
const READ_BACK_MS = 2000;

/** An action's `reply`. A flow that allows less time than a read-back may take gets none. */
export const replyWithin = (settleMs = Infinity): 'none' | undefined =>
  settleMs < READ_BACK_MS ? 'none' : undefined;

/** Waits for what is left of `settleMs` after an action. */
export async function settle(
  step: FlowStep,
  { verdict }: ActionResult,
  display?: number,
  settleMs?: number,
): Promise<void> {
  if (settleMs === undefined) return;
  const left = Math.min(settleMs, MAX_SETTLE_MS) - READ_BACK_MS;
  if (verdict === undefined && left < 0) await sleep(Math.max(0, settleMs), step.signal);
  else if (verdict === 'unsettled' && left > 0)
    step.state.mayBeMoving = !(await step.device.waitUntilStill(left, display));
  step.state.lastInteraction = performance.now();
}
