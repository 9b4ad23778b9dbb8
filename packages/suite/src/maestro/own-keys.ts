// Our selector keys that find an element by other means than Maestro's.
import type * as z from 'zod';

export const OWN_KEYS = ['template', 'drawnText', 'target'] as const;

/** What this file needs of a selector, whose schema imports it. */
type Selector = { [key in (typeof OWN_KEYS)[number]]?: string };

const keysOf = (selector: Selector): string[] =>
  Object.entries(selector).flatMap(([key, value]) => (value === undefined ? [] : key));

export const usesOwnKey = (selector: Selector): boolean =>
  OWN_KEYS.some((key) => selector[key] !== undefined);

/** Whether the selector names an element, and not just a display. */
export const namesElement = (selector: Selector): boolean =>
  keysOf(selector).some((key) => key !== 'display');

/** Each of our keys stands alone, since what it finds has no node for Maestro's keys to test. */
export function checkOwnKeys(selector: Selector, context: z.RefinementCtx): void {
  const own = OWN_KEYS.find((key) => selector[key] !== undefined);
  const other = keysOf(selector).find((key) => ![own, 'index', 'display'].includes(key));
  if (own === undefined || other === undefined) return;
  const message = `${own} does not go with ${other}, only with index, display and point`;
  context.addIssue({ code: 'custom', message });
}

/** The templates of selectors as they were written, for `CommandType.files`. */
export function templatesOf(...selectors: unknown[]): string[] {
  return selectors.flatMap((each) => {
    const template = (each as Selector | null | undefined)?.template;
    return typeof template === 'string' ? [template] : [];
  });
}
