import { hasCode, throwIfAborted, ThumbwrightError } from '@thumbwright/core';

export function isTreeFailure(error: unknown): error is ThumbwrightError {
  return hasCode(error, 'SCREEN_NOT_IDLE', 'DUMP_FAILED', 'AUTOMATION_BUSY');
}

/** Whether the device answered, but its screen could not be read. */
export function isReadFailure(error: unknown): error is ThumbwrightError {
  return isTreeFailure(error) || hasCode(error, 'SECURE_SCREEN', 'CAPTURE_FAILED', 'OCR_FAILED');
}

/** For a capture that a call can do without. A cancel, or a fault of ours, still ends the call. */
export function throwUnlessDeviceFailure(error: unknown, signal: AbortSignal | undefined): void {
  throwIfAborted(signal);
  if (hasCode(error, 'INTERNAL') || !(error instanceof ThumbwrightError)) throw error;
}
