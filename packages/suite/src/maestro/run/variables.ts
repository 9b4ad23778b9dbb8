// Defines a flow's variables, with Maestro's order and scopes.
import type { Secrets } from '@thumbwright/policy';
import type { Scripts } from '../script/scripts.ts';
import { learnNamedSecrets } from '../script/secret-names.ts';

/** Every value is evaluated before any is defined, so `NAME: ${NAME || 'x'}` reads the outer one. */
export async function defineAll(
  env: Record<string, unknown>,
  { scripts, secrets }: { scripts: Scripts; secrets: Secrets },
): Promise<void> {
  const values: [string, string][] = [];
  for (const [name, written] of Object.entries(env)) {
    const value = await scripts.interpolate(String(written));
    learnNamedSecrets({ [name]: value }, secrets);
    values.push([name, value]);
  }
  for (const [name, value] of values) await scripts.define(name, value);
}
