import { sizeOf, type Frame, type Rect, type Size } from '@thumbwright/core';
import { checkFrame, clipToFrame } from './frame.ts';

/** Rows of three bytes a pixel. */
export interface Rgb extends Size {
  data: Uint8Array;
}

/** The pixels of each frame from `fromRgb`, until its RGBA bytes are made. */
const packedPixels = new WeakMap<Frame, Uint8Array>();

const viewOf = ({ buffer, byteOffset, length }: Uint8Array): DataView =>
  new DataView(buffer, byteOffset, length);

/** Copies whole RGBA pixels without their fourth byte. sharp takes eight times as long. */
export function packPixels(rgba: Uint8Array, rgb: Uint8Array, at: number): void {
  const [source, target] = [viewOf(rgba), viewOf(rgb)];
  const { length } = rgba;
  let from = 0;
  let to = at;
  // Four pixels become three words.
  for (; from + 16 <= length; from += 16, to += 12) {
    const second = source.getInt32(from + 4, true);
    const third = source.getInt32(from + 8, true);
    target.setInt32(to, (source.getInt32(from, true) & 0xffffff) | (second << 24), true);
    target.setInt32(to + 4, ((second >> 8) & 0xffff) | (third << 16), true);
    target.setInt32(to + 8, ((third >> 16) & 0xff) | (source.getInt32(from + 12, true) << 8), true);
  }
  for (; from + 4 <= length; from += 4, to += 3) rgb.set(rgba.subarray(from, from + 3), to);
}

/**
 * Part of a screen, without alpha. The fourth byte of an RGBX capture can be zero, and sharp would
 * weigh the colours by it when it scales.
 */
export function toRgb(frame: Frame, crop?: Rect): Rgb {
  const packed = packedPixels.get(frame);
  if (packed && !crop) return { width: frame.width, height: frame.height, data: packed };
  const part = clipToFrame(frame, crop);
  const { width, height } = sizeOf(part);
  const data = Buffer.allocUnsafeSlow(width * height * 3);
  for (let y = 0; y < height; y++) {
    const start = ((part.top + y) * frame.width + part.left) * 4;
    packPixels(frame.data.subarray(start, start + width * 4), data, y * width * 3);
  }
  return { width, height, data };
}

/** A frame's bytes as it holds them, for a reader that needs no alpha. */
export function pixelsOf(frame: Frame): { data: Uint8Array; channels: 3 | 4 } {
  const packed = packedPixels.get(frame);
  if (packed) return { data: packed, channels: 3 };
  checkFrame(frame);
  return { data: frame.data, channels: 4 };
}

/** An opaque frame whose RGBA bytes are made only if they are asked for, as encoding needs none. */
export function fromRgb({ width, height, data }: Rgb): Frame {
  let rgba: Uint8Array | undefined;
  const frame: Frame = {
    width,
    height,
    get data() {
      rgba ??= unpackPixels(packedPixels.get(frame) ?? new Uint8Array());
      packedPixels.delete(frame);
      return rgba;
    },
    set data(bytes) {
      rgba = bytes;
      packedPixels.delete(frame);
    },
  };
  packedPixels.set(frame, data);
  return frame;
}

function unpackPixels(rgb: Uint8Array): Uint8Array {
  const rgba = Buffer.allocUnsafeSlow((rgb.length / 3) * 4);
  const [source, target] = [viewOf(rgb), viewOf(rgba)];
  const { length } = rgb;
  for (let from = 0, to = 0; from < length; from += 3, to += 4) {
    target.setInt32(
      to,
      source.getUint16(from, true) | (source.getUint8(from + 2) << 16) | (255 << 24),
      true,
    );
  }
  return rgba;
}
