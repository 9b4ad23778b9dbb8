import { ThumbwrightError } from '@thumbwright/core';

export function badArgument(cause: string, hint: string): ThumbwrightError {
  return new ThumbwrightError('BAD_ARGUMENT', cause, hint);
}

export function homeNotWritable(cause: string): ThumbwrightError {
  const hint = 'Set THUMBWRIGHT_HOME to a writable folder.';
  return new ThumbwrightError('STORAGE_FAILED', cause, hint);
}
