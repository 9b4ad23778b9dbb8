import { ThumbwrightError } from '@thumbwright/core';

export function homeNotWritable(cause: string): ThumbwrightError {
  const hint = 'Set THUMBWRIGHT_HOME to a writable folder.';
  return new ThumbwrightError('STORAGE_FAILED', cause, hint);
}
