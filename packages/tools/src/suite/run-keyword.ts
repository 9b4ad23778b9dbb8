import { asError, ThumbwrightError } from '@thumbwright/core';
import {
  DEVICE_ARG,
  hostTool,
  type ArgsOf,
  type Context,
  type Report,
  type Tool,
} from '@thumbwright/runtime';
import type { Host, Memory } from '@thumbwright/suite';
import * as z from 'zod';
import { Steps } from './steps.ts';

const MAX_LINES = 100;
const MAX_CAPTURE = 20_000;

const ARGS = {
  keyword: z.string().min(1).describe('Such as Press Element, or a module of the project'),
  params: z
    .preprocess(
      (cells) =>
        Array.isArray(cells)
          ? cells.map((c: unknown) => (typeof c === 'object' ? c : String(c as string)))
          : cells,
      z.array(z.string()).optional(),
    )
    .describe('Its cells, in order or as name=value'),
  path: z.string().min(1).optional().describe('A project, for its modules, elements and APIs'),
  ...DEVICE_ARG,
};

const memories = new WeakMap<Context['session'], Memory>();

export const runKeywordTool = (hostOf: (context: Context) => Host | Promise<Host>): Tool =>
  hostTool({
    name: 'run_keyword',
    description:
      'Run one suite keyword now (see thumbwright://keywords). Variables that it sets are kept for the next.',
    effect: 'input',
    args: ARGS,
    // Its calls are traced by themselves, with their passwords masked.
    traced: ({ params = [], ...args }) => ({ ...args, params: params.length }),
    run: async (args, context) =>
      run(args, await hostOf(context), context).catch((error: unknown) => ({
        error: asError(error),
      })),
  });

async function run(args: ArgsOf<typeof ARGS>, host: Host, context: Context): Promise<Report> {
  const suite = await import('@thumbwright/suite');
  const { session, signal, settings } = context;
  const project =
    args.path === undefined ? suite.emptyProject('.') : await suite.loadProject(args.path, host);
  const memory = memories.get(session) ?? { variables: new Map() };
  memories.set(session, memory);
  const steps = new Steps(context, host);
  const step = { keyword: args.keyword, params: (args.params ?? []).filter(Boolean) };
  const results = await suite.runKeyword(project, step, memory, {
    host,
    signal,
    secrets: session.secrets,
    screenshots: 'none',
    heal: project.config.selfHeal ?? session.heal ?? settings.heal,
    checkCall: steps.prepare,
    connect: () => steps.connect(args.device),
  });

  const failure = results.findLast(({ error }) => error)?.error;
  const { output, capture, screenshot, verdict } = results[0] ?? {};
  const text = typeof capture?.data === 'string' ? capture.data : undefined;
  const lines = results.flatMap((each) => [suite.stepLine(each), ...suite.healingText(each)]);
  return {
    error: failure && new ThumbwrightError(failure.code, failure.message, failure.hint, failure),
    lines: [...lines.slice(-MAX_LINES), ...(text ? [text.slice(0, MAX_CAPTURE)] : [])],
    notes: text && text.length > MAX_CAPTURE ? ['cut short; read the resource for all of it'] : [],
    image: settings.images ? screenshot : undefined,
    data: { output, verdict },
  };
}
