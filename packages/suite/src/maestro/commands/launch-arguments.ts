// Turns the `arguments` of launchApp into the extras of its intent.
import * as z from 'zod';

export const launchArguments = z.record(
  // An extra is written as key=value, so its key ends at the first = outside an expression.
  z.string().regex(/^[^=]+$|\$\{/, 'cannot hold ='),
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

export const extrasOf = (given: Record<string, unknown>): string[] =>
  Object.entries(given).map(([key, value]) => `${key}:${typeOf(value)}=${textOf(value)}`);
