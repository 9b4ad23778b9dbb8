// stored/1 is a home folder and a suite as the first release wrote them. Never edit it: add a folder
// for each new version of a format, and keep these passing.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readTokens } from '@thumbwright/http';
import { Ledger } from '@thumbwright/ledger';
import { exportTrace } from '@thumbwright/suite';
import { expect, test } from 'vitest';
import { mcpClient, rig } from '#harness';
import { Trace } from '../packages/runtime/src/session/trace.ts';

const STORED = 'test/stored/1';
const read = (...path) => readFileSync(join(...path), 'utf8');

test('the config, a template, a baseline and a suite work, and the audit log goes on', async () => {
  const { home, env, phone } = await rig();
  cpSync(STORED, home, { recursive: true });
  const suite = join(STORED, 'suite');
  const { ok, call, fails, client } = await mcpClient({ ...env, SUITE_PASSWORD: 'secret' });

  expect((await call('screenshot', { size: 100 })).content[1].mimeType).toBe('image/png');
  await fails('POLICY_DENIED', 'launch_app', { app: 'dev.thumbwright.game' });
  expect(await ok('observe', { find: 'image=remember' })).toMatch(/^e\d+ .*remember/m);
  const corner = { crop: 'px:0,2000..200,2100', masks: ['px:0,2000..50,2050'] };
  expect(await ok('compare_screenshot', { baseline: 'corner', ...corner })).toMatch(/match/);
  expect(await ok('run_suite', { path: suite, dry_run: true })).toContain('1 case checked');
  await ok('run_keyword', { path: suite, keyword: 'Do Sign in and see Long list' });
  expect(phone.demo).toMatchObject({ signedIn: true, remember: true });

  await client.close();
  const [before, after] = [read(STORED, 'audit.jsonl'), read(home, 'audit.jsonl')];
  expect([after.startsWith(before), after.length > before.length]).toEqual([true, true]);
});

test('the ledger counts what it held', async () => {
  const now = () => Date.parse('2026-12-29T23:00:00Z');
  const report = await new Ledger({ path: join(STORED, 'ledger.jsonl'), now }).report();
  expect(report).toMatchObject({ todayUsd: 0.0012, calls: 1, skippedLines: 0 });
});

test('a trace is read whole, and still exports', async () => {
  const trace = new Trace(
    join(STORED, 'traces', '20261229172150-4cb1b0b2.jsonl'),
    2 ** 20,
    () => {},
  );
  const { steps, unreadable } = await trace.read();
  expect([steps.length, unreadable]).toEqual([12, 0]);
  expect(exportTrace(steps, 'Sign in').counts).toMatchObject({ steps: 6, assertions: 1 });
});

test('the tokens of a rig keep their rights', async () => {
  expect(readTokens(join(STORED, 'tokens.json'))).toMatchObject([
    { name: 'lead', operator: true },
    {
      name: 'nightly',
      operator: false,
      profiles: ['suite'],
      devices: ['simulator'],
      visionUsd: 0.5,
    },
  ]);
});
