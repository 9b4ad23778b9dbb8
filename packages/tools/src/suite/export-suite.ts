import { mkdir, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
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
import { flag, hostTool, type Context, type Step } from '@thumbwright/runtime';
import type { ExportedSuite } from '@thumbwright/suite';
import * as z from 'zod';
import { writeFilesAtomic } from '../write-files.ts';
import { cutTemplates } from './cut-templates.ts';

const MAX_LISTED = 10;

export const exportSuite = hostTool({
  name: 'export_suite',
  description:
    'Write what this session did as a suite that replays with no model. Each expect, wait_for and screenshot comparison becomes an assertion.',
  effect: 'local',
  args: {
    path: z.string().min(1).optional().describe('A folder; without it the files are in the reply'),
    name: z.string().min(1).max(200).optional().describe('Of the test case'),
    since: z
      .enum(['start', 'launch'])
      .optional()
      .describe('launch leaves out all before the last launch_app'),
    replace: flag,
  },
  async run({ path, name = 'Recorded session', since, replace = false }, context) {
    const { exportTrace } = await import('@thumbwright/suite');
    const { steps: all, unreadable } = await context.session.trace.read();
    const { steps, pictures } = await cutTemplates(
      since === 'launch' ? fromLaunch(all) : all,
      context,
    );
    const suite = exportTrace(steps, name);
    const { files, templates, counts, variables, leftOut } = suite;
    const notes = [...suite.warnings];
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
      await write(path, [...files, ...images], replace, context);
      lines = [`exported ${sizeOf(suite)} to ${await context.hostRoot.locate(path)}`];
    }
    if (variables.length > 0) lines.push(`before a run, set ${variables.join(', ')}`);
    lines.push(...firstOf(leftOut).map((each) => `left out: ${each}`));
    const written = [...files.keys(), ...(path === undefined ? [] : templates.values())];
    return {
      lines,
      notes: firstOf(notes),
      data: { path, files: written, ...counts, variables, left_out: leftOut },
    };
  },
});

function fromLaunch(steps: Step[]): Step[] {
  const at = steps.findLastIndex(({ tool, error }) => tool === 'launch_app' && !error);
  if (at >= 0) return steps.slice(at);
  const hint = 'Leave since out, or start with launch_app.';
  throw badArgument('this session has launched no app', hint);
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
      throw badArgument(cause, 'Choose another folder, or pass replace.');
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
