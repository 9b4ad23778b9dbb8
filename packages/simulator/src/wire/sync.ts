import { posix } from 'node:path';
import type { Duplex } from 'node:stream';
import { consumeFault } from '../faults.ts';
import type { Phone } from '../system/phone.ts';

const HEADER_BYTES = 8;
const MAX_CHUNK_BYTES = 64 * 1024;
const FILE_MODE = 0o100644;
const FOLDER_MODE = 0o040755;
const LINK_MODE = 0o120777;

function packet(id: string, ...values: number[]): Buffer {
  const bytes = Buffer.alloc(4 + 4 * values.length, id, 'latin1');
  for (const [index, value] of values.entries()) bytes.writeUInt32LE(value, 4 + 4 * index);
  return bytes;
}

/** The first version of adb's file protocol, as much of it as a push and a pull need. */
export function serveSync({ files, faults }: Phone, stream: Duplex): void {
  let pending = Buffer.alloc(0);
  let upload: { path: string; chunks: Buffer[] } | undefined;

  function fail(reason: string): void {
    const text = Buffer.from(reason);
    stream.end(Buffer.concat([packet('FAIL', text.length), text]));
  }

  function download(path: string): void {
    const file = files.read(path);
    if (!file) return fail('open failed: No such file or directory');
    const cut = consumeFault(faults, 'pullInterrupted');
    const data = cut ? file.subarray(0, file.length / 2) : file;
    for (let at = 0; at < data.length; at += MAX_CHUNK_BYTES) {
      const chunk = data.subarray(at, at + MAX_CHUNK_BYTES);
      stream.write(Buffer.concat([packet('DATA', chunk.length), chunk]));
    }
    if (cut) stream.end();
    else stream.write(packet('DONE', 0));
  }

  function handle(id: string, body: Buffer): void {
    const text = body.toString();
    if (upload && id === 'DATA') upload.chunks.push(body);
    else if (upload && id === 'DONE') {
      files.makeFolder(posix.dirname(upload.path));
      if (files.write(upload.path, Buffer.concat(upload.chunks))) stream.write(packet('OKAY', 0));
      else fail("couldn't create file: Read-only file system");
      upload = undefined;
    } else if (upload) fail('invalid data message');
    else if (id === 'SEND') {
      // The mode follows the last comma, so a path may hold others.
      const comma = text.lastIndexOf(',');
      if (comma < 0) fail('missing , in ID_SEND_V1');
      else upload = { path: text.slice(0, comma), chunks: [] };
    } else if (id === 'STAT') {
      const file = files.read(text);
      const mode = files.list(text) ? FOLDER_MODE : file ? FILE_MODE : 0;
      stream.write(packet('STAT', files.links.has(text) ? LINK_MODE : mode, file?.length ?? 0, 0));
    } else if (id === 'RECV') download(text);
    else if (id === 'QUIT') stream.end();
    else fail(`unknown command ${id}`);
  }

  stream.on('data', (chunk: Buffer) => {
    pending = Buffer.concat([pending, chunk]);
    while (pending.length >= HEADER_BYTES && stream.writable) {
      const id = pending.toString('latin1', 0, 4);
      // DONE carries a time where the others carry a length.
      const length = id === 'DONE' ? 0 : pending.readUInt32LE(4);
      if (length > MAX_CHUNK_BYTES) return fail('oversize data message');
      if (pending.length < HEADER_BYTES + length) return;
      handle(id, pending.subarray(HEADER_BYTES, HEADER_BYTES + length));
      pending = pending.subarray(HEADER_BYTES + length);
    }
  });
}
