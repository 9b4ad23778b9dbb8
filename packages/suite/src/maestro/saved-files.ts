// The screenshots and videos that a flow saves, in a folder of its own beside the reports.
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { quote, writeFileAtomic } from '@thumbwright/core';
import { bad } from '../problems.ts';
import { withWritable } from '../report/files.ts';
import type { FlowStep } from './step.ts';

/** Flows may give their files the same names, so each has a folder that is named after its own file. */
export function folderOf(flowFile: string, reportFolder: string): string {
  const parts = flowFile.replace(/\.ya?ml$/i, '').split('/');
  return join(reportFolder, 'flows', ...parts.map((part) => (part === '..' ? '_' : part)));
}

/** Where a file that the flow names goes. As in Maestro, it has to stay within the flow's folder. */
export function outputPath({ outputFolder }: FlowStep, name: string, extension: string): string {
  const path = resolve(outputFolder, name + extension);
  const [first] = relative(outputFolder, path).split(sep);
  const isFile = !/(^|[/\\])\s*\.{0,2}\s*$/.test(name);
  if (isFile && first !== '..' && !isAbsolute(first ?? '')) return path;
  const fault = isFile ? "leads out of the flow's output folder" : 'names no file';
  throw bad(`the path ${quote(name, 200)} ${fault}`, 'Write a name, as in shots/home.');
}

export async function saveFile(step: FlowStep, path: string, data: Uint8Array): Promise<string> {
  const { host, secrets, state } = step;
  // A name may be built from a variable.
  const masked = join(
    step.outputFolder,
    secrets.mask(relative(step.outputFolder, path)).replaceAll('*', '_'),
  );
  const real = await withWritable(masked, host, (file) => writeFileAtomic(file, data));
  state.savedFiles.set(path, real);
  return real;
}
