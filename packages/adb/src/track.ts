import { setTimeout as pause } from 'node:timers/promises';
import type { DeviceEntry } from '@thumbwright/core';
import { parseDevices } from './devices.ts';
import type { Server } from './server.ts';

/** Gets the whole list, without models, on each change; `undefined` when the server is lost. */
export type DeviceListener = (devices: DeviceEntry[] | undefined) => void;

const FIRST_RETRY_MS = 100;
const MAX_RETRY_MS = 2000;

/** Follows the device list until stopped. It never restarts a server that someone has killed. */
export async function trackDevices(
  server: Server,
  listener: DeviceListener,
  stop: AbortSignal,
): Promise<void> {
  let retryMs = FIRST_RETRY_MS;
  while (!stop.aborted) {
    let connected = false;
    for await (const devices of readLists(server, stop)) {
      connected = true;
      if (!stop.aborted) listener(devices);
    }
    if (connected && !stop.aborted) listener(undefined);
    retryMs = connected ? FIRST_RETRY_MS : Math.min(retryMs * 2, MAX_RETRY_MS);
    await pause(retryMs, undefined, { ref: false });
  }
}

/** Yields each list until the connection ends. Errors are left for the next command to report. */
async function* readLists(server: Server, stop: AbortSignal): AsyncGenerator<DeviceEntry[]> {
  const connection = await server.connect(stop, { background: true }).catch(() => undefined);
  if (!connection) return;
  try {
    await connection.request('host:track-devices');
    for (;;) yield parseDevices(await connection.readValue());
  } catch {
    return;
  } finally {
    connection.socket.destroy();
  }
}
