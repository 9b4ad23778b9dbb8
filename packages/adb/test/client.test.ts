import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { AdbClient, findAdb } from '@thumbwright/adb';
import { needs } from '#testing';
import { clientFor, freePort, listen, scriptedServer, sized } from './scripted-server.ts';

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'thumbwright-adb-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

function program(path: string, script = '') {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return path;
}

test.each([
  [{}, '127.0.0.1', 5037],
  [{ ANDROID_ADB_SERVER_PORT: '6000' }, '127.0.0.1', 6000],
  [{ ADB_SERVER_SOCKET: 'tcp:6001', ANDROID_ADB_SERVER_PORT: '6000' }, '127.0.0.1', 6001],
  [{ ADB_SERVER_SOCKET: 'tcp:rig.example:6002' }, 'rig.example', 6002],
  [{ ADB_SERVER_SOCKET: 'tcp:[::1]:6003' }, '::1', 6003],
])('the address under %j', (env, host, port) => {
  expect(new AdbClient({ env }).address).toEqual({ host, port });
  expect(new AdbClient({ env, port: 7000 }).address).toEqual({ host: '127.0.0.1', port: 7000 });
});

test.each([{ ADB_SERVER_SOCKET: 'localfilesystem:/a' }, { ANDROID_ADB_SERVER_PORT: '99999' }])(
  '%j is a bad address',
  (env) => {
    expect(() => new AdbClient({ env }).address).toThrow(
      expect.objectContaining({ code: 'BAD_CONFIG' }),
    );
  },
);

test('lists every device, whatever its serial or state', async () => {
  const list = `R58M123ABC             device usb:1-4 product:a52 model:SM_A525F device:a52q transport_id:1
adb-R58M-x1 (2)._adb-tls-connect._tcp device product:a52 model:SM_A525F device:a52q transport_id:2
my device one          offline transport_id:3
0a1b                   no permissions (user in plugdev group; are your udev rules wrong?); see [http://a.example] usb:1-2
9c8d                   unauthorized 1-3.2 transport_id:5
7e6f                   hibernating transport_id:6
`;
  const { client } = await scriptedServer((_, socket) => socket.end(`OKAY${sized(list)}`));
  expect(await client.version()).toBe(41);
  expect(await client.devices()).toEqual([
    { id: 'R58M123ABC', state: 'device', model: 'SM A525F' },
    { id: 'adb-R58M-x1 (2)._adb-tls-connect._tcp', state: 'device', model: 'SM A525F' },
    { id: 'my device one', state: 'offline', remedy: expect.stringContaining('Replug') },
    { id: '0a1b', state: 'no permissions', remedy: expect.stringContaining('udev') },
    { id: '9c8d', state: 'unauthorized', remedy: expect.stringContaining('Allow USB debugging') },
    { id: '7e6f', state: 'hibernating', remedy: expect.any(String) },
  ]);
});

test.each([
  ['talks HTTP', 'HTTP/1.1 400 Bad Request\r\n\r\n'],
  ['hangs up', ''],
  ['stays silent', undefined],
])('a port whose owner %s is not adb', async (_, reply) => {
  const { port } = await listen((socket) => {
    socket.on('data', () => reply !== undefined && socket.end(reply));
  });
  await expect(clientFor(port).devices()).rejects.toMatchObject({ code: 'NOT_ADB' });
});

test('tracking goes on after the server restarts, until it is stopped', async () => {
  const serve = (lists: string[], port?: number) =>
    scriptedServer((_, socket) => socket.write(`OKAY${lists.map(sized).join('')}`), port);
  const first = await serve(['', 'a b\tdevice\n']);
  const heard: unknown[] = [];
  const stop = first.client.track((devices) => heard.push(devices?.map(({ id }) => id)));
  await vi.waitFor(() => expect(heard).toEqual([[], ['a b']]), 10_000);
  await first.stop();
  const second = await serve(['c\toffline\n'], first.port);
  await vi.waitFor(() => expect(heard).toEqual([[], ['a b'], undefined, ['c']]), 10_000);
  stop();
  await vi.waitFor(() => expect(second.sockets.size).toBe(0), 10_000);
});

describe.skipIf(process.platform !== 'linux')('finding and starting adb', () => {
  test('searches in order, and never past a wrong explicit path', () => {
    const home = scratch();
    const usual = program(join(home, 'Android/Sdk/platform-tools/adb'));
    const onPath = program(join(home, 'bin/adb'));
    const inSdk = program(join(home, 'sdk/platform-tools/adb'));
    const env = { HOME: home, PATH: dirname(onPath), ANDROID_HOME: join(home, 'sdk') };
    expect(findAdb({ env: { HOME: home } })).toBe(usual);
    expect(findAdb({ env: { ...env, ANDROID_HOME: home } })).toBe(onPath);
    expect(findAdb({ env })).toBe(inSdk);
    expect(findAdb({ env: { ...env, ADB_PATH: dirname(usual) } })).toBe(usual);
    expect(findAdb({ adbPath: 'adb', env: { ...env, ADB_PATH: usual } })).toBe(onPath);
    expect(() => findAdb({ adbPath: join(home, 'gone'), env })).toThrow(/no adb program at/);
  });

  test('with no server and no adb, says which is missing', async () => {
    const port = await freePort();
    await expect(new AdbClient({ port, env: {} }).devices()).rejects.toMatchObject({
      code: 'ADB_NOT_FOUND',
    });
    await expect(clientFor(port).devices()).rejects.toMatchObject({ code: 'ADB_UNREACHABLE' });
  });

  test('calls share one start, and all learn why it failed', async () => {
    const log = join(scratch(), 'log');
    const script = `echo "$@" >> ${log}; echo cannot bind >&2; /bin/sleep 0.3; exit 1`;
    const port = await freePort();
    const client = new AdbClient({ port, env: {}, adbPath: program(`${log}.sh`, script) });
    expect(existsSync(log)).toBe(false);
    const reason = { code: 'ADB_UNREACHABLE', message: expect.stringContaining('cannot bind') };
    const results = await Promise.allSettled([client.devices(), client.version()]);
    expect(results).toMatchObject([{ reason }, { reason }]);
    expect(readFileSync(log, 'utf8')).toBe(`-P ${port} start-server\n`);
  });

  test.skipIf(!needs.adb)('starts the real server on its own port', async () => {
    const port = await freePort();
    const home = scratch();
    const quiet = { ADB_MDNS: '0', ADB_EMU: '0', ADB_USB: '0', ADB_LOCAL_TRANSPORT_MAX_PORT: '0' };
    const env = { ...quiet, HOME: home, TMPDIR: home };
    onTestFinished(
      () => void execFileSync(needs.adb!, ['-P', String(port), 'kill-server'], { env }),
    );
    const client = new AdbClient({ port, env, adbPath: needs.adb });
    expect(await client.devices()).toEqual([]);
    await expect(client.device('gone').shell(['ls'])).rejects.toMatchObject({ code: 'NO_DEVICE' });
  });
});
