import { badArgument, quote, ThumbwrightError } from '@thumbwright/core';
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

export interface FileInfo {
  kind: 'file' | 'folder' | 'link' | 'other';
  /** The size modulo 4 GiB, since version 1 of STAT has 32 bits for it. */
  size: number;
}

const REGULAR_FILE = 0o100000;
const KIND_MASK = 0o170000;
const KINDS: Record<number, FileInfo['kind']> = {
  [REGULAR_FILE]: 'file',
  0o040000: 'folder',
  0o120000: 'link',
};
const MAX_CHUNK_BYTES = 64 * 1024;
// adbd refuses a request over 1024 bytes, and a push adds the mode. See handle_sync_command:
// https://github.com/LineageOS/android_packages_modules_adb/blob/d312257/daemon/file_sync_service.cpp
const MAX_PATH_BYTES = 1000;

/** A sync header is four letters, then a length or a time. */
function header(id: string, value: number): Buffer {
  const bytes = Buffer.alloc(8, id, 'latin1');
  bytes.writeUInt32LE(value, 4);
  return bytes;
}

function sendRequest(connection: Connection, id: string, path: string): void {
  const name = Buffer.from(path);
  connection.socket.write(Buffer.concat([header(id, name.length), name]));
}

/** Opens the sync service for one request about `path`. */
async function withSync<T>(
  { server, serial }: DeviceContext,
  path: string,
  what: string,
  { signal: caller, timeoutMs = 60_000 }: SyncOptions,
  work: (connection: Connection) => Promise<T>,
): Promise<T> {
  if (!path.startsWith('/') || path.includes('\0') || Buffer.byteLength(path) > MAX_PATH_BYTES) {
    const cause = `${quote(path, 80)} is not a path on the device`;
    throw badArgument(cause, 'Give an absolute path.');
  }
  return server.run({ what, timeoutMs, signal: caller }, async (signal) => {
    const connection = await server.openDevice(serial, signal);
    await connection.request('sync:', serial);
    return work(connection);
  });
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
    sendRequest(connection, 'SEND', `${path},${REGULAR_FILE | mode}`);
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

export function statFile(
  context: DeviceContext,
  path: string,
  options: SyncOptions,
): Promise<FileInfo | undefined> {
  return withSync(context, path, `the look at ${quote(path, 80)}`, options, async (connection) => {
    sendRequest(connection, 'STAT', path);
    const reply = await connection.read(16);
    if (reply.toString('latin1', 0, 4) !== 'STAT') throw connection.lostError('a garbled answer');
    const mode = reply.readUInt32LE(4);
    // adbd ignores a failed lstat and sends zeros. See do_lstat_v1:
    // https://github.com/LineageOS/android_packages_modules_adb/blob/d312257/daemon/file_sync_service.cpp
    if (mode === 0) return undefined;
    return { kind: KINDS[mode & KIND_MASK] ?? 'other', size: reply.readUInt32LE(8) };
  });
}

export function pullFile(
  context: DeviceContext,
  path: string,
  onData: (chunk: Buffer) => void | Promise<void>,
  options: SyncOptions,
): Promise<void> {
  const what = `the pull of ${quote(path, 80)}`;
  return withSync(context, path, what, options, async (connection) => {
    sendRequest(connection, 'RECV', path);
    for (;;) {
      const reply = await connection.read(8);
      const id = reply.toString('latin1', 0, 4);
      const length = reply.readUInt32LE(4);
      if (id === 'DONE') return;
      if ((id !== 'DATA' && id !== 'FAIL') || length > MAX_CHUNK_BYTES) {
        throw connection.lostError('a garbled answer');
      }
      const body = await connection.read(length);
      if (id === 'FAIL') {
        const cause = `${what} failed: ${quote(body.toString(), 200)}`;
        const hint = 'Check that the file exists and that the shell user may read it.';
        throw new ThumbwrightError('COMMAND_FAILED', cause, hint);
      }
      await onData(body);
    }
  });
}
