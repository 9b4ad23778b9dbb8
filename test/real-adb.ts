import { onTestFinished } from 'vitest';
import { privateAdb } from '../scripts/private-adb.ts';

/** A real adb server on a private port, with simulated devices connected, until the test ends. */
export async function realAdb(home, phones) {
  const { port, adb } = await privateAdb(home);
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
