import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';

interface Traffic {
  /** Commands, plus requests on sockets that were open already. Several may overlap. */
  trips: number;
  /** How long at least one of them was waiting for the device. */
  deviceMs: number;
}

export interface Meter {
  port: number;
  /** What passed since the last call. */
  take(): Traffic;
  close(): void;
}

/** A proxy in front of the adb server that counts and times what goes to the device. */
export async function startMeter(target: { host: string; port: number }): Promise<Meter> {
  let trips: { from: number; to: number }[] = [];
  const sockets = new Set<Socket>();
  const server = createServer({ noDelay: true }, (client) => {
    const upstream = connect({ ...target, noDelay: true });
    const openedIn = trips;
    let trip = { from: performance.now(), to: performance.now() };
    trips.push(trip);
    client.on('data', () => {
      if (trips !== openedIn)
        trips.push((trip = { from: performance.now(), to: performance.now() }));
    });
    upstream.on('data', () => (trip.to = performance.now()));
    for (const [from, to] of [
      [client, upstream],
      [upstream, client],
    ] as const) {
      sockets.add(from);
      from.on('error', () => to.destroy()).on('close', () => sockets.delete(from));
      from.pipe(to);
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    take() {
      const taken = trips;
      trips = [];
      let deviceMs = 0;
      let covered = 0;
      for (const { from, to } of taken) {
        deviceMs += Math.max(0, to - Math.max(from, covered));
        covered = Math.max(covered, to);
      }
      return { trips: taken.length, deviceMs };
    },
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
