import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { promisify } from 'node:util';

// These keep adb from looking for any other device.
export const QUIET_ADB = {
  ADB_MDNS: '0',
  ADB_EMU: '0',
  ADB_USB: '0',
  ADB_LOCAL_TRANSPORT_MAX_PORT: '0',
};

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await new Promise((closed) => server.close(closed));
  return port;
}

export interface PrivateAdb {
  port: number;
  /** Leads a program to this server and no other. */
  env: Record<string, string>;
  adb: (...args: string[]) => Promise<unknown>;
}

/** A real adb server on a free port, with its keys in `home`. Its first command starts it. */
export async function privateAdb(home: string): Promise<PrivateAdb> {
  const port = await freePort();
  const env = { ...QUIET_ADB, PATH: process.env.PATH ?? '', HOME: home, TMPDIR: home };
  return {
    port,
    env: { ...env, ADB_SERVER_SOCKET: `tcp:127.0.0.1:${port}` },
    adb: (...args) =>
      promisify(execFile)('adb', ['-P', String(port), ...args], { env, timeout: 20_000 }),
  };
}
