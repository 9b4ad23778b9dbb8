import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { needs } from '#testing';
import { SimulatedDevice, startSimulator, type Simulator } from '@thumbwright/simulator';

const PATIENT = { timeout: 20_000 };

describe.skipIf(!needs.adb).each(['client', 'server'])("through adb's own %s", (role) => {
  const device = new SimulatedDevice({ displays: 1 });
  let simulator: Simulator;
  let stopServer: (() => Promise<unknown>) | undefined;
  let home: string;
  let serial = device.serial;

  // These keep adb from looking for other devices, and its key out of the real home folder.
  const env = () => ({
    PATH: process.env.PATH,
    HOME: home,
    ADB_MDNS: '0',
    ADB_EMU: '0',
    ADB_USB: '0',
    ADB_LOCAL_TRANSPORT_MAX_PORT: '0',
  });

  const adb = (args: string[], stdin = '') =>
    new Promise<{ stdout: string; stderr: string; code: unknown }>((resolve) => {
      const options = { env: env(), encoding: 'latin1', maxBuffer: 2 ** 26 } as const;
      const child = execFile(
        needs.adb!,
        ['-P', String(simulator.port), ...args],
        options,
        (error, stdout, stderr) => resolve({ stdout, stderr, code: error?.code ?? 0 }),
      );
      child.stdin!.end(stdin || undefined);
    });

  beforeAll(async () => {
    home = mkdtempSync(join(tmpdir(), 'adb-home-'));
    simulator = await startSimulator({ devices: [device] });
    if (role === 'client') return;
    // The real server takes over the port that the system gave the simulated one.
    await simulator.close();
    const server = spawn(needs.adb!, ['-P', String(simulator.port), 'nodaemon', 'server'], {
      env: env(),
      stdio: 'ignore',
    });
    stopServer = async () => server.kill() && once(server, 'exit');
    await vi.waitFor(async () => {
      const probe = connect(simulator.port, '127.0.0.1');
      await once(probe, 'connect');
      probe.destroy();
    }, PATIENT);
    serial = `127.0.0.1:${await device.listen()}`;
    await adb(['connect', serial]);
  });

  afterAll(async () => {
    await stopServer?.();
    await simulator.close();
    rmSync(home, { recursive: true });
  });

  test('lists the device', async () => {
    expect((await adb(['devices', '-l'])).stdout).toMatch(
      / device product:\S+ model:Thumbwright_Simulator/,
    );
  });

  test('runs commands with both outputs, input and an exit code', async () => {
    expect(await adb(['-s', serial, 'shell', 'getprop ro.build.version.sdk; nope'])).toEqual({
      stdout: '35\n',
      stderr: '/system/bin/sh: nope: inaccessible or not found\n',
      code: 127,
    });
    expect((await adb(['shell', 'grep b'], 'a\nb\n')).stdout).toBe('b\n');
    expect((await adb(['logcat', '-d'])).stdout).toContain('Start proc');
  });

  test('takes a push', async () => {
    const data = Buffer.alloc(150_000, 'thumb');
    writeFileSync(join(home, 'a.bin'), data);
    expect(await adb(['-s', serial, 'push', join(home, 'a.bin'), '/sdcard/'])).toMatchObject({
      code: 0,
    });
    expect(device.phone.files.read('/sdcard/a.bin')?.equals(data)).toBe(true);
  });

  test('taps, dumps and carries a whole frame', async () => {
    await adb(['shell', 'input tap 540 480; input text hello']);
    expect((await adb(['exec-out', 'uiautomator', 'dump', '/dev/tty'])).stdout).toContain(
      'text="hello"',
    );
    const expected = (await device.shell('screencap')).stdout.toString('latin1');
    for (const way of ['exec-out', 'shell']) {
      expect((await adb([way, 'screencap'])).stdout === expected, way).toBe(true);
    }
  });

  test('shows a device as unauthorized until it is allowed', async () => {
    const locked = new SimulatedDevice({ serial: 'locked' });
    locked.faults.state = 'unauthorized';
    const name =
      role === 'client' ? simulator.plug(locked).serial : `127.0.0.1:${await locked.listen()}`;
    if (role === 'server') await adb(['connect', name]);
    const list = async () => (await adb(['devices'])).stdout;
    await expect.poll(list, PATIENT).toContain(`${name}\tunauthorized`);
    expect((await adb(['-s', name, 'shell', 'true'])).stderr).toContain('device unauthorized');
    locked.faults.state = 'device';
    await expect.poll(list, PATIENT).toContain(`${name}\tdevice`);
    await locked.close();
  });
});
