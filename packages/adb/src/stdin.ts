import { once } from 'node:events';
import type { Socket } from 'node:net';

const STDIN = 0;
const CLOSE_STDIN = 4;
// A packet and its header fit in 4 KiB, the most that older devices take. See MAX_PAYLOAD_V1:
// https://github.com/LineageOS/android_packages_modules_adb/blob/d312257/adb.h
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
    // The reader reports a broken socket, since the program may have printed why it ended.
    if (!socket.write(stdinPackets(chunk))) await once(socket, 'drain', { signal }).catch(() => []);
  }
  if (socket.writable) socket.write(header(CLOSE_STDIN, 0));
}
