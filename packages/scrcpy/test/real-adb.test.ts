import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { promisify } from 'node:util';
import { needs } from '#testing';
import { AdbClient } from '@thumbwright/adb';
import { ScrcpySession } from '@thumbwright/scrcpy';
import { startSimulator, writeScrcpyServer } from '@thumbwright/simulator';
import { expect, onTestFinished, test } from 'vitest';
import { distance, eventually, rig, scratch, tap, touch } from './rig.ts';

test.skipIf(!needs.adb || !needs.ffmpeg)("a session works through adb's own server", async () => {
  const { phone, centre, screenshot } = await rig();
  const home = scratch();
  // These keep adb from looking for other devices, and its key out of the real home folder.
  const env = {
    HOME: home,
    ADB_MDNS: '0',
    ADB_EMU: '0',
    ADB_USB: '0',
    ADB_LOCAL_TRANSPORT_MAX_PORT: '0',
  };
  const { port, close: freePort } = await startSimulator({ devices: [] });
  await freePort();
  const adb = spawn(needs.adb!, ['-P', String(port), 'nodaemon', 'server'], {
    env,
    stdio: 'ignore',
  });
  const exit = once(adb, 'exit');
  const client = new AdbClient({ port, env: {} });
  onTestFinished(async () => {
    client.close();
    adb.kill();
    await exit;
  });
  await eventually(async () => {
    const socket = connect(port, '127.0.0.1');
    await once(socket, 'connect').finally(() => socket.destroy());
  });
  const serial = `127.0.0.1:${await phone.listen()}`;
  await promisify(execFile)(needs.adb!, ['-P', String(port), 'connect', serial], { env });
  await eventually(async () => expect(await client.devices()).toMatchObject([{ state: 'device' }]));

  const server = { path: await writeScrcpyServer(home) };
  const session = await ScrcpySession.start(client.device(serial), {
    server,
    display: 0,
    video: true,
  });
  const frame = await session.frame({ newerThan: 0, timeoutMs: 20_000 });
  expect(distance(frame!.data, (await screenshot()).data)).toBeLessThan(3);
  await tap(session, await centre('email'));
  await session.type('你好');
  expect(phone.demo.email).toBe('你好');

  await touch(session, 'down', { x: 100, y: 100 });
  await eventually(() => expect(phone.fingerDown).toBe(true));
  await session.close();
  expect([phone.fingerDown, phone.scrcpyRunning]).toEqual([false, false]);
});
