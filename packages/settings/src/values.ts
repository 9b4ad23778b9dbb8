import { didYouMean, quote, ThumbwrightError } from '@thumbwright/core';
import type { Kind } from './kinds.ts';

/** Where a value was written. */
export interface Origin {
  code: 'BAD_CONFIG' | 'BAD_ARGUMENT';
  /** Such as `--ocr`, or `ocr in config.json line 3`. */
  label: string;
  /** The folder that a relative path starts from. */
  base: string;
}

export const badConfig = (cause: string, hint: string): ThumbwrightError =>
  new ThumbwrightError('BAD_CONFIG', cause, hint);

export function parseValue<T>(kind: Kind<T>, text: string, origin: Origin): T {
  const trimmed = text.trim();
  const value = trimmed === '' ? undefined : kind.parse(trimmed, origin.base);
  if (value === undefined) throw badValue(kind, text, origin);
  return value;
}

export function badValue(kind: Kind<unknown>, text: string, origin: Origin): ThumbwrightError {
  return new ThumbwrightError(
    origin.code,
    `${origin.label} cannot be ${quote(text, 80)}`,
    `${didYouMean(text, kind.choices ?? [])}Give ${kind.allowed}.`,
  );
}
