import { normalize } from 'node:path';
import type { HostAccess } from '../../host.ts';
import { Problems } from '../../problems.ts';
import { findReference, missingReference, referenceName } from '../commands/pictures.ts';
import type { Command } from '../types.ts';

const pathsOf = (commands: Command[], name: string): [Command, string][] =>
  commands
    .filter(({ type }) => type.name === name)
    .map((each) => [each, String(each.written.path)]);

/** Throws for each `assertScreenshot` whose image neither exists nor can be taken by the flows. */
export async function checkReferences(commands: Command[], host: HostAccess): Promise<void> {
  const taken = pathsOf(commands, 'takeScreenshot').map(([, path]) => normalize(`${path}.png`));
  if (taken.some((path) => path.includes('${'))) return;
  const problems = new Problems();
  for (const [{ at, folder }, path] of pathsOf(commands, 'assertScreenshot')) {
    const name = referenceName(path);
    if (name.includes('${') || taken.includes(normalize(name))) continue;
    await problems.collect(at, async () => {
      if (!(await findReference(name, folder, host))) throw missingReference(name);
    });
  }
  problems.throwIfAny();
}
