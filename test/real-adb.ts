import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';
import { needs } from './needs.ts';

// These keep adb from looking for any other device.
export const QUIET_ADB = {
  ADB_MDNS: '0',
  ADB_EMU: '0',
  ADB_USB: '0',
  ADB_LOCAL_TRANSPORT_MAX_PORT: '0',
};

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((closed) => server.close(closed));
  return port;
}

/** A real adb server on a private port, with simulated devices connected, until the test ends. */
export async function realAdb(home, phones) {
  const port = await freePort();
  const env = { ...QUIET_ADB, HOME: home, TMPDIR: home };
  const adb = (...args) => promisify(execFile)(needs.adb, ['-P', String(port), ...args], { env });
  await adb('start-server');
  onTestFinished(async () => {
    await adb('kill-server');
    await Promise.all(phones.map((phone) => phone.close()));
  });
  for (const phone of phones) {
    const serial = `127.0.0.1:${await phone.listen()}`;
    await adb('connect', serial);
    await adb('-s', serial, 'wait-for-device');
  }
  return { port, adb };
}
