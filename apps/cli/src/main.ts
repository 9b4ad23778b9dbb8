#!/usr/bin/env node
import { createRequire } from 'node:module';
import { asError, badArgument, formatError, quote } from '@thumbwright/core';
import { Host } from '@thumbwright/runtime';
import { exitCodeOf, settingsHelp } from '@thumbwright/settings';
import { JSON_FLAG, print, readArguments, type Command } from './command.ts';
import { approve } from './commands/approve.ts';
import { audit } from './commands/audit.ts';
import { bench } from './commands/bench.ts';
import { demo } from './commands/demo.ts';
import { doctor } from './commands/doctor.ts';
import { init } from './commands/init.ts';
import { mirror } from './commands/mirror.ts';
import { run } from './commands/run.ts';
import { simulate } from './commands/simulate.ts';
import { call, devices, observe, screenshot, tap } from './commands/tool-commands.ts';
import { download, upload } from './commands/transfer.ts';
import { hostOptions } from './offer.ts';

const COMMANDS = new Map<string, Command>(
  Object.entries({
    demo,
    doctor,
    init,
    devices,
    observe,
    screenshot,
    tap,
    audit,
    call,
    run,
    upload,
    download,
    approve,
    mirror,
    simulate,
    bench,
  }),
);

const indent = (lines: string[]): string[] => lines.map((line) => `  ${line}`);

function overview(): string[] {
  const rows = [...COMMANDS].map(
    ([name, { usage, summary }]) => `${name} ${usage}`.padEnd(38) + summary,
  );
  return ['Usage: thumbwright <command> [flags]', '', ...indent(rows)];
}

function usageOf(name: string, { usage, summary, help }: Command): string[] {
  return [`Usage: thumbwright ${name} ${usage}`, '', summary, '', ...indent(help?.() ?? [])];
}

function help(name = ''): string {
  const command = COMMANDS.get(name);
  return [
    ...(command ? usageOf(name, command) : overview()),
    '',
    'Shared flags (--json prints JSON for scripts):',
    ...indent(settingsHelp('cli')),
    '',
    'Exit code: 0 fine, 1 failure or findings, 2 bad usage, 3 device or set-up trouble.',
  ].join('\n');
}

async function main(argv: string[]): Promise<number> {
  const flags = argv.includes('--') ? argv.slice(0, argv.indexOf('--')) : argv;
  // Shared flags may come before the command.
  const at = flags.findIndex((word) => COMMANDS.has(word));
  const command = COMMANDS.get(argv[at] ?? '');
  if (flags.includes('--version')) {
    print((createRequire(import.meta.url)('../package.json') as { version: string }).version);
  } else if (
    argv.length === 0 ||
    argv[0] === 'help' ||
    flags.includes('--help') ||
    flags.includes('-h')
  ) {
    print(help(argv[at]));
  } else if (flags.includes('--list-tools')) {
    const own = { 'list-tools': { type: 'boolean' }, ...JSON_FLAG } as const;
    const { settings } = readArguments(argv, own, 1);
    if (settings.server !== undefined) {
      const hint = 'Leave out --server, or run thumbwright-http --list-tools on the rig.';
      throw badArgument('--list-tools does not ask a rig', hint);
    }
    const { catalogue } = new Host(settings, await hostOptions(settings));
    print(JSON.stringify(catalogue.list(), undefined, 2));
  } else if (command) {
    if (!command.onRig && flags.some((word) => /^--server(=|$)/.test(word))) {
      const cause = `${argv[at]} works only on this machine`;
      throw badArgument(cause, 'Leave out --server.');
    }
    return command.run(argv.toSpliced(at, 1));
  } else {
    const word = argv.find((each) => !each.startsWith('-'));
    const cause =
      word === undefined ? 'no command was given' : `there is no command ${quote(word, 40)}`;
    throw badArgument(cause, `Use one of: ${[...COMMANDS.keys()].join(', ')}.`);
  }
  return 0;
}

// A reader such as `head` may leave early. The command still runs to its end, and cleans up.
process.stdout.on('error', () => undefined);

const argv = process.argv.slice(2);
process.exitCode = await main(argv).catch((thrown: unknown) => {
  const error = asError(thrown);
  const { code, message, hint } = error;
  if (argv.includes('--json'))
    print(JSON.stringify({ error: { code, message, hint }, text: formatError(error) }));
  else process.stderr.write(`${formatError(error)}\n`);
  return exitCodeOf(code);
});
