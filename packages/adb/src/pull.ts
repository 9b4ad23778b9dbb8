import { quote, ThumbwrightError } from '@thumbwright/core';
import type { Connection } from './connection.ts';
import type { Route } from './stream.ts';
import { header, MAX_CHUNK_BYTES, withSync, type SyncOptions } from './sync.ts';

export interface FileInfo {
  kind: 'file' | 'folder' | 'link' | 'other';
  /** Modulo 4 GiB, which is all that this version of the protocol can say. */
  size: number;
}

const KIND_MASK = 0o170000;
const KINDS: Record<number, FileInfo['kind']> = {
  0o100000: 'file',
  0o040000: 'folder',
  0o120000: 'link',
};

function ask(connection: Connection, id: string, path: string): void {
  const name = Buffer.from(path);
  connection.socket.write(Buffer.concat([header(id, name.length), name]));
}

export function statFile(
  route: Route,
  path: string,
  options: SyncOptions,
): Promise<FileInfo | undefined> {
  return withSync(route, path, `the look at ${quote(path, 80)}`, options, async (connection) => {
    ask(connection, 'STAT', path);
    const reply = await connection.read(16);
    if (reply.toString('latin1', 0, 4) !== 'STAT') throw connection.lost('a garbled answer');
    const mode = reply.readUInt32LE(4);
    if (mode === 0) return undefined;
    return { kind: KINDS[mode & KIND_MASK] ?? 'other', size: reply.readUInt32LE(8) };
  });
}

export function pullFile(
  route: Route,
  path: string,
  onData: (chunk: Buffer) => void | Promise<void>,
  options: SyncOptions,
): Promise<void> {
  const what = `the pull of ${quote(path, 80)}`;
  return withSync(route, path, what, options, async (connection) => {
    ask(connection, 'RECV', path);
    for (;;) {
      const reply = await connection.read(8);
      const id = reply.toString('latin1', 0, 4);
      const length = reply.readUInt32LE(4);
      if (id === 'DONE') return;
      if ((id !== 'DATA' && id !== 'FAIL') || length > MAX_CHUNK_BYTES) {
        throw connection.lost('a garbled answer');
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
