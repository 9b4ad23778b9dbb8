import { execFile } from 'node:child_process';
import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Host } from '@thumbwright/runtime';
import { loadSettings } from '@thumbwright/settings';
import { expect, test, vi } from 'vitest';
import { scratch } from '#harness';
import { sharedCounter } from '../src/session/counter.ts';

function open(home, saved) {
  const { settings } = loadSettings({ argv: [], env: { THUMBWRIGHT_HOME: home } });
  const limits = { artifactsMaxMb: 1, tracesMaxMb: 1, logLevel: 'silent' };
  return new Host({ ...settings, ...limits }, { profiles: [], jobs: true }).open({
    name: 'test',
    saved,
  });
}

test('processes that share a home never get the same number', async () => {
  const source = new URL('../src/session/counter.ts', import.meta.url).href;
  const script = `const { sharedCounter } = await import(${JSON.stringify(source)});
    const take = sharedCounter(process.argv[1] + '/refs');
    console.log(JSON.stringify(Array.from({ length: 300 }, () => take(2))));`;
  const args = ['--input-type=module', '-e', script, scratch()];
  const runs = await Promise.all(
    [1, 2, 3, 4].map(() => promisify(execFile)(process.execPath, args)),
  );
  const firsts = runs.flatMap(({ stdout }) => JSON.parse(stdout)).sort((a, b) => a - b);
  expect(firsts).toEqual(Array.from({ length: 1200 }, (_, at) => 1 + 2 * at));
});

test('a session comes back from JSON, and its running jobs are known to be lost', () => {
  const home = scratch();
  const first = open(home);
  first.stateOf('phone').memory.lastLaunch = { app: 'a.b', at: '1.0' };
  first.jobs.add('j1', { result: new Promise(() => {}), cancel() {} });
  const saved = JSON.parse(JSON.stringify(first));

  const second = open(home, saved);
  expect([second.id, second.stateOf('phone').memory.lastLaunch.app]).toEqual([first.id, 'a.b']);
  expect(() => second.jobs.get('j1')).toThrow('ended with the process');
  for (const broken of [
    { ...saved, version: 2 },
    { ...saved, id: '../x' },
    { ...saved, devices: [['phone', {}]] },
    7,
  ]) {
    expect(open(home, broken).id).not.toBe(first.id);
  }
});

test('a home that cannot be written is reported, and refs still come', async () => {
  const home = join(scratch(), 'file');
  writeFileSync(home, '');
  const onError = vi.fn();
  const take = sharedCounter(join(home, 'refs'), onError);
  expect(take(3) + 3).toBe(take(1));
  expect(onError).toHaveBeenCalledOnce();
  await expect(open(home).artifacts.save('a.png', Buffer.alloc(1))).rejects.toMatchObject({
    code: 'STORAGE_FAILED',
  });
});

test('a long trace stays within its limit', async () => {
  const home = scratch();
  const { trace } = open(home);
  for (let step = 0; step < 300; step++)
    trace.add({ tool: 'tap', args: { target: 'x'.repeat(10_000) }, durationMs: 1 });
  await trace.flush();
  const sizes = readdirSync(join(home, 'traces')).map(
    (name) => statSync(join(home, 'traces', name)).size,
  );
  expect(sizes.reduce((a, b) => a + b)).toSatisfy((total) => total > 0 && total < 1.05 * 2 ** 20);
});
