#!/usr/bin/env node
import { createRequire } from 'node:module';
import { asError, formatError, quote, ThumbwrightError } from '@thumbwright/core';
import { serveStdio } from '@thumbwright/mcp';
import { loadSettings, settingsHelp } from '@thumbwright/settings';
import { exitCodeOf, exitThrough, start } from '@thumbwright/startup';
import { PROFILES } from '@thumbwright/tools/all';

const { version } = createRequire(import.meta.url)('../package.json') as { version: string };

const FLAGS = {
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean' },
  'list-tools': { type: 'boolean' },
} as const;

const HELP = [
  'Usage: thumbwright-mcp [flags]',
  '',
  'An MCP server on stdio that sees and drives Android devices.',
  '--list-tools prints the tools as JSON; --version prints the version.',
  '',
];

function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

async function main(): Promise<void> {
  const { settings, flags, positionals } = loadSettings({
    argv: process.argv.slice(2),
    env: process.env,
    flags: FLAGS,
    program: 'stdio',
  });
  if (flags.help) return print([...HELP, ...settingsHelp()].join('\n'));
  if (flags.version) return print(version);
  if (positionals[0] !== undefined) {
    throw new ThumbwrightError(
      'BAD_ARGUMENT',
      `${quote(positionals[0], 40)} is not a flag`,
      'See --help.',
    );
  }
  const { dispatcher, close } = start(settings, { profiles: PROFILES, jobs: true });
  if (flags['list-tools']) return print(JSON.stringify(dispatcher.catalogue.list(), undefined, 2));
  const exit = exitThrough(close);
  await serveStdio(dispatcher, { version, structured: settings.structured });
  exit(0);
}

await main().catch((thrown: unknown) => {
  const error = asError(thrown);
  process.stderr.write(`${formatError(error)}\n`);
  process.exitCode = exitCodeOf(error.code);
});
