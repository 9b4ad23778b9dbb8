import { basename } from 'node:path';
import { asError, ThumbwrightError } from '@thumbwright/core';
import {
  DEVICE_ARG,
  flag,
  hostTool,
  jsonObject,
  whole,
  type Args,
  type ArgsOf,
  type Context,
  type Report,
  type Tool,
} from '@thumbwright/runtime';
import type { CaseResult, Host, RunResult } from '@thumbwright/suite';
import * as z from 'zod';
import { Places, sourceOf } from './places.ts';
import { Steps } from './steps.ts';

/** Past this, a reply lists only the cases that need attention. */
const MAX_LINES = 100;

const names = z.array(z.string().min(1)).min(1).optional();
const ARGS = {
  path: z.string().min(1).describe("The project's folder, or a YAML file"),
  dry_run: flag.describe('Only check it'),
  include: names.describe('Names of cases; * stands for any text'),
  exclude: names,
  retries: whole(0, 10).optional().describe('Of a failed case'),
  out: z
    .string()
    .min(1)
    .optional()
    .describe('For the reports; default execution_output in the project'),
  screenshots: z.enum(['all', 'failures', 'none']).optional(),
  heal: flag.describe('Repair steps whose target is not found'),
  update_baselines: flag.describe('Save the baselines of compare_screenshot; a missing one fails'),
  env: jsonObject
    .optional()
    .describe('A JSON object of secrets, which the suite reads as ENV:NAME'),
  ...DEVICE_ARG,
  devices: names.describe('Spread the cases over these, or ["all"]'),
  driver: z
    .enum(['android', 'appium', 'selenium', 'playwright'])
    .optional()
    .describe("Default: the project's driver_sources"),
  url: z.string().min(1).optional(),
  capabilities: jsonObject.optional().describe('A JSON object'),
  sessions: whole(1, 100).optional().describe('Spread the cases over this many of the driver'),
};

/** `hostOf` says what a suite may reach. */
export const runSuiteTool = (hostOf: (context: Context) => Host | Promise<Host>): Tool =>
  hostTool({
    name: 'run_suite',
    description:
      'Run a keyword suite (optics CSV or YAML), and write JUnit and HTML reports. To write one, read thumbwright://project-format and thumbwright://keywords.',
    effect: 'input',
    args: ARGS,
    // Each of these may hold a key.
    traced: ({ url: _url, capabilities: _capabilities, env: _env, ...args }) => args,
    run: async (args, context) =>
      run(args, withVariables(await hostOf(context), args.env, context), context).catch(
        (error: unknown) => ({
          error: asError(error),
        }),
      ),
  });

/** A rig's client has no environment there, so it brings its own. */
function withVariables(host: Host, env: Args = {}, { session }: Context): Host {
  const own = new Map(Object.entries(env).map(([name, value]) => [name, String(value)]));
  for (const value of own.values()) session.secrets.add(value);
  return { ...host, variable: (name) => own.get(name) ?? host.variable(name) };
}

async function run(args: ArgsOf<typeof ARGS>, host: Host, context: Context): Promise<Report> {
  const suite = await import('@thumbwright/suite');
  const { session, settings, signal, progress } = context;
  const name = basename(args.path);
  const refuse = (folder: string | undefined) => async (error: unknown) => {
    const run = suite.refusedRun(name, error, session.secrets);
    if (folder !== undefined) await suite.writeReports(run, folder, host).catch(() => undefined);
    throw error;
  };
  const hasReports = args.out !== undefined || !args.dry_run;
  const likely = args.out ?? (hasReports ? await suite.reportFolderOf(args.path, host) : undefined);
  if (likely !== undefined) await suite.beginReports(name, likely, host);
  const { project, source } = await suite
    .loadProject(args.path, host)
    .then((loaded) => ({ project: loaded, source: sourceOf(args, loaded.config.source, context) }))
    .catch(refuse(likely));
  project.config.app = suite.appOf(source?.capabilities) ?? project.config.app;
  const configured = suite.outputFolder(project.root, project.config.output);
  const out = hasReports ? (args.out ?? configured) : undefined;
  if (out !== undefined && out !== likely) await suite.beginReports(name, out, host);
  const steps = new Steps(context, host, args.update_baselines);
  const places = new Places(context, steps);
  const result = await suite
    .runSuite(project, {
      host,
      signal,
      secrets: session.secrets,
      dryRun: args.dry_run,
      include: args.include,
      exclude: args.exclude,
      retries: args.retries,
      heal: args.heal ?? project.config.selfHeal ?? session.heal ?? settings.heal,
      screenshots: args.screenshots,
      checkCall: steps.prepare,
      connect: (cases) =>
        source ? places.opened(source, Math.min(args.sessions ?? 1, cases)) : places.attached(args),
      onCase: (each, done, total) => progress(done, total, suite.caseLines(each)[0] ?? ''),
    })
    .catch(refuse(out))
    // Before the sessions close, which an interrupted process may not live to see.
    .then(async (ran) => {
      ran.notices.push(...places.notices);
      for (const path of steps.checks.recorded)
        ran.notices.push(`${path} was saved as a baseline, and so was not compared`);
      return {
        ran,
        reports: out === undefined ? undefined : await suite.writeReports(ran, out, host),
      };
    })
    .finally(() => places.close());

  const { ran, reports } = result;
  const all = ran.cases
    .filter(({ hook, status }) => !hook || status !== 'passed')
    .map(suite.caseLines);
  const lines = (
    all.flat().length > MAX_LINES ? all.filter(({ length }) => length > 1) : all
  ).flat();
  const error = errorOf(ran, suite.summaryOf(ran));
  return {
    error,
    lines: [
      ...lines.slice(0, MAX_LINES),
      ...(lines.length > MAX_LINES ? ['… the reports hold the rest'] : []),
      ...(error ? [] : [suite.summaryOf(ran)]),
      ...(reports ? [`reports: ${reports.html} and ${reports.junit}`] : []),
    ],
    notes: ran.notices,
    data: {
      ...suite.countsOf(ran),
      interrupted: ran.interrupted,
      reports,
      cases: ran.cases.map(plain),
    },
  };
}

function errorOf({ cases, interrupted }: RunResult, summary: string): ThumbwrightError | undefined {
  if (interrupted) return new ThumbwrightError('CANCELLED', summary, 'The reports hold what ran.');
  const failed = cases.filter(({ status }) => status === 'failed');
  if (failed.length === 0) return undefined;
  // Trouble with a device is not a fault of the app, and CI tells them apart by the code.
  const { error } = failed.every(({ noDevice }) => noDevice) ? (failed[0] ?? {}) : {};
  if (error) return new ThumbwrightError(error.code, `${error.message} (${summary})`, error.hint);
  return new ThumbwrightError('SUITE_FAILED', summary, 'See each failure below.');
}

function plain({ steps, ...result }: CaseResult): object {
  return {
    ...result,
    steps: steps.map(({ screenshot: _picture, capture: _file, ...step }) => step),
  };
}
