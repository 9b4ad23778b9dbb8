import { asError, parseTarget, type NodeSelector } from '@thumbwright/core';
import * as z from 'zod';
import { flag, text, whole } from './fields.ts';
import { checkOwnKeys } from './own-keys.ts';

/** Maestro's selector, with our own keys. */
export interface Selector extends NodeSelector {
  display?: number;
  /** An image file, relative to the flow. */
  template?: string;
  /** Text that is read from the pixels. */
  drawnText?: string;
  /** Any target of the tools, such as `icon=close`. */
  target?: string;
}

const traits = text.refine(
  (given) => given.split(' ').every((trait) => /^(text|long[-_]text|square|)$/i.test(trait)),
  'give any of text, long-text and square, parted by spaces',
);

const target = text.superRefine((given, context) => {
  try {
    parseTarget(given);
  } catch (error) {
    context.addIssue(asError(error).hint);
  }
});

const nested: z.ZodType<NodeSelector> = z.lazy(() => orText(z.strictObject(NODE_KEYS)));

const NODE_KEYS = {
  text: text.optional(),
  id: text.optional(),
  css: text.optional(),
  index: whole.optional(),
  enabled: flag.optional(),
  checked: flag.optional(),
  focused: flag.optional(),
  selected: flag.optional(),
  width: whole.optional(),
  height: whole.optional(),
  tolerance: whole.optional(),
  traits: traits.optional(),
  below: nested.optional(),
  above: nested.optional(),
  leftOf: nested.optional(),
  rightOf: nested.optional(),
  childOf: nested.optional(),
  containsChild: nested.optional(),
  containsDescendants: z.array(nested).optional(),
};

/** For a command whose own keys stand beside those of its selector. */
export const SELECTOR_KEYS = {
  ...NODE_KEYS,
  display: whole.optional(),
  template: text.optional(),
  drawnText: text.optional(),
  target: target.optional(),
};

export const selector: z.ZodType<Selector> = orText(
  z.strictObject(SELECTOR_KEYS).superRefine(checkOwnKeys),
);

/** A plain value means `text`. */
function orText<T>(schema: z.ZodType<T>): z.ZodType<T> {
  return z.preprocess((value) => (typeof value === 'object' ? value : { text: value }), schema);
}
