import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { cli, refOf, scratch } from '#harness';
import { httpRig, tokenOf } from './http-rig.ts';

async function remote(options = {}) {
  const rig = await httpRig({ tokens: [{ name: 'ci' }], ...options });
  const cwd = scratch();
  // Were the CLI to go local, this would lead it to a simulator and not to a real adb server.
  const env = { ...rig.env, THUMBWRIGHT_HOME: scratch(), THUMBWRIGHT_TOKEN: tokenOf('ci') };
  const run = (...args) => cli(['--server', rig.url, ...args], env, { cwd });
  return { ...rig, cwd, run, cliEnv: env };
}

test('--server keeps its lease, refs and fingers from one command to the next', async () => {
  const { run, connect, phones, metric, cliEnv, send } = await remote({ devices: [{}, {}] });
  const [{ stdout }] = await Promise.all([
    run('observe', '--device', 'simulator-2'),
    run('devices'),
  ]);
  expect(await metric('sessions', 'ci')).toBe(1);
  await run('call', 'start_session', 'device=simulator-2');
  const tapped = await run('tap', refOf(stdout, 'Remember me'), '--json');
  expect(JSON.parse(tapped.stdout)).toMatchObject({
    device: 'simulator-2',
    data: { verdict: 'changed' },
  });
  await run('call', 'touch', 'action=down', 'target=50%,90%');
  expect(phones[1].fingerDown).toBe(true);
  const other = await connect({ as: 'ci' });
  expect(await other.fails('DEVICE_BUSY', 'observe', { device: 'simulator-2' })).toContain('cli@');

  const folder = join(cliEnv.THUMBWRIGHT_HOME, 'sessions');
  const id = readFileSync(join(folder, readdirSync(folder)[0]), 'utf8');
  await send('DELETE', '/mcp', { as: 'ci', headers: { 'Mcp-Session-Id': id } });
  await other.ok('start_session', { device: 'simulator-2' });
  expect(await run('tap', 'Sign in', '--device', 'simulator-2')).toMatchObject({
    code: 3,
    stderr: expect.stringMatching(/^note: the earlier session.*\nDEVICE_BUSY/),
  });
});

test('--server moves files both ways, and follows a job to its end', async () => {
  const { run, cwd, home } = await remote({
    flags: ['--profile', 'files', '--call-timeout-ms', '100'],
  });
  expect((await run('call', 'wait_for', 'timeout_ms=400')).stdout).toMatch(/^paused/);
  const { stdout } = await run('screenshot', '--out', 'shot.png');
  expect((await sharp(join(cwd, 'shot.png')).metadata()).format).toBe('png');
  const name = /thumbwright:\S+\/(\S+)/.exec(stdout)[1];
  const original = join(
    home,
    readdirSync(home, { recursive: true }).find((path) => path.endsWith(name)),
  );
  await run('download', /thumbwright:\S+/.exec(stdout)[0], '--out', 'original.png');
  expect(readFileSync(join(cwd, 'original.png')).equals(readFileSync(original))).toBe(true);

  writeFileSync(join(cwd, 'a b#.txt'), 'there and back');
  expect((await run('upload', 'a b#.txt')).code).toBe(0);
  await run('download', 'a b#.txt', '--out', 'back.txt');
  expect(readFileSync(join(cwd, 'back.txt'), 'utf8')).toBe('there and back');
});

test('--server says what is wrong', async () => {
  const { run, child, ended } = await remote();
  const failure = (code, words) => ({ code, stderr: expect.stringContaining(words) });
  expect(await run('devices', '--token', 'wrong')).toMatchObject(failure(3, '401'));
  expect(await run('tap', 'Sign in', '--read-only')).toMatchObject(failure(2, 'no effect'));
  expect(await run('doctor')).toMatchObject(failure(2, 'only on this machine'));
  child.kill();
  await ended;
  expect(await run('devices')).toMatchObject(failure(3, 'did not answer'));
});
