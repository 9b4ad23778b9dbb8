import { basename } from 'node:path';
import { asError, ThumbwrightError } from '@thumbwright/core';
import { hostTool, type Context, type Report, type Tool } from '@thumbwright/runtime';
import type { CaseResult, HostAccess, RunResult } from '@thumbwright/suite';
import { trustSuiteApp } from '../apps/clearing.ts';
import { AuditSteps } from './audit-steps.ts';
import { DevicePool, driverSourceOf } from './device-pool.ts';
import type { HostOf } from './host.ts';
import { loadTests } from './load-tests.ts';
import { COMMAND_LINE_ARGS, RUN_ARGS, type RunArgs } from './run-args.ts';

/** With more lines than this, a reply lists only the cases that need attention. */
const MAX_LINES = 100;

/** `byPerson` says that no model chose the suite, so that it may clear its app without approval. */
export const runSuiteTool = (hostOf: HostOf, byPerson = false): Tool =>
  hostTool({
    name: 'run_suite',
    description:
      'Run Maestro flows or a keyword suite, with JUnit and HTML reports. Formats: thumbwright://flow-format, thumbwright://project-format.',
    effect: 'input',
    args: byPerson ? { ...RUN_ARGS, ...COMMAND_LINE_ARGS } : RUN_ARGS,
    // The url, the capabilities and env may each hold a key.
    traced: ({ url: _url, capabilities: _capabilities, env: _env, ...args }) => args,
    async run(args, context) {
      return run(args, await hostOf(context), context, byPerson).catch((error: unknown) => ({
        error: asError(error),
      }));
    },
  });

async function run(
  args: RunArgs,
  host: HostAccess,
  context: Context,
  byPerson: boolean,
): Promise<Report> {
  const suite = await import('@thumbwright/suite');
  const { session, settings, signal, progress } = context;
  const name = basename(args.path);
  const reportRefusal = (folder: string | undefined) => async (error: unknown) => {
    const run = suite.refusedRun(name, error, session.secrets);
    if (folder !== undefined) await suite.writeReports(run, folder, host).catch(() => undefined);
    throw error;
  };
  const hasReports = args.out !== undefined || !args.dry_run;
  // The last run's reports are replaced before the project loads, which may fail.
  const paths = [args.path, ...(args.more_paths ?? [])];
  const usual = args.out ?? (await suite.reportFolderOf(paths, host, args.flow_config));
  const earlyOut = hasReports ? usual : undefined;
  if (earlyOut !== undefined) await suite.beginReports(name, earlyOut, host);
  const { tests, source } = await loadTests(args, host, context)
    .then((loaded) => ({ tests: loaded, source: driverSourceOf(args, loaded.source, context) }))
    .catch(reportRefusal(earlyOut));
  const outputFolder = args.out ?? tests.reportFolder ?? usual ?? suite.outputFolder('.');
  const out = hasReports ? outputFolder : undefined;
  if (out !== undefined && out !== earlyOut) await suite.beginReports(name, out, host);
  const audits = new AuditSteps(settings.baselines, args.update_baselines);
  const pool = new DevicePool(context, audits);
  const { ran, reports } = await tests
    .run({
      source,
      newBaselines: args.update_baselines ? audits.recorded : undefined,
      outputFolder: await host.locate(outputFolder),
      onApp: (name, inConfig) => byPerson && trustSuiteApp(context, { name, inConfig }),
      signal,
      secrets: session.secrets,
      dryRun: args.dry_run,
      include: args.include,
      exclude: args.exclude,
      retries: args.retries,
      heal: args.heal ?? tests.selfHeal ?? session.heal ?? settings.heal,
      screenshots: args.screenshots,
      connect: (cases) =>
        source
          ? pool.openSessions(source, Math.min(args.sessions ?? 1, cases))
          : pool.openAttached(args),
      onCase: (each, done, total) => progress(done, total, suite.caseLines(each)[0] ?? ''),
    })
    .catch(reportRefusal(out))
    // The reports are written first, since an interrupted process may end before the sessions close.
    .then(async (ran) => {
      ran.notices.push(...pool.notices);
      for (const path of audits.recorded)
        ran.notices.push(`${path} was saved as a baseline, and so was not compared`);
      const reports = out === undefined ? undefined : await suite.writeReports(ran, out, host);
      return { ran: byPerson ? suite.forPeople(ran) : ran, reports };
    })
    .finally(() => pool.close());

  const all = ran.cases
    .filter(({ hook, status }) => !hook || status !== 'passed')
    .map((each) => suite.caseLines(each, ran.dryRun));
  const lines = (
    all.flat().length > MAX_LINES && !ran.dryRun ? all.filter(({ length }) => length > 1) : all
  ).flat();
  const error = errorOf(ran, suite.summaryOf(ran));
  return {
    error,
    lines: [
      ...lines.slice(0, MAX_LINES),
      ...(lines.length > MAX_LINES
        ? [
            reports
              ? '… the reports hold the rest'
              : `… give ${byPerson ? '--out' : 'out'} for reports with the rest`,
          ]
        : []),
      ...(error ? [] : [suite.summaryOf(ran)]),
      ...(reports ? [`reports: ${reports.html} and ${reports.junit}`] : []),
    ],
    notes: ran.notices,
    data: {
      ...suite.countsOf(ran),
      interrupted: ran.interrupted,
      reports,
      cases: ran.cases.map(withoutBulk),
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

/** The screenshots, the captures and the app's log are only in the reports. */
function withoutBulk({ steps, log: _log, ...result }: CaseResult): object {
  return {
    ...result,
    steps: steps.map(({ screenshot: _picture, capture: _file, ...step }) => step),
  };
}
