#!/usr/bin/env node
import { createRequire } from 'node:module';
import { asError, badArgument, didYouMean, formatError, quote } from '@thumbwright/core';
import { exitCodeOf, settingsHelp, takesValue } from '@thumbwright/settings';
import { toolNamesOf } from '@thumbwright/tools';
import { JSON_FLAG, print, readArguments, type Command } from './command.ts';
import { approve } from './commands/approve.ts';
import { audit } from './commands/audit.ts';
import { bench } from './commands/bench.ts';
import { call, helpOn, toolIn } from './commands/call.ts';
import { demo } from './commands/demo.ts';
import { doctor } from './commands/doctor.ts';
import { init } from './commands/init.ts';
import { mirror } from './commands/mirror.ts';
import { run } from './commands/run.ts';
import { simulate } from './commands/simulate.ts';
import { devices, observe, screenshot, tap } from './commands/tool-commands.ts';
import { toolOverview, tools } from './commands/tools.ts';
import { trace } from './commands/trace.ts';
import { download, upload } from './commands/transfer.ts';
import { catalogueOf, PROFILES } from './offer.ts';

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
    tools,
    call,
    run,
    trace,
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
    ...(command && command !== call ? [] : ['', ...toolOverview()]),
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
  const at = flags.findIndex((word, index) => COMMANDS.has(word) && !takesValue(flags[index - 1]));
  const command = COMMANDS.get(argv[at] ?? '');
  const tool = toolIn(flags);
  // A tool's name alone stands for `call` and that name.
  if (tool !== undefined && !COMMANDS.has(tool) && (at < 0 || flags.indexOf(tool) < at)) {
    return main(argv.toSpliced(flags.indexOf(tool), 0, 'call'));
  }
  if (flags.includes('--version')) {
    print((createRequire(import.meta.url)('../package.json') as { version: string }).version);
  } else if (
    argv.length === 0 ||
    argv[0] === 'help' ||
    flags.includes('--help') ||
    flags.includes('-h')
  ) {
    print(command === call && tool !== undefined ? await helpOn(tool) : help(argv[at]));
  } else if (flags.includes('--list-tools')) {
    const own = { 'list-tools': { type: 'boolean' }, ...JSON_FLAG } as const;
    const { settings } = readArguments(argv, own, 1);
    if (settings.server !== undefined) {
      const hint = 'Leave out --server, or run thumbwright-http --list-tools on the rig.';
      throw badArgument('--list-tools does not ask a rig', hint);
    }
    print(JSON.stringify((await catalogueOf(settings)).list(), undefined, 2));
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
    const names = [...COMMANDS.keys()];
    const meant = didYouMean(word ?? '', [...names, ...PROFILES.flatMap(toolNamesOf)]);
    throw badArgument(cause, `${meant}Use one of: ${names.join(', ')}.`);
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
