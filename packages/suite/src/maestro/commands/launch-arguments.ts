// Turns the `arguments` of launchApp into the extras of its intent.
import { badArgument, quote } from '@thumbwright/core';
import * as z from 'zod';
import type { FlowStep } from '../step.ts';

export const launchArguments = z.record(
  z.string(),
  z.unknown().refine((value) => value !== null && value !== undefined, 'needs a value'),
);

/** Loading keeps a number that JavaScript cannot, such as 4.0, as a text under its YAML tag. */
const TAGGED = z.union([
  z.strictObject({ '!!float': z.string() }).transform((one) => ['double', one['!!float']]),
  z.strictObject({ '!!int': z.string().regex(/^-?\d+$/) }).transform(({ '!!int': digits }) => {
    const fits = BigInt.asIntN(64, BigInt(digits)) === BigInt(digits);
    return [fits ? 'long' : 'string', digits];
  }),
]);

/** A list or a map arrives as a text, in the form that Java prints it in. */
function textOf(value: unknown): string {
  const [, digits] = TAGGED.safeParse(value).data ?? [];
  if (digits !== undefined) return digits;
  if (Array.isArray(value)) return `[${value.map(textOf).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return String(value);
  const entries = Object.entries(value).map(([key, inner]) => `${key}=${textOf(inner)}`);
  return `{${entries.join(', ')}}`;
}

function typeOf(value: unknown): string {
  const [tagged] = TAGGED.safeParse(value).data ?? [];
  if (tagged !== undefined) return tagged;
  if (typeof value === 'boolean') return 'bool';
  if (typeof value !== 'number') return 'string';
  if (!Number.isInteger(value)) return 'double';
  return (value | 0) === value ? 'int' : 'long';
}

export async function extrasOf(given: Record<string, unknown>, step: FlowStep): Promise<string[]> {
  const extras = new Map<string, string>();
  for (const [written, value] of Object.entries(given)) {
    const key = await step.scripts.interpolate(written);
    if (extras.has(key) || !/^[^=]+$/.test(key)) {
      const cause = `${quote(key, 80)} cannot be the name of a launch argument`;
      throw badArgument(cause, 'Give each a name of its own, with no = in it.');
    }
    extras.set(key, `${key}:${typeOf(value)}=${textOf(value)}`);
  }
  return [...extras.values()];
}
