#!/usr/bin/env node
import { createRequire } from 'node:module';
import { serveStdio } from '@thumbwright/mcp';
import { start } from '@thumbwright/runtime';
import { exitThrough, runServer } from '@thumbwright/settings';
import { PROFILES } from '@thumbwright/tools/all';

const { version } = createRequire(import.meta.url)('../package.json') as { version: string };
const OPTIONS = { profiles: PROFILES, jobs: true };

await runServer({
  name: 'thumbwright-mcp',
  version,
  about: 'An MCP server on stdio that sees and drives Android devices.',
  program: 'stdio',
  listTools: (settings) => start(settings, OPTIONS).dispatcher.catalogue.list(),
  async serve(settings) {
    const { dispatcher, close } = start(settings, OPTIONS);
    const exit = exitThrough(close);
    await serveStdio(dispatcher, { version, structured: settings.structured });
    exit(0);
  },
});
