#!/usr/bin/env node
import { createRequire } from 'node:module';
import { asError, formatError, quote, ThumbwrightError } from '@thumbwright/core';
import { loadSettings, settingsHelp } from '@thumbwright/settings';
import { exitCodeOf, exitThrough, Host } from '@thumbwright/startup';
import { keepMemorySteady } from './memory.ts';
import { catalogueFor, RIG_PROFILES } from './profiles.ts';
import { serveRig } from './rig.ts';

const { version } = createRequire(import.meta.url)('../package.json') as { version: string };

/** Docker kills a container ten seconds after asking it to stop. */
const SHUTDOWN_MS = 9000;

const FLAGS = {
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean' },
  'list-tools': { type: 'boolean' },
} as const;

const HELP = [
  'Usage: thumbwright-http [flags]',
  '',
  'Shares Android devices: MCP at /mcp, the console at /, /healthz and /metrics.',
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
    program: 'http',
    defaults: { logLevel: 'info' },
  });
  if (flags.help) return print([...HELP, ...settingsHelp('http')].join('\n'));
  if (flags.version) return print(version);
  if (positionals[0] !== undefined) {
    const cause = `${quote(positionals[0], 40)} is not a flag`;
    throw new ThumbwrightError('BAD_ARGUMENT', cause, 'See --help.');
  }
  if (!flags['list-tools']) keepMemorySteady();
  const host = new Host(settings, { profiles: RIG_PROFILES, jobs: true });
  if (flags['list-tools']) {
    const tools = catalogueFor({ name: 'operator', operator: true }, host).list();
    return print(JSON.stringify(tools, undefined, 2));
  }
  const rig = await serveRig(host, version);
  exitThrough(() => rig.close(), { limitMs: SHUTDOWN_MS, signalCode: 0 });
  print(`listening on ${rig.url} (MCP at ${rig.url}/mcp)`);
}

await main().catch((thrown: unknown) => {
  const error = asError(thrown);
  process.stderr.write(`${formatError(error)}\n`);
  process.exitCode = exitCodeOf(error.code);
});
