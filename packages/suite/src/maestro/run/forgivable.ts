import { hasCode, type ErrorCode } from '@thumbwright/core';
import { AppFailure } from '../../step/running-step.ts';

/**
 * What a command found to be otherwise than the flow expects. As in Maestro, a fault of a script,
 * of the flow or of the connection is none of these. Nor is a refusal by the policy or the cap.
 */
const MISSES: ErrorCode[] = [
  'NOT_FOUND',
  'AMBIGUOUS_TARGET',
  'STALE_REF',
  'STALE_FRAME',
  'OFF_SCREEN',
  'COVERED',
  'NO_FOCUSED_FIELD',
  'SCREEN_NOT_IDLE',
  'EXPECT_FAILED',
  'TEXT_MISMATCH',
  'BASELINE_MISMATCH',
  'BASELINE_SIZE',
  'UNCONFIRMED',
  'UNKNOWN_APP',
  'LAUNCH_FAILED',
  'VISION_NOT_SET_UP',
];

/** Whether `optional` turns the error into a warning, and `retry` tries again after it. */
export const isForgivable = (error: unknown): boolean =>
  hasCode(error, ...MISSES) && !(error instanceof AppFailure);
