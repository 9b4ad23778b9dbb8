import { spawnSync } from 'node:child_process';
import { appendFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI, cli, NODE, scratch, serve } from '#harness';
import {
  completion,
  send,
  serve as provider,
  variablesFor,
} from '../../../packages/vision/test/mock.ts';

test.skipIf(process.platform === 'win32')(
  'a file that does not fit leaves the old one whole',
  async () => {
    const [home, folder] = [scratch(), scratch()];
    const env = { THUMBWRIGHT_HOME: home };
    // The limit is in blocks of 512 bytes.
    const withLittleRoom = (...args) =>
      spawnSync('/bin/sh', ['-c', 'ulimit -f 1; exec "$@"', 'sh', NODE, '--', CLI, ...args], {
        env,
        cwd: folder,
        encoding: 'utf8',
      }).stderr;

    const config = JSON.stringify({ mcpServers: { other: { command: 'x'.repeat(2000) } } });
    writeFileSync(join(folder, '.mcp.json'), config);
    expect(withLittleRoom('init', 'claude-code', '--write')).toMatch(/STORAGE_FAILED: .*EFBIG/);
    expect(readFileSync(join(folder, '.mcp.json'), 'utf8')).toBe(config);
    expect(readdirSync(folder)).toEqual(['.mcp.json']);

    // No part of a capture is left to be listed as the whole.
    const pictures = () =>
      readdirSync(home, { recursive: true }).filter((name) => String(name).endsWith('.png'));
    withLittleRoom('screenshot', '--simulator');
    expect(pictures()).toEqual([]);
    await cli(['screenshot', '--simulator'], env);
    expect(pictures()).toHaveLength(1);
  },
);

test('a torn line costs the audit log, the trace and the ledger only that line', async () => {
  const mock = await provider(send(completion('yes')));
  const { ok, home, client } = await serve({ env: variablesFor(mock, true) });
  const tap = { target: 'Remember me', ask: 'Is it ticked?' };
  await ok('tap', tap);
  const traces = join(home, 'traces');
  await expect.poll(() => readdirSync(traces)).toHaveLength(1);
  const logs = [
    join(home, 'audit.jsonl'),
    join(home, 'ledger.jsonl'),
    join(traces, readdirSync(traces)[0]),
  ];
  const torn = '{"version":1,"time":"20';
  for (const log of logs) appendFileSync(log, torn);
  await ok('tap', tap);
  await client.close();
  for (const log of logs) {
    const [before, after] = readFileSync(log, 'utf8').split(`${torn}\n`);
    const rows = (text) =>
      text
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line))
        .map(({ tool, type }) => tool ?? type);
    expect(rows(after), log).toEqual(rows(before));
  }
});
