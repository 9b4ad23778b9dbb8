import { asError, ThumbwrightError } from '@thumbwright/core';
import {
  DEVICE_ARG,
  hostTool,
  type ArgsOf,
  type Context,
  type Report,
  type Tool,
} from '@thumbwright/runtime';
import type { HostAccess, KeywordState } from '@thumbwright/suite';
import * as z from 'zod';
import { AuditSteps } from './audit-steps.ts';
import type { HostOf } from './host.ts';
import { prepareStep } from './step-tools.ts';
import { openSuiteDevice } from './suite-device.ts';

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

const states = new WeakMap<Context['session'], KeywordState>();

export const runKeywordTool = (hostOf: HostOf): Tool =>
  hostTool({
    name: 'run_keyword',
    description:
      'Run one suite keyword now (see thumbwright://keywords). Variables that it sets are kept for the next.',
    effect: 'input',
    args: ARGS,
    // The cells may hold a password. The keyword's own calls are traced, with passwords masked.
    traced: ({ params = [], ...args }) => ({ ...args, params: params.length }),
    run: async (args, context) =>
      run(args, await hostOf(context), context).catch((error: unknown) => ({
        error: asError(error),
      })),
  });

async function run(args: ArgsOf<typeof ARGS>, host: HostAccess, context: Context): Promise<Report> {
  const suite = await import('@thumbwright/suite');
  const { session, signal, settings } = context;
  const project =
    args.path === undefined ? suite.emptyProject('.') : await suite.loadProject(args.path, host);
  const state = states.get(session) ?? { variables: new Map() };
  states.set(session, state);
  const step = { keyword: args.keyword, params: (args.params ?? []).filter(Boolean) };
  const results = await suite.runKeyword(project, step, state, {
    host,
    signal,
    secrets: session.secrets,
    screenshots: 'none',
    heal: project.config.selfHeal ?? session.heal ?? settings.heal,
    checkToolCall: (tool, given) => prepareStep(context, tool, given),
    connect: () => openSuiteDevice(context, new AuditSteps(settings.baselines), args.device),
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
