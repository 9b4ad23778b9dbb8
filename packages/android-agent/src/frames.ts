import { ThumbwrightError } from '@thumbwright/core';
import { FALLBACK_HINT } from './errors.ts';

export const MAX_REQUEST_BYTES = 1024 * 1024;
export const MAX_REPLY_BYTES = 16 * 1024 * 1024;
/** Two big-endian lengths: of the JSON head, and of the bytes that follow it. */
const PREFIX_BYTES = 8;

export interface WireFrame {
  head: Buffer;
  body: Buffer;
}

/** A request has a head and no body. */
export function encodeFrame(message: object): Buffer {
  const json = JSON.stringify(message);
  const frame = Buffer.alloc(PREFIX_BYTES + Buffer.byteLength(json));
  frame.writeUInt32BE(frame.write(json, PREFIX_BYTES), 0);
  return frame;
}

/** Cuts a stream into frames. It refuses an oversized one before buffering any of it. */
export class FrameReader {
  #chunks: Buffer[] = [];
  #buffered = 0;
  #needed = PREFIX_BYTES;

  *push(chunk: Buffer): Generator<WireFrame> {
    this.#chunks.push(chunk);
    this.#buffered += chunk.length;
    if (this.#buffered < this.#needed) return;
    let bytes = this.#chunks.length === 1 ? chunk : Buffer.concat(this.#chunks);
    for (;;) {
      this.#needed = bytes.length < PREFIX_BYTES ? PREFIX_BYTES : frameLength(bytes);
      if (bytes.length < this.#needed) break;
      const headEnd = PREFIX_BYTES + bytes.readUInt32BE(0);
      const head = bytes.subarray(PREFIX_BYTES, headEnd);
      yield { head, body: bytes.subarray(headEnd, this.#needed) };
      bytes = bytes.subarray(this.#needed);
    }
    this.#chunks = bytes.length > 0 ? [bytes] : [];
    this.#buffered = bytes.length;
  }
}

function frameLength(bytes: Buffer): number {
  const length = bytes.readUInt32BE(0) + bytes.readUInt32BE(4);
  if (length <= MAX_REPLY_BYTES) return PREFIX_BYTES + length;
  const cause = `the agent sent a frame of ${length} bytes, over the limit of ${MAX_REPLY_BYTES}`;
  throw new ThumbwrightError('TOO_LARGE', cause, FALLBACK_HINT);
}
