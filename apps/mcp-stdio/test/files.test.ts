import { randomBytes } from 'node:crypto';
import {
  chmodSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { cli, scratch, serve } from '#harness';
import { needs } from '#testing';

const data = randomBytes(200_000);

async function project(options = {}) {
  const top = scratch();
  const root = join(top, 'project');
  mkdirSync(root);
  writeFileSync(join(root, 'save 1.bin'), data);
  writeFileSync(join(top, 'private.png'), 'private');
  const flags = ['--profile', 'files', '--host-root', root, '--config', join(root, 'rig.json')];
  writeFileSync(join(root, 'rig.json'), '{}');
  return { top, root, ...(await serve({ flags, ...options })) };
}

describe.each([false, true])('through real adb: %s', (viaAdb) => {
  it.skipIf(viaAdb && !needs.adb)(
    'pushes and pulls, and keeps a good file when a pull breaks',
    async () => {
      const { ok, fails, phone, root, client } = await project({ viaAdb });
      const push = { local_path: 'save 1.bin', device_path: '/sdcard/Saves/' };
      const device_path = '/sdcard/Saves/save 1.bin';
      expect(await ok('push_file', push)).toBe(`pushed 200000 bytes to "${device_path}"`);
      expect(phone.files.read(device_path).equals(data)).toBe(true);
      expect(await fails('BAD_ARGUMENT', 'push_file', push)).toContain('replace=true');
      await ok('push_file', { ...push, device_path: '/sdcard/Saves', replace: true });

      const [uri] = /thumbwright:\S+/.exec(await ok('pull_file', { device_path }));
      expect((await client.readResource({ uri })).contents[0].blob).toBe(data.toString('base64'));

      const pull = { device_path, local_path: 'out/copy.bin' };
      await ok('pull_file', pull);
      await fails('BAD_ARGUMENT', 'pull_file', pull);
      phone.faults.pullInterrupted = 1;
      await fails('CONNECTION_LOST', 'pull_file', { ...pull, replace: true });
      expect(readFileSync(join(root, 'out/copy.bin')).equals(data)).toBe(true);
      expect(readdirSync(join(root, 'out'))).toEqual(['copy.bin']);

      for (const folder of ['new/', 'out']) {
        await ok('pull_file', { device_path, local_path: folder });
        expect(readdirSync(join(root, folder))).toContain('save 1.bin');
      }

      await fails('NOT_FOUND', 'pull_file', { device_path: '/sdcard/absent' });
      await fails('BAD_ARGUMENT', 'pull_file', { device_path: '/sdcard/Saves' });
      await fails('NOT_FOUND', 'push_file', { ...push, local_path: 'absent' });
      await fails('COMMAND_FAILED', 'push_file', { ...push, device_path: `${device_path}/a` });
    },
  );
});

it('keeps the file on the device when the push that would replace it falls short', async () => {
  const { ok, fails, phone } = await project();
  const device_path = '/sdcard/Download/slot.sav';
  const push = { local_path: 'save 1.bin', device_path, replace: true };
  phone.files.write(device_path, Buffer.from('level 40'));
  const write = phone.files.write.bind(phone.files);
  phone.files.write = (path, bytes) => write(path, bytes.subarray(0, 1000));
  await fails('COMMAND_FAILED', 'push_file', push);
  expect(String(phone.files.read(device_path))).toBe('level 40');
  expect(phone.files.list('/sdcard/Download')).toEqual(['slot.sav']);

  phone.files.write = write;
  await ok('push_file', push);
  expect(phone.files.read(device_path).equals(data)).toBe(true);
  expect(phone.files.list('/sdcard/Download')).toEqual(['slot.sav']);
});

it.skipIf(process.platform === 'win32')('pulls over a file only as its mode allows', async () => {
  const { ok, fails, phone, root } = await project();
  phone.files.write('/sdcard/new', Buffer.from('new'));
  const path = join(root, 'kept');
  const pull = { device_path: '/sdcard/new', local_path: 'kept', replace: true };
  const state = () => [readFileSync(path, 'utf8'), statSync(path).mode & 0o777];
  writeFileSync(path, 'old');
  for (const mode of [0o400, 0o555]) {
    chmodSync(path, mode);
    expect(await fails('STORAGE_FAILED', 'pull_file', pull)).toContain('read-only');
    expect(state()).toEqual(['old', mode]);
  }
  for (const mode of [0o600, 0o775]) {
    chmodSync(path, mode);
    await ok('pull_file', pull);
    expect(state()).toEqual(['new', mode]);
  }
  expect(readdirSync(root).sort()).toEqual(['kept', 'rig.json', 'save 1.bin']);
});

it.skipIf(process.platform === 'win32')('keeps every path within its root', async () => {
  const { fails, phone, root, top, home } = await project();
  symlinkSync(top, join(root, 'up'));
  phone.files.write('/sdcard/a.json', Buffer.from('{"approval":"auto"}'));
  phone.files.links.add('/data/local/tmp/link');
  for (const local_path of ['../private.png', 'up/private.png']) {
    await fails('POLICY_DENIED', 'push_file', { local_path, device_path: '/sdcard/a' });
    await fails('POLICY_DENIED', 'tap', { target: `image=${join(root, local_path)}` });
  }
  for (const device_path of [
    '/system/a',
    '/data/local/tmp/thumbwright-agent-1.jar',
    '/data/local/tmp/link/a',
  ]) {
    await fails('POLICY_DENIED', 'push_file', { local_path: 'save 1.bin', device_path });
    await fails('POLICY_DENIED', 'pull_file', { device_path });
  }
  for (const local_path of ['up/a', join(home, 'config.json'), 'rig.json', '.mcp.json']) {
    await fails('POLICY_DENIED', 'pull_file', {
      device_path: '/sdcard/a.json',
      local_path,
      replace: true,
    });
  }
  expect(readdirSync(root).sort()).toEqual(['rig.json', 'save 1.bin', 'up']);
  expect(readFileSync(join(root, 'rig.json'), 'utf8')).toBe('{}');
  expect(phone.files.list('/sdcard')).toEqual(['Download', 'a.json']);
});

it('takes the working directory as the root, without its own home', async () => {
  const { env, root, phone } = await project();
  phone.files.write('/sdcard/a', Buffer.from('a'));
  const pull = (path) =>
    cli(
      ['call', '--profile', 'files', 'pull_file', 'device_path=/sdcard/a', `local_path=${path}`],
      { ...env, THUMBWRIGHT_HOME: join(root, 'state') },
      { cwd: root },
    );
  expect((await pull('a.txt')).code).toBe(0);
  expect(readFileSync(join(root, 'a.txt'), 'utf8')).toBe('a');
  expect((await pull('state/approvals/a.granted')).stderr).toContain("Thumbwright's own files");
});
