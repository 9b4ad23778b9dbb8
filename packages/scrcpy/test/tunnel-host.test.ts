import dns from 'node:dns/promises';
import { readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { join } from 'node:path';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { startMirror } from '../src/mirror.ts';
import { scratch, script } from './rig.ts';

// No name server is asked, and the stand-in for scrcpy connects to nothing.
beforeEach(() => {
  const names = { rig: '192.0.2.7', localhost: '127.0.0.1' };
  const lookup = vi.spyOn(dns, 'lookup').mockImplementation(async (host) => {
    const address = isIP(host) ? host : names[host];
    if (!address) throw new Error('ENOTFOUND');
    return { address, family: isIP(address) };
  });
  return () => lookup.mockRestore();
});

async function tunnelFlags(host: string) {
  const log = join(scratch(), 'log');
  const body = `printf '%s\\n' "$@" >${log}; echo "INFO: Texture: 8x8"; exec sleep 600`;
  const program = script(join(scratch(), 'scrcpy'), body);
  const mirror = await startMirror({
    program,
    serial: 'a',
    display: 0,
    address: { host, port: 1 },
  });
  onTestFinished(() => mirror.stop());
  return readFileSync(log, 'utf8').match(/--tunnel-host.*/g) ?? [];
}

describe.skipIf(process.platform === 'win32')('the window of a device on another computer', () => {
  test.each([
    ['rig', ['--tunnel-host=192.0.2.7']],
    ['192.0.2.8', ['--tunnel-host=192.0.2.8']],
    ['localhost', []],
    ['::1', []],
  ])('%s gives scrcpy %j', async (host, flags) => {
    expect(await tunnelFlags(host)).toEqual(flags);
  });

  test.each(['unknown', '2001:db8::1'])('%s has no IPv4 address', async (host) => {
    await expect(tunnelFlags(host)).rejects.toMatchObject({
      code: 'MIRROR_FAILED',
      message: expect.stringContaining('needs an IPv4 address'),
    });
  });
});
