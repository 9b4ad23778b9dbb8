import type { Frame } from '@thumbwright/core';

const RGB_888 = 3;
const RGB_565 = 4;
/** By Android's PixelFormat: RGBA_8888, RGBX_8888, RGB_888 and RGB_565. */
const BYTES_PER_PIXEL: Record<number, number> = { 1: 4, 2: 4, [RGB_888]: 3, [RGB_565]: 2 };
// Android 9 added the colour space to width, height and format.
// saveImage: https://cs.android.com/android/platform/superproject/+/android-15.0.0_r36:frameworks/base/cmds/screencap/screencap.cpp;l=271
const HEADER_BYTES = [16, 12];
const MAX_NOISE_BYTES = 4096;

/**
 * Decodes raw `screencap` output to opaque RGBA, reusing its memory where it can. Undefined unless
 * the length is exactly what the header promises.
 */
export function decodeScreencap(output: Buffer): Frame | undefined {
  // Some vendors' libraries print lines of their own before the picture.
  let start = 0;
  do {
    const frame = decodeFrame(output.subarray(start));
    if (frame) return frame;
    start = output.indexOf('\n', start) + 1;
  } while (start > 0 && start < MAX_NOISE_BYTES);
  return undefined;
}

function decodeFrame(raw: Buffer): Frame | undefined {
  if (raw.length < 12) return undefined;
  const width = raw.readUInt32LE(0);
  const height = raw.readUInt32LE(4);
  const format = raw.readUInt32LE(8);
  const size = width * height * (BYTES_PER_PIXEL[format] ?? 0);
  if (size === 0 || !HEADER_BYTES.includes(raw.length - size)) return undefined;
  const pixels = raw.subarray(raw.length - size);
  const data = format === RGB_565 ? from565(pixels) : format === RGB_888 ? from888(pixels) : pixels;
  // The fourth byte is padding in RGBX, and zero where nothing was drawn in RGBA.
  for (let at = 3; at < data.length; at += 4) data[at] = 255;
  return { width, height, data };
}

function from888(pixels: Buffer): Buffer {
  const data = Buffer.alloc((pixels.length / 3) * 4);
  for (let from = 0, to = 0; from < pixels.length; from += 3, to += 4) {
    data.writeUIntLE(pixels.readUIntLE(from, 3), to, 3);
  }
  return data;
}

function from565(pixels: Buffer): Buffer {
  const data = Buffer.alloc(pixels.length * 2);
  for (let from = 0, to = 0; from < pixels.length; from += 2, to += 4) {
    const pixel = pixels.readUInt16LE(from);
    data[to] = Math.round(((pixel >> 11) * 255) / 31);
    data[to + 1] = Math.round((((pixel >> 5) & 63) * 255) / 63);
    data[to + 2] = Math.round(((pixel & 31) * 255) / 31);
  }
  return data;
}
