import type { Frame, Size } from '@thumbwright/core';
import { fromRgb, packPixels } from '@thumbwright/imaging';
import { decodeScreencap } from './screencap.ts';

const HEADER_BYTES = 16;
/** RGBA_8888 and RGBX_8888. */
const FOUR_BYTE_FORMATS = [1, 2];
/** Unknown, sRGB and Display P3. */
const LAST_COLOUR_SPACE = 2;
const MOST_PIXELS = 40_000_000;

/** The size in a header that is the usual one, with nothing printed before it. */
function usualSize(header: Buffer): Size | undefined {
  const [width, height] = [header.readUInt32LE(0), header.readUInt32LE(4)];
  const isUsual =
    FOUR_BYTE_FORMATS.includes(header.readUInt32LE(8)) &&
    header.readUInt32LE(12) <= LAST_COLOUR_SPACE &&
    width * height > 0 &&
    width * height <= MOST_PIXELS;
  return isUsual ? { width, height } : undefined;
}

/**
 * Decodes raw `screencap` output while it arrives, into one buffer. Output of an unusual form is
 * collected, and decoded at its end.
 */
export class ScreencapReader {
  /** How much has arrived. */
  bytes = 0;
  readonly #channels: 3 | 4;
  readonly #collected: Buffer[] = [];
  #picture: (Size & { data: Buffer }) | undefined;
  /** The bytes of the picture so far, at four to a pixel. */
  #filled = 0;
  /** A pixel that lies across two chunks. */
  readonly #split = Buffer.alloc(4);

  /** A frame `forEncoding` is kept without alpha, which is how an encoder takes it. */
  constructor(forEncoding: boolean) {
    this.#channels = forEncoding ? 3 : 4;
  }

  /** The chunk is not kept, so its memory may be used again. */
  add(chunk: Buffer): void {
    const before = this.bytes;
    this.bytes += chunk.length;
    if (this.#picture) return this.#fill(this.#picture, chunk);
    if (before < HEADER_BYTES && this.bytes >= HEADER_BYTES) {
      const size = usualSize(Buffer.concat([...this.#collected, chunk], HEADER_BYTES));
      if (size) {
        const data = Buffer.allocUnsafeSlow(size.width * size.height * this.#channels);
        this.#picture = { ...size, data };
        return this.#fill(this.#picture, chunk.subarray(HEADER_BYTES - before));
      }
    }
    this.#collected.push(Buffer.from(chunk));
  }

  /** What arrived, unless it began as a picture. */
  get unread(): Buffer | undefined {
    return this.#picture ? undefined : Buffer.concat(this.#collected);
  }

  /** Undefined unless the length is exactly what the header promises. */
  frame(): Frame | undefined {
    const picture = this.#picture;
    if (!picture) return decodeScreencap(Buffer.concat(this.#collected));
    if (this.#filled !== picture.width * picture.height * 4) return undefined;
    return this.#channels === 3 ? fromRgb(picture) : picture;
  }

  #fill({ width, height, data }: Size & { data: Buffer }, chunk: Buffer): void {
    const start = this.#filled;
    const end = (this.#filled += chunk.length);
    if (end > width * height * 4) return;
    if (this.#channels === 4) {
      chunk.copy(data, start);
      // The fourth byte is padding in RGBX, and zero where nothing was drawn in RGBA.
      for (let at = start | 3; at < end; at += 4) data[at] = 255;
      return;
    }
    const held = start % 4;
    const first = held === 0 ? 0 : chunk.copy(this.#split, held);
    if (held + first === 4) packPixels(this.#split, data, (start >> 2) * 3);
    const rest = chunk.subarray(first);
    packPixels(rest, data, ((start + first) >> 2) * 3);
    rest.copy(this.#split, 0, rest.length & ~3);
  }
}
