import type { Element, Rect } from '@thumbwright/core';

export const RULES = ['TAP-SMALL', 'OVERLAP', 'CLIPPED', 'UNLABELLED', 'LOW-CONTRAST'] as const;
export type Rule = (typeof RULES)[number];

export interface Finding {
  rule: Rule;
  /** The element's ref is empty when it is wholly off the display. */
  element: Element;
  /** The larger control of an overlap. */
  other?: Element;
  /** Where the fault is. */
  bounds: Rect;
  /** The measure and the limit, in words. */
  detail: string;
  /** The measured value: in dp, a share or a ratio, depending on the rule. */
  measured?: number;
  threshold?: number;
}

/** Rounds towards failing, so that 47.99 is never shown as the 48 that it falls short of. */
export function roundDown(value: number, decimals: number): number {
  return Math.floor(value * 10 ** decimals + 1e-9) / 10 ** decimals;
}
