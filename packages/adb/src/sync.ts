import { quote, ThumbwrightError, withDeadline, withScope } from '@thumbwright/core';
import type { Connection } from './connection.ts';
import type { DeviceContext } from './stream.ts';

export interface SyncOptions {
  signal?: AbortSignal;
  /** 60 s by default. */
  timeoutMs?: number;
}

export interface PushOptions extends SyncOptions {
  /** Permission bits. 0o644 by default. */
  mode?: number;
}

const REGULAR_FILE = 0o100000;
export const MAX_CHUNK_BYTES = 64 * 1024;
// adbd refuses a request over 1024 bytes, and a push adds the mode. See handle_sync_command:
// https://github.com/LineageOS/android_packages_modules_adb/blob/d312257/daemon/file_sync_service.cpp
const MAX_PATH_BYTES = 1000;

/** A sync header is four letters, then a length or a time. */
export function header(id: string, value: number): Buffer {
  const bytes = Buffer.alloc(8, id, 'latin1');
  bytes.writeUInt32LE(value, 4);
  return bytes;
}

/** Opens the sync service for one request about `path`. */
export async function withSync<T>(
  { server, serial, closing }: DeviceContext,
  path: string,
  what: string,
  { signal: caller, timeoutMs = 60_000 }: SyncOptions,
  work: (connection: Connection) => Promise<T>,
): Promise<T> {
  if (!path.startsWith('/') || path.includes('\0') || Buffer.byteLength(path) > MAX_PATH_BYTES) {
    const cause = `${quote(path, 80)} is not a path on the device`;
    throw new ThumbwrightError('BAD_ARGUMENT', cause, 'Give an absolute path.');
  }
  return withScope([caller, closing], (scope) =>
    withDeadline({ what, timeoutMs, signal: scope }, async (signal) => {
      const connection = await server.open(signal);
      await connection.request(`host:transport:${serial}`, serial);
      await connection.request('sync:', serial);
      return work(connection);
    }),
  );
}

/** Writes one file over the sync protocol. The device removes a file that arrives in part. */
export function pushFile(
  context: DeviceContext,
  data: Uint8Array,
  path: string,
  { mode = 0o644, ...options }: PushOptions,
): Promise<void> {
  const what = `the push to ${quote(path, 80)}`;
  return withSync(context, path, what, options, async (connection) => {
    const target = Buffer.from(`${path},${REGULAR_FILE | mode}`);
    connection.socket.write(Buffer.concat([header('SEND', target.length), target]));
    for (let at = 0; at < data.length; at += MAX_CHUNK_BYTES) {
      const chunk = data.subarray(at, at + MAX_CHUNK_BYTES);
      connection.socket.write(header('DATA', chunk.length));
      connection.socket.write(chunk);
    }
    connection.socket.write(header('DONE', Math.floor(Date.now() / 1000)));

    const reply = await connection.read(8);
    if (reply.toString('latin1', 0, 4) === 'OKAY') return;
    const reason = await connection.read(Math.min(reply.readUInt32LE(4), MAX_CHUNK_BYTES));
    throw new ThumbwrightError(
      'COMMAND_FAILED',
      `${what} failed: ${quote(reason.toString(), 200)}`,
      'Check that the folder is writable and that the device has free storage.',
    );
  });
}
