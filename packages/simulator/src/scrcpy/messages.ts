import type { Size } from '../ui/rect.ts';

export type Message =
  | { type: 'key'; down: boolean; code: number; repeat: number; meta: number }
  | { type: 'text'; text: string }
  | { type: 'touch'; action: number; pointer: bigint; x: number; y: number; size: Size }
  | { type: 'getClipboard'; copyKey: number }
  | { type: 'setClipboard'; sequence: bigint; paste: boolean; text: string };

/** By type: the length of the fixed part, and the most text that may follow it. */
const LENGTHS = new Map([
  [0, [14, 0]],
  [1, [5, 300]],
  [2, [32, 0]],
  [8, [2, 0]],
  [9, [14, 2 ** 18 - 14]],
]);

function parse(bytes: Buffer): Message {
  switch (bytes[0]) {
    case 0: {
      const [code = 0, repeat = 0, meta = 0] = [2, 6, 10].map((at) => bytes.readInt32BE(at));
      return { type: 'key', down: bytes[1] === 0, code, repeat, meta };
    }
    case 1:
      return { type: 'text', text: bytes.toString('utf8', 5) };
    case 2:
      return {
        type: 'touch',
        action: bytes.readUInt8(1),
        pointer: bytes.readBigInt64BE(2),
        x: bytes.readInt32BE(10),
        y: bytes.readInt32BE(14),
        size: { width: bytes.readUInt16BE(18), height: bytes.readUInt16BE(20) },
      };
    case 8:
      return { type: 'getClipboard', copyKey: bytes.readUInt8(1) };
    default:
      return {
        type: 'setClipboard',
        sequence: bytes.readBigUInt64BE(1),
        paste: bytes[9] !== 0,
        text: bytes.toString('utf8', 14),
      };
  }
}

/** Throws on a message that the stand-in does not know. */
export async function* readMessages(chunks: AsyncIterable<Buffer>): AsyncGenerator<Message> {
  let pending = Buffer.alloc(0);
  for await (const chunk of chunks) {
    pending = Buffer.concat([pending, chunk]);
    while (pending.length > 0) {
      const [fixed, most] = LENGTHS.get(pending.readUInt8(0)) ?? [];
      if (fixed === undefined) throw new Error(`Unknown event type: ${pending[0]}`);
      if (pending.length < fixed) break;
      const extra = most ? pending.readUInt32BE(fixed - 4) : 0;
      if (most && extra > most) throw new Error(`Text too long: ${extra}`);
      if (pending.length < fixed + extra) break;
      yield parse(pending.subarray(0, fixed + extra));
      pending = pending.subarray(fixed + extra);
    }
  }
}

export function clipboardReply(text: string): Buffer {
  const head = Buffer.alloc(5);
  head.writeUInt32BE(Buffer.byteLength(text), 1);
  return Buffer.concat([head, Buffer.from(text)]);
}

export function ackReply(sequence: bigint): Buffer {
  const bytes = Buffer.alloc(9, 1);
  bytes.writeBigUInt64BE(sequence, 1);
  return bytes;
}
