import { mkdir, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, relative, sep } from 'node:path';
import {
  badArgument,
  counted,
  messageOf,
  quote,
  ThumbwrightError,
  type Frame,
} from '@thumbwright/core';
import { Templates } from '@thumbwright/device';
import { encodePng } from '@thumbwright/imaging';
import { flag, hostTool, type Args, type Context } from '@thumbwright/runtime';
import type { ExportedSuite } from '@thumbwright/suite';
import * as z from 'zod';
import { writeFilesAtomic } from '../write-files.ts';
import { cutTemplates } from './cut-templates.ts';

const MAX_LISTED = 10;
const FLOW = /\.ya?ml$/i;

export const exportSuite = hostTool({
  name: 'export_suite',
  description:
    'Write what this session did as a suite that replays with no model. Each expect, wait_for and screenshot comparison becomes an assertion.',
  effect: 'local',
  args: {
    path: z
      .string()
      .min(1)
      .optional()
      .describe('x.yaml for a Maestro flow, or a folder for CSV; without it CSV is in the reply'),
    name: z.string().min(1).max(200).optional().describe('Of the test case'),
    since: z
      .enum(['start', 'launch', 'build'])
      .optional()
      .describe('Begin at the last launch or install; set-up is kept'),
    replace: flag,
  },
  async run({ path, name: given, since = 'start', replace = false }, context) {
    const { exportFlow, exportTrace, selectSteps, variableFlags } =
      await import('@thumbwright/suite');
    const { trace } = context.session;
    const { steps: traced, unreadable } = await trace.read();
    const all = await Promise.all(
      traced.map(async (step) => ({
        ...step,
        args: await withPortablePaths(step.tool, trace.exportedArgs(step), context),
      })),
    );
    const selected = selectSteps(all, since);
    const { steps, pictures } = await cutTemplates(selected.steps, context);
    const isFlow = path !== undefined && FLOW.test(path);
    // A workspace's reports tell its flows apart by name.
    const name = given ?? (isFlow ? basename(path).replace(FLOW, '') : 'Recorded session');
    const suite = isFlow
      ? exportFlow(steps, { name, file: basename(path) }, selected.leftOut)
      : exportTrace(steps, name, selected.leftOut);
    const { files, templates, counts, variables, leftOut, additions } = suite;
    const notes = [...selected.warnings, ...suite.warnings];
    if (unreadable > 0) notes.push(`${unreadable} lines of the trace could not be read`);

    let lines: string[];
    if (path === undefined) {
      lines = [
        `exported ${sizeOf(suite)}`,
        ...[...files].flatMap(([file, text]) => [`--- ${file}`, text.trimEnd()]),
      ];
      if (templates.size > 0) notes.push('it needs pictures, which are written only with path');
    } else {
      const images = await imagesOf(suite, pictures, context);
      await write(isFlow ? dirname(path) : path, [...files, ...images], replace, context);
      lines = [`exported ${sizeOf(suite)} to ${await context.hostRoot.locate(path)}`];
    }
    if (additions?.length === 0) lines.push('it is plain Maestro');
    else if (additions)
      lines.push(`it runs only in Thumbwright, as Maestro lacks: ${additions.join(', ')}`);
    const needs = isFlow
      ? `run it with ${variableFlags(variables)}, or run_suite's env`
      : `before a run, set ${variables.join(', ')}`;
    if (variables.length > 0) lines.push(needs);
    lines.push(...firstOf(leftOut).map((each) => `left out: ${each}`));
    const written = [...files.keys(), ...(path === undefined ? [] : templates.values())];
    return {
      lines,
      notes: firstOf(notes),
      data: { path, files: written, ...counts, variables, left_out: leftOut, additions },
    };
  },
});

/** A suite is committed, so it names the files that it installs or pushes from the host root. */
async function withPortablePaths(tool: string, args: Args, { hostRoot }: Context): Promise<Args> {
  const portable = async (given: unknown): Promise<unknown> => {
    if (Array.isArray(given)) return Promise.all(given.map(portable));
    if (typeof given !== 'string' || !isAbsolute(given)) return given;
    try {
      const path = relative(await hostRoot.locate('.'), await hostRoot.locate(given));
      return path.replaceAll(sep, '/') || '.';
    } catch {
      // The call was refused for that path, and so is no step.
      return given;
    }
  };
  if (tool === 'push_file') return { ...args, local_path: await portable(args.local_path) };
  if (tool !== 'install_app') return args;
  return { ...args, path: await portable(args.path), splits: await portable(args.splits) };
}

function sizeOf({ counts: { steps, assertions } }: ExportedSuite): string {
  return `${counted(steps, 'step')} (assertions: ${assertions})`;
}

function firstOf(lines: string[]): string[] {
  const more = lines.length - MAX_LISTED;
  return more > 0 ? [...lines.slice(0, MAX_LISTED), `… and ${more} more`] : lines;
}

/** The project's templates as PNG, by path within the project. */
async function imagesOf(
  { templates }: ExportedSuite,
  cut: Map<string, Frame>,
  { settings, hostRoot }: Context,
): Promise<Map<string, Uint8Array>> {
  const saved = new Templates(settings.templates, (file) => hostRoot.readable(file));
  const images = new Map<string, Uint8Array>();
  for (const [name, file] of templates)
    images.set(file, await encodePng(cut.get(name) ?? (await saved.load(name))));
  return images;
}

/** Every path is checked before the first is written. */
async function write(
  folder: string,
  files: [name: string, content: string | Uint8Array][],
  replace: boolean,
  { hostRoot }: Context,
): Promise<void> {
  const byRealPath = new Map<string, string | Uint8Array>();
  for (const [file, content] of files) {
    const path = await hostRoot.writable(`${folder}/${file}`);
    if (!replace && (await stat(path).catch(() => undefined))) {
      const cause = `${quote(folder, 200)} already holds ${file}`;
      throw badArgument(cause, 'Choose another path, or pass replace.');
    }
    byRealPath.set(path, content);
  }
  try {
    for (const path of byRealPath.keys()) await mkdir(dirname(path), { recursive: true });
    await writeFilesAtomic([...byRealPath]);
  } catch (error) {
    const cause = `${quote(folder, 200)} could not be written: ${messageOf(error)}`;
    throw new ThumbwrightError('STORAGE_FAILED', cause, 'Make room, or choose another folder.');
  }
}
