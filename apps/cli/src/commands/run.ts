import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { ThumbwrightError } from '@thumbwright/core';
import { exitCodeOf, exitThrough, start } from '@thumbwright/startup';
import { PROFILES } from '@thumbwright/tools/all';
import { trustedSuite } from '@thumbwright/tools/suite';
import { JSON_FLAG, print, readArguments, wholeNumber, type Command } from '../command.ts';

const text = { type: 'string' } as const;
const texts = { type: 'string', multiple: true } as const;
const FLAGS = {
  out: text,
  'dry-run': { type: 'boolean' },
  include: texts,
  exclude: texts,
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
  usage: '<suite> [--out DIR]',
  summary: 'Run a keyword suite, and write JUnit and HTML reports',
  help: () => [
    '--out DIR            Where the reports go (default: execution_output in the project)',
    '--dry-run            Check the suite, and touch no device',
    '--include NAME       Only this case; * stands for any text; repeatable',
    '--exclude NAME       Not this case; repeatable',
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
    const { settings, positionals, flags } = readArguments(argv, FLAGS, 1);
    const { json, keywords, 'dry-run': dryRun, devices, retries, sessions, ...rest } = flags;
    if (keywords) {
      print((await import('@thumbwright/suite')).keywordGuide().trimEnd());
      return 0;
    }
    const [path] = positionals;
    if (path === undefined) {
      const hint = "Give a project's folder, or a YAML file.";
      throw new ThumbwrightError('BAD_ARGUMENT', 'no suite was named', hint);
    }
    if (settings.server !== undefined) {
      const hint = 'Run it on the rig, or upload it there and call run_suite.';
      throw new ThumbwrightError('BAD_ARGUMENT', 'run does not use --server', hint);
    }
    const args = {
      ...rest,
      path,
      dry_run: dryRun,
      // The flag outranks the project's config, and the setting that it shares does not.
      heal: argv.some((word) => /^--(no-)?heal\b/.test(word)) ? settings.heal : undefined,
      devices: devices?.flatMap((list) => list.match(/[^\s,]+/g) ?? []),
      retries: wholeNumber('retries', retries, 10),
      sessions: wholeNumber('sessions', sessions, 100),
    };

    const profiles = PROFILES.map((each) => (each.name === 'suite' ? trustedSuite : each));
    // Call Tool may name any tool. Vision comes on by itself when it has a provider.
    const on = profiles.map(({ name }) => name).filter((name) => name !== 'vision');
    const hostRoot = settings.hostRoot ?? folderOf(path);
    const running = start({ ...settings, profiles: on, hostRoot }, { profiles, jobs: false });
    const progress = (done: number, total: number, line: string): void =>
      void process.stderr.write(`[${done}/${total}] ${line}\n`);
    const stop = new AbortController();
    const ending = running.dispatcher
      .call('run_suite', args, stop.signal, { progress: json ? undefined : progress })
      .then((reply) => {
        print(json ? JSON.stringify(reply.structured()) : reply.text);
        return reply.error ? exitCodeOf(reply.error.code) : 0;
      })
      .finally(running.close);
    exitThrough(() => (stop.abort(), ending));
    return ending;
  },
};

/** Paths within steps start from the project, wherever the command is run. */
function folderOf(path: string): string {
  return statSync(path, { throwIfNoEntry: false })?.isFile()
    ? dirname(resolve(path))
    : resolve(path);
}
