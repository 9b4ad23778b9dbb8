#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Host } from '@thumbwright/runtime';
import { exitThrough, runServer } from '@thumbwright/settings';
import { keepMemorySteady } from './memory.ts';
import { catalogueFor, RIG_PROFILES } from './profiles.ts';
import { serveRig } from './rig.ts';

const { version } = createRequire(import.meta.url)('../package.json') as { version: string };
const OPTIONS = { profiles: RIG_PROFILES, jobs: true };
/** Docker kills a container ten seconds after asking it to stop. */
const SHUTDOWN_MS = 9000;

await runServer({
  name: 'thumbwright-http',
  version,
  about: 'Shares Android devices: MCP at /mcp, the console at /, /healthz and /metrics.',
  program: 'http',
  defaults: { logLevel: 'info' },
  listTools: (settings) =>
    catalogueFor({ name: 'operator', operator: true }, new Host(settings, OPTIONS)).list(),
  async serve(settings) {
    keepMemorySteady();
    const rig = await serveRig(new Host(settings, OPTIONS), version);
    exitThrough(() => rig.close(), { limitMs: SHUTDOWN_MS, signalCode: 0 });
    const link = rig.consoleLink
      ? `console at ${rig.consoleLink} (keep this link from agents: it can approve)\n`
      : '';
    process.stdout.write(`listening on ${rig.url} (MCP at ${rig.url}/mcp)\n${link}`);
  },
});
