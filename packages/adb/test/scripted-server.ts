import { once } from 'node:events';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { onTestFinished } from 'vitest';
import { AdbClient } from '@thumbwright/adb';

export const sized = (text: string) => Buffer.byteLength(text).toString(16).padStart(4, '0') + text;

export function packet(id: number, data: Uint8Array | string | number[]) {
  const body = Buffer.from(data);
  const header = Buffer.from([id, 0, 0, 0, 0]);
  header.writeUInt32LE(body.length, 1);
  return Buffer.concat([header, body]);
}

/** Listens on loopback until the test ends, or until `stop`. */
export async function listen(onSocket: (socket: Socket) => void, port = 0) {
  const sockets = new Set<Socket>();
  const server = createServer({ noDelay: true }, (socket) => {
    sockets.add(socket);
    socket.on('error', () => undefined).on('close', () => sockets.delete(socket));
    onSocket(socket);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const stop = async () => {
    for (const socket of sockets) socket.destroy();
    await new Promise((resolve) => server.close(resolve));
  };
  onTestFinished(stop);
  return { port: (server.address() as AddressInfo).port, sockets, stop };
}

export async function freePort() {
  const { port, stop } = await listen(() => undefined);
  await stop();
  return port;
}

export function clientFor(port: number) {
  const client = new AdbClient({ port, env: {}, startServer: false });
  onTestFinished(() => client.close());
  return client;
}

/** An adb server that knows the device "phone", and leaves every other request to `answer`. */
export async function scriptedServer(answer: (request: string, socket: Socket) => void, port = 0) {
  const server = await listen((socket) => {
    socket.on('data', (data: Buffer) => {
      const request = data.subarray(4).toString();
      if (request === 'host:version') socket.end('OKAY00040029');
      else if (request === 'host:transport:phone') socket.write('OKAY');
      else answer(request, socket);
    });
  }, port);
  const client = clientFor(server.port);
  return { ...server, client, phone: client.device('phone') };
}
