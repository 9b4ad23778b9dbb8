import { asError, hasCode } from '@thumbwright/core';
import { HealAttempt } from './attempt.ts';
import type { HealContext } from './context.ts';
import { hideKeyboard, scrollToTarget, useSimilarLabel } from './free-repairs.ts';
import { intentOf } from './intent.ts';
import { askModel } from './model.ts';
import type { FailedAction, HealOutcome } from './types.ts';

/**
 * Tries the free repairs, then a model. Gives undefined, and sends no input, if the failure must
 * not be healed.
 */
export async function heal(
  failed: FailedAction,
  context: HealContext,
): Promise<HealOutcome | undefined> {
  const intent = intentOf(failed);
  if (!intent) return undefined;
  // If a swipe's start is there, then its `to` or `until` failed, and those are not healed.
  const found = await context.elements(intent.targets[0]);
  if (failed.tool === 'swipe' && found.some(({ point }) => point)) return undefined;

  const attempt = new HealAttempt(failed, intent, context, await context.elements());
  // A covered target must be uncovered. No other element may replace it.
  if (failed.error.code === 'COVERED') intent.names = [];
  try {
    const repaired =
      (await attempt.retryAsWritten()) ??
      (await useSimilarLabel(attempt)) ??
      (await hideKeyboard(attempt)) ??
      (await scrollToTarget(attempt));
    if (repaired) return repaired;
    if (!context.ask) return attempt.unhealed('no free repair fits, and no vision provider is set');
    return await askModel(attempt, context.ask);
  } catch (thrown) {
    if (hasCode(thrown, 'CANCELLED')) throw thrown;
    const { code, message } = asError(thrown);
    return attempt.unhealed(`stopped by ${code}: ${message}`);
  }
}
