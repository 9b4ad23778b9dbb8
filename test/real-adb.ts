import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';
import { freePort, QUIET_ADB } from '../scripts/private-adb.ts';
import { needs } from './needs.ts';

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
