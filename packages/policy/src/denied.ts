import { ThumbwrightError } from '@thumbwright/core';

export function denied(cause: string, hint: string): ThumbwrightError {
  return new ThumbwrightError('POLICY_DENIED', cause, hint);
}
