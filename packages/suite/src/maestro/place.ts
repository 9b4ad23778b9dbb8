// Where a finger goes in one of our own commands: an element, a point, or a point in an element.
import * as z from 'zod';
import { findElement } from './look-up.ts';
import { checkOwnKeys, namesElement, usesOwnKey } from './own-keys.ts';
import { pixelTarget, point, pointTarget, pointWithin, type FlowPoint } from './point.ts';
import { isPaid, targetOf } from './selector-target.ts';
import { SELECTOR_KEYS, type Selector } from './selector.ts';
import type { FlowStep } from './types.ts';

export interface Place extends Selector {
  point?: FlowPoint;
}

export const PLACE_KEYS = { ...SELECTOR_KEYS, point: point.optional() };
const PERCENTAGES = /^\s*[\d.]+%\s*,\s*[\d.]+%\s*$/;

/** The selector's keys, out of those of a command. */
const selectorIn = (args: object): Selector =>
  Object.fromEntries(Object.entries(args).filter(([key]) => key in SELECTOR_KEYS));

export const namesPlace = (args: Place): boolean =>
  args.point !== undefined || namesElement(selectorIn(args));

export function checkOptionalPlace(args: Place, context: z.RefinementCtx): void {
  checkOwnKeys(selectorIn(args), context);
}

export function checkPlace(args: Place, context: z.RefinementCtx): void {
  checkOptionalPlace(args, context);
  if (!namesPlace(args))
    context.addIssue({ code: 'custom', message: 'give a selector or a point' });
}

/** A plain value is a point if it is two percentages, and else a `text`. */
export const place: z.ZodType<Place> = z.preprocess((value) => {
  if (typeof value === 'object') return value;
  return typeof value === 'string' && PERCENTAGES.test(value) ? { point: value } : { text: value };
}, z.strictObject(PLACE_KEYS).superRefine(checkPlace));

/** Waits for the place's element, and gives the target that a tool takes for it. */
export async function resolvePlace(args: Place, step: FlowStep): Promise<string> {
  const selector = selectorIn(args);
  const { point: at } = args;
  if (at && !namesElement(selector)) return pointTarget(at);
  const { target } = await targetOf(selector, step);
  if (!at && isPaid(selector) && selector.index === undefined) return target;
  const { ref, words, bounds } = await findElement(selector, step);
  if (at) return pixelTarget(pointWithin(words ?? bounds, at));
  // A ref would lose the share that a target ends in, and which line of a drawn control it names.
  return usesOwnKey(selector) && selector.index === undefined ? target : ref;
}
