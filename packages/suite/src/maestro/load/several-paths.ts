// Joins the flows and folders of one run, as `maestro test a.yaml b/` does.
import { stat } from 'node:fs/promises';
import { dirname, join, relative, sep } from 'node:path';
import { quote } from '@thumbwright/core';
import type { HostAccess } from '../../host.ts';
import { bad } from '../../problems.ts';
import { findSource, type Source } from './source.ts';

/** With several paths, `root` is the folder that holds them all, and `parts` has one source for each. */
type Sources = Source & { parts?: Source[] };

/** The first config that is found applies to every path. */
export async function findSources(
  paths: string[],
  host: HostAccess,
  config?: string,
): Promise<Sources | undefined> {
  const distinct = [...new Set(paths)];
  if (distinct.length === 1) return findSource(distinct[0] ?? '', host, config);
  const parts: Source[] = [];
  for (const path of distinct)
    parts.push((await findSource(path, host, config)) ?? (await refuse(path, host)));
  const root = parts.map((part) => part.root).reduce(commonFolder);
  const [used, ...unused] = new Set(parts.flatMap((part) => part.config ?? []));
  const notices = unused.map(
    (file) => `${relative(root, used ?? '')} is the config, so ${relative(root, file)} is not`,
  );
  const kinds = parts.flatMap((part) =>
    [...part.kinds].map(([file, kind]) => [pathFrom(root, part, file), kind] as const),
  );
  return {
    root,
    config: used,
    kinds: new Map(kinds),
    notices: [...parts.flatMap((part) => part.notices), ...notices],
    // A shell's `flows/*.yaml` names config.yaml too, which stands for its whole folder only when alone.
    parts: parts.filter(
      (part, at) => part.only !== undefined || !/\.ya?ml$/i.test(distinct[at] ?? ''),
    ),
  };
}

/** The flows' files, from the root and each once. `choose` gives those of one folder. */
export async function filesOfParts(
  sources: Sources,
  choose: (folder: Source) => Promise<string[]>,
): Promise<string[]> {
  const files = new Set<string>();
  for (const part of sources.parts?.length ? sources.parts : [sources]) {
    for (const file of part.only === undefined ? await choose(part) : [part.only])
      files.add(pathFrom(sources.root, part, file));
  }
  return [...files];
}

async function refuse(path: string, host: HostAccess): Promise<never> {
  if (!(await stat(await host.locate(path)).catch(() => undefined)))
    throw bad(
      `${quote(path, 200)} does not exist`,
      'Check the path, and quote one with spaces in it.',
    );
  const hint = 'Only flows can be run from several paths. Run a keyword suite by itself.';
  throw bad(`${quote(path, 200)} holds no Maestro flows`, hint);
}

const pathFrom = (root: string, part: Source, file: string): string =>
  relative(root, join(part.root, file)).replaceAll(sep, '/');

function commonFolder(one: string, other: string): string {
  const holds = relative(one, other).split(sep)[0] !== '..';
  return holds ? one : commonFolder(dirname(one), other);
}
