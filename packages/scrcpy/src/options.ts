import { badArgument } from '@thumbwright/core';

export function checkWhole(name: string, value: number, least: number, most: number): void {
  if (Number.isInteger(value) && value >= least && value <= most) return;
  const hint = `Give a whole number from ${least} to ${most}.`;
  throw badArgument(`${name} cannot be ${value}`, hint);
}

/** What the stream and the mirror window both take. */
export function checkView({ display, maxSize }: { display: number; maxSize?: number }): void {
  checkWhole('the display', display, 0, 2 ** 31 - 1);
  if (maxSize !== undefined) checkWhole('the maximum size', maxSize, 128, 8192);
}
