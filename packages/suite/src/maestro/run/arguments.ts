// Turns what a flow has written into values, at the moment when a command runs.
import { isRecord, quote } from '@thumbwright/core';
import type * as z from 'zod';
import { bad } from '../../problems.ts';
import type { Scripts } from '../script/scripts.ts';
import { expressionsIn } from '../script/syntax.ts';
import type { Command } from '../types.ts';
import { textsIn } from './walk.ts';

/** Replaces each `${…}` in plain data, in the order written. */
export async function evaluate(written: unknown, scripts: Scripts): Promise<unknown> {
  if (typeof written === 'string') return scripts.interpolate(written);
  if (Array.isArray(written)) {
    const items: unknown[] = [];
    for (const item of written) items.push(await evaluate(item, scripts));
    return items;
  }
  if (!isRecord(written)) return written;
  const entries: [string, unknown][] = [];
  for (const [key, value] of Object.entries(written))
    entries.push([await scripts.interpolate(key), await evaluate(value, scripts)]);
  return Object.fromEntries(entries);
}

/** Loading has checked everything but the values of `${…}`, so a fault here lies in one of those. */
export function parse<T>(schema: z.ZodType<T>, values: unknown, owner: string): T {
  const parsed = schema.safeParse(values);
  if (parsed.success) return parsed.data;
  const { path = [], message = '' } = parsed.error.issues[0] ?? {};
  const value = path.reduce<unknown>(
    (inner, key) => (Object(inner) as Record<PropertyKey, unknown>)[key],
    values,
  );
  const subject = path.length > 0 ? `${path.join('.')} of ${owner}` : owner;
  const given = typeof value === 'string' ? `is ${quote(value, 80)}` : 'is not valid';
  throw bad(
    `${subject} ${given} (${message.replace(/\.$/, '')})`,
    'Check what its ${…} gives, and that each variable is set.',
  );
}

export async function argumentsOf({ type, written }: Command, scripts: Scripts): Promise<unknown> {
  const values: Record<string, unknown> = {};
  const maps: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(written)) {
    if (!type.unevaluated?.includes(key)) values[key] = await evaluate(value, scripts);
    // A map such as a condition may fit its schema only when the command has evaluated it.
    else (isRecord(value) ? maps : values)[key] = value;
  }
  const args = parse(type.args, values, type.name);
  return isRecord(args) ? { ...args, ...maps } : args;
}

/** A name alone, as in `${USER}` or `${output.id}`. Reading it again changes nothing. */
const VARIABLE = /^[A-Za-z_]\w*(\.\w+)*$/;

/** The variables in a command's arguments that are not set. Maestro reads those as the text "undefined". */
export async function unsetVariablesOf(
  { type, written }: Command,
  scripts: Scripts,
): Promise<string[]> {
  // A subflow may have a default for what `env` passes on.
  const used = Object.entries(written).filter(
    ([key]) => key !== 'env' && !type.unevaluated?.includes(key),
  );
  const expressions = textsIn(used.map(([, value]) => value)).flatMap(expressionsIn);
  const unset: string[] = [];
  for (const name of new Set(expressions.map((each) => each.trim()))) {
    if (VARIABLE.test(name) && (await scripts.interpolate(`\${${name}}`)) === 'undefined')
      unset.push(name);
  }
  return unset;
}
