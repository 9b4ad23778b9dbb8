import type { Scripts } from '../script/scripts.ts';

/** As in Maestro, every value is evaluated before any is defined, so none sees another of the same `env`. */
export async function defineAll(env: Record<string, unknown>, scripts: Scripts): Promise<void> {
  const values: [string, string][] = [];
  for (const [name, written] of Object.entries(env))
    values.push([name, await scripts.interpolate(String(written))]);
  for (const [name, value] of values) await scripts.define(name, value);
}
