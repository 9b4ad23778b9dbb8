import type { Socket } from 'node:net';
import { hasCode, quote, ThumbwrightError } from '@thumbwright/core';
import { RefusedError, type Connection } from './connection.ts';
import type { Server } from './server.ts';

export interface StreamOptions {
  /** Cancels the opening. It has no effect on a stream that is already open. */
  signal?: AbortSignal;
  /** The deadline for opening. 15 s by default. */
  timeoutMs?: number;
}

/** What every command needs to reach a device. */
export interface DeviceContext {
  server: Server;
  serial: string;
}

/** Opens a service that stays open until one end closes it, and does not keep Node running. */
export function openStream(
  { server, serial }: DeviceContext,
  service: string,
  what: string,
  { signal, timeoutMs = 15_000 }: StreamOptions,
): Promise<Connection> {
  return server.run({ what, timeoutMs, signal }, async (opening) => {
    const lifetime = new AbortController();
    const cancel = (): void => lifetime.abort(opening.reason);
    opening.addEventListener('abort', cancel);
    const connection = await server.openDevice(serial, lifetime.signal);
    await connection.request(service, serial);
    opening.removeEventListener('abort', cancel);

    const { closing } = server;
    const close = (): void => lifetime.abort();
    closing.addEventListener('abort', close);
    connection.socket.unref().once('close', () => closing.removeEventListener('abort', close));
    return connection;
  });
}

export async function openSocket(
  context: DeviceContext,
  name: string,
  options: StreamOptions,
): Promise<Socket> {
  const what = `the socket ${quote(name, 80)}`;
  try {
    return (await openStream(context, `localabstract:${name}`, what, options)).socket;
  } catch (error) {
    // adb reports a missing socket only as "closed". See local_socket_close_notify:
    // https://github.com/LineageOS/android_packages_modules_adb/blob/d312257/sockets.cpp
    if (!(error instanceof RefusedError && hasCode(error, 'CONNECTION_LOST'))) throw error;
    const hint = 'Start the program that serves it, then retry.';
    throw new ThumbwrightError('NOT_FOUND', `nothing listens on ${what}`, hint);
  }
}
