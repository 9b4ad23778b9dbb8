import { parseTarget, quote } from '@thumbwright/core';
import { denied } from '@thumbwright/policy';
import * as z from 'zod';
import { target } from '../define.ts';
import type { Call } from '../tool.ts';

/** Zod copies a schema to describe it, and the copy shares its checks. */
function holdsTargets(schema: z.core.$ZodType): boolean {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodArray) {
    return holdsTargets(schema.unwrap());
  }
  return schema instanceof z.ZodString && schema.def.checks?.[0] === target.def.checks?.[0];
}

/** A region passes only where nothing is touched, as in a crop. */
export function checkNoPoints({ tool, args }: Call): void {
  const declared = Object.entries(tool.args).flatMap(([name, schema]) =>
    holdsTargets(schema) ? ((args[name] as string | string[] | undefined) ?? []) : [],
  );
  for (const text of [...declared, ...(tool.targets?.(args) ?? [])]) {
    const parsed = parseTarget(text);
    if (
      parsed.kind === 'element' ? !parsed.at : parsed.kind === 'region' && tool.effect !== 'input'
    )
      continue;
    throw denied(
      `${quote(text, 80)} is a point, and --no-points is set`,
      'Name an element by its ref, label or id.',
    );
  }
}
