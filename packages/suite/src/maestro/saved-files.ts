// The screenshots and videos that a flow saves, in a folder of its own beside the reports.
import { isAbsolute, join, normalize, parse, relative, resolve, sep } from 'node:path';
import { writeFileAtomic } from '@thumbwright/core';
import * as z from 'zod';
import { withWritable } from '../report/files.ts';
import { text } from './fields.ts';
import type { FlowStep } from './types.ts';

/** Nothing is written under a hidden name or `..`, so `.maestro` becomes `_maestro`. */
const withoutHidden = (path: string): string => path.replace(/(^|[/\\])\./g, '$1_');

/** Flows may give their files the same names, so each has a folder that is named after its own file. */
export const folderOf = (flowFile: string, reportFolder: string): string =>
  join(
    reportFolder,
    'flows',
    withoutHidden(flowFile.replace(/\.ya?ml$/i, '').replaceAll('../', '_/')),
  );

/** A file's name without its extension. As in Maestro, it has to stay within the flow's output folder. */
export const outputName = text.pipe(
  z
    .string()
    .refine(
      (name) => !/(^|[/\\])\s*\.{0,2}\s*$/.test(name),
      'must end in the name of a file, as in shots/home',
    )
    .refine(
      (name) => !isAbsolute(name) && normalize(name).split(sep)[0] !== '..',
      "must stay within the flow's output folder, as shots/home does",
    ),
);

/** A name may be built from a secret. Names that differ only in theirs are numbered. */
async function maskedPath(step: FlowStep, path: string): Promise<string> {
  const { host, outputFolder, secrets, state } = step;
  const masked = secrets.mask(relative(outputFolder, path)).replaceAll('*', '_');
  const { dir, name, ext } = parse(join(outputFolder, withoutHidden(masked)));
  const taken = new Set(state.savedFiles.values());
  for (let number = 1; ; number++) {
    const file = join(dir, `${name}${number > 1 ? `-${number}` : ''}${ext}`);
    if (!taken.has(await host.writable(file))) return file;
  }
}

/** Saves a file in the flow's output folder, and gives its real path. */
export async function saveFile(step: FlowStep, name: string, data: Uint8Array): Promise<string> {
  const { host, outputFolder, state } = step;
  const path = resolve(outputFolder, name);
  const file = state.savedFiles.get(path) ?? (await maskedPath(step, path));
  const real = await withWritable(file, host, (target) => writeFileAtomic(target, data));
  state.savedFiles.set(path, real);
  return real;
}
