import { quote, ThumbwrightError } from '@thumbwright/core';
import type { Connection } from './connection.ts';
import type { DeviceContext } from './stream.ts';
import { header, MAX_CHUNK_BYTES, withSync, type SyncOptions } from './sync.ts';

export interface FileInfo {
  kind: 'file' | 'folder' | 'link' | 'other';
  /** The size modulo 4 GiB, since version 1 of STAT has 32 bits for it. */
  size: number;
}

const KIND_MASK = 0o170000;
const KINDS: Record<number, FileInfo['kind']> = {
  0o100000: 'file',
  0o040000: 'folder',
  0o120000: 'link',
};

function sendRequest(connection: Connection, id: string, path: string): void {
  const name = Buffer.from(path);
  connection.socket.write(Buffer.concat([header(id, name.length), name]));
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
