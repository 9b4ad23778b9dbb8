import { once } from 'node:events';
import type { Socket } from 'node:net';

const STDIN = 0;
const CLOSE_STDIN = 4;
// Older devices drop the connection on a packet over 4 KiB.
const PACKET_BYTES = 4096 - 5;

function header(id: number, length: number): Buffer {
  const bytes = Buffer.of(id, 0, 0, 0, 0);
  bytes.writeUInt32LE(length, 1);
  return bytes;
}

/** Frames bytes as shell v2 packets for a program's stdin. */
export function stdinPackets(data: Uint8Array): Buffer {
  const parts: Uint8Array[] = [];
  for (let at = 0; at < data.length; at += PACKET_BYTES) {
    const body = data.subarray(at, at + PACKET_BYTES);
    parts.push(header(STDIN, body.length), body);
  }
  return Buffer.concat(parts);
}

/** Reads the source no faster than the device takes it, then closes stdin. */
export async function feedStdin(
  socket: Socket,
  source: AsyncIterable<Uint8Array>,
  signal: AbortSignal,
): Promise<void> {
  for await (const chunk of source) {
    if (!socket.writable) return;
    // A broken socket is for the reader to report, since the program may have said why it ended.
    if (!socket.write(stdinPackets(chunk))) await once(socket, 'drain', { signal }).catch(() => []);
  }
  if (socket.writable) socket.write(header(CLOSE_STDIN, 0));
}
