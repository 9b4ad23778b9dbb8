import type { Socket } from 'node:net';
import { hasCode, quote, ThumbwrightError, withDeadline, withScope } from '@thumbwright/core';
import { Refusal, type Connection } from './connection.ts';
import type { Server } from './server.ts';

export interface StreamOptions {
  /** Cancels the opening. It has no effect on a stream that is already open. */
  signal?: AbortSignal;
  /** For the opening. 15 s by default. */
  timeoutMs?: number;
}

/** A device, and the signal of the client that reaches it. */
export interface Route {
  server: Server;
  serial: string;
  closing: AbortSignal;
}

/** Opens a service that stays open until one end closes it, and keeps no process alive. */
export function openStream(
  { server, serial, closing }: Route,
  service: string,
  what: string,
  { signal, timeoutMs = 15_000 }: StreamOptions,
): Promise<Connection> {
  return withScope([signal, closing], (scope) =>
    withDeadline({ what, timeoutMs, signal: scope }, async (opening) => {
      const life = new AbortController();
      const giveUp = (): void => life.abort(opening.reason);
      opening.addEventListener('abort', giveUp);
      const connection = await server.open(life.signal);
      await connection.request(`host:transport:${serial}`, serial);
      await connection.request(service, serial);
      opening.removeEventListener('abort', giveUp);

      const close = (): void => life.abort();
      closing.addEventListener('abort', close);
      connection.socket.unref().once('close', () => closing.removeEventListener('abort', close));
      return connection;
    }),
  );
}

export async function openSocket(
  route: Route,
  name: string,
  options: StreamOptions,
): Promise<Socket> {
  const what = `the socket ${quote(name, 80)}`;
  try {
    return (await openStream(route, `localabstract:${name}`, what, options)).socket;
  } catch (error) {
    // All that adb says of a missing socket is "closed".
    if (!(error instanceof Refusal && hasCode(error, 'CONNECTION_LOST'))) throw error;
    const hint = 'Start the program that serves it, then retry.';
    throw new ThumbwrightError('NOT_FOUND', `nothing listens on ${what}`, hint);
  }
}
