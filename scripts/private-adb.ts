import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';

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
