import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';

export interface Listener {
  port: number;
  close(): Promise<void>;
}

/** Serves on loopback only. Closing also cuts the open connections. */
export async function listen(port: number, serve: (socket: Socket) => void): Promise<Listener> {
  const sockets = new Set<Socket>();
  // Without noDelay, each small exchange waits some 40 ms for a delayed ACK.
  const server = createServer({ noDelay: true }, (socket) => {
    sockets.add(socket);
    socket.on('close', () => sockets.delete(socket));
    socket.on('error', () => socket.destroy());
    serve(socket);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const address = server.address();
  return {
    port: typeof address === 'object' && address ? address.port : port,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      for (const socket of sockets) socket.destroy();
      await closed;
    },
  };
}
