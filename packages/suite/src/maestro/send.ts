// Sends input, and waits for the screen to rest as long as a flow allows.
import type { Action, ActionResult } from '../device.ts';
import { takeChanging } from './look-up.ts';
import type { FlowStep } from './step.ts';

/** Maestro's MAX_TIMEOUT_WAIT_TO_SETTLE_MS. */
const MAX_SETTLE_MS = 30_000;
/** How long an action has already waited when it calls the screen unsettled. */
const WAITED_MS = 2000;

/**
 * Every action waits a moment for the screen to rest. `settleMs` is a flow's
 * `waitToSettleTimeoutMs`, which can allow it longer.
 */
export async function settle(
  step: FlowStep,
  { verdict }: ActionResult,
  display?: number,
  settleMs = 0,
): Promise<void> {
  const left = Math.min(settleMs, MAX_SETTLE_MS) - WAITED_MS;
  if (verdict !== 'unsettled' || left <= 0) return;
  if (await step.device.waitUntilStill(left, display)) takeChanging(step);
  step.state.lastInteraction = performance.now();
}

export async function send(
  step: FlowStep,
  action: Action,
  settleMs?: number,
): Promise<ActionResult> {
  const result = await step.send(action);
  await settle(step, result, action.display, settleMs);
  return result;
}
