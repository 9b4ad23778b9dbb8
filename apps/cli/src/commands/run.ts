import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { badArgument } from '@thumbwright/core';
import { Borrower, start } from '@thumbwright/runtime';
import { exitCodeOf, exitThrough, type Loaded } from '@thumbwright/settings';
import { JSON_FLAG, print, readArguments, wholeNumber, type Command } from '../command.ts';
import { ownServer } from '../kept-session.ts';
import { commaList, refuseMaestroFlags, variablesOf, withFlowConfig } from '../flow-flags.ts';
import { FlowRoot } from '../flow-root.ts';
import { hostOptions, PROFILES } from '../offer.ts';
import { SuiteRoot } from '../suite-root.ts';

const text = { type: 'string' } as const;
const texts = { type: 'string', multiple: true } as const;
const FLAGS = {
  out: text,
  'dry-run': { type: 'boolean' },
  'update-baselines': { type: 'boolean' },
  include: texts,
  exclude: texts,
  env: { ...texts, short: 'e' },
  'include-tags': texts,
  'exclude-tags': texts,
  'flow-config': text,
  'fail-on-errors': text,
  'ignore-errors': texts,
  retries: text,
  screenshots: text,
  devices: texts,
  driver: text,
  url: text,
  capabilities: text,
  sessions: text,
  keywords: { type: 'boolean' },
  ...JSON_FLAG,
} as const;

export const run: Command = {
  usage: '<flow or suite>… [--out DIR]',
  summary: 'Run Maestro flows or a keyword suite, and write JUnit and HTML reports',
  help: () => [
    '--out DIR            Where the reports go (default: execution_output in the project)',
    '--dry-run            Check the suite, and touch no device',
    '--update-baselines   Save the baselines of compare_screenshot steps; a missing one fails',
    '--include NAME       Only this case; * stands for any text; repeatable',
    '--exclude NAME       Not this case; repeatable',
    '-e, --env KEY=VALUE  A variable for the flows or the suite; repeatable',
    '--include-tags A,B   Only the flows with one of these tags',
    '--exclude-tags A,B   Not the flows with one of these tags',
    "--config FILE.yaml   Read it in place of the flows' config.yaml",
    '--fail-on-errors X   Which logged errors fail a case: exceptions (default), all or none',
    '--ignore-errors TEXT A logged error that holds it fails no case; repeatable',
    '--retries N          Try a failed case again',
    '--heal               Repair steps that find no target, and suggest what to write',
    '--screenshots WHICH  all (default), failures or none',
    '--devices A,B        Spread the cases over these devices, or all',
    "--driver NAME        android, appium, selenium or playwright (default: the config's)",
    "--url URL            The driver's hub",
    "--capabilities JSON  Added to the config's",
    '--sessions N         Spread the cases over N sessions of the driver',
    '--keywords           List the keywords',
  ],
  async run(argv) {
    const { settings, positionals, flags } = await readAndOutdate(withFlowConfig(argv));
    const { json, keywords, ...own } = flags;
    if (keywords) {
      print((await import('@thumbwright/suite')).keywordGuide().trimEnd());
      return 0;
    }
    const [path, ...more] = positionals;
    if (path === undefined) {
      const hint = "Give a project's folder, or a YAML file.";
      throw badArgument('no suite was named', hint);
    }
    if (settings.server !== undefined) {
      const hint = 'Run it on the rig, or upload it there and call run_suite.';
      throw badArgument('run does not use --server', hint);
    }
    const args = {
      ...Object.fromEntries(
        Object.entries(own).map(([flag, value]) => [flag.replaceAll('-', '_'), value]),
      ),
      path,
      more_paths: more.length > 0 ? more : undefined,
      env: own.env && variablesOf(own.env),
      include_tags: commaList(own['include-tags']),
      exclude_tags: commaList(own['exclude-tags']),
      // The flag outranks the project's config, and the setting that it shares does not.
      heal: argv.some((word) => /^--(no-)?heal\b/.test(word)) ? settings.heal : undefined,
      devices: own.devices?.flatMap((list) => list.match(/[^\s,]+/g) ?? []),
      retries: wholeNumber('retries', own.retries, 10),
      sessions: wholeNumber('sessions', own.sessions, 100),
    };

    // Call Tool may name any tool. Vision comes on by itself when it has a provider.
    const on = PROFILES.filter((name) => name !== 'vision');
    const all = { ...settings, profiles: on, hostRoot: settings.hostRoot ?? folderOf(path) };
    const options = await hostOptions(all);
    const { trustedSuite } = await import('@thumbwright/tools/suite');
    const profiles = options.profiles.map((each) => (each.name === 'suite' ? trustedSuite : each));
    const running = start(all, { ...options, profiles });
    running.session.client = 'thumbwright run';
    const borrower = new Borrower(running, { server: await ownServer(settings) });
    if (settings.hostRoot === undefined) {
      const { findFlows, openHost } = await import('@thumbwright/suite');
      const flows = await findFlows(path, openHost({}), own['flow-config']).catch(() => undefined);
      const Root = flows ? FlowRoot : SuiteRoot;
      running.session.policy.hostRoot = new Root(all.hostRoot, [all.home, ...all.sourceFiles]);
    }
    const progress = (done: number, total: number, line: string): void =>
      void process.stderr.write(`[${done}/${total}] ${line}\n`);
    const stop = new AbortController();
    const ending = running.dispatcher
      .call('run_suite', args, stop.signal, { progress: json ? undefined : progress })
      .then((reply) => {
        print(json ? JSON.stringify(reply.structured()) : reply.text);
        return reply.error ? exitCodeOf(reply.error.code) : 0;
      })
      .finally(() => running.close().finally(() => borrower.giveBack()));
    exitThrough(() => (stop.abort(), ending));
    return ending;
  },
};

/** A run that fails on its flags or settings must not leave CI the last run's result either. */
async function readAndOutdate(argv: string[]): Promise<Loaded<typeof FLAGS>> {
  const lenient = parseArgs({ args: argv, options: FLAGS, strict: false });
  let paths = lenient.positionals.filter((word) => existsSync(word)).slice(0, 1);
  try {
    refuseMaestroFlags(argv);
    const loaded = readArguments(argv, FLAGS, Infinity);
    paths = loaded.positionals;
    return loaded;
  } finally {
    const { out, keywords, 'dry-run': dryRun, 'flow-config': config } = lenient.values;
    const [path] = paths;
    const { beginReports, openHost, reportFolderOf } = await import('@thumbwright/suite');
    const host = openHost({});
    const folder =
      typeof out === 'string'
        ? out
        : !dryRun &&
          path &&
          (await reportFolderOf(paths, host, typeof config === 'string' ? config : undefined));
    if (!keywords && folder && existsSync(join(folder, 'junit.xml')))
      await beginReports(basename(path ?? folder), folder, host).catch(() => undefined);
  }
}

/** Paths within steps start from the project, wherever the command is run. */
function folderOf(path: string): string {
  return statSync(path, { throwIfNoEntry: false })?.isFile()
    ? dirname(resolve(path))
    : resolve(path);
}
