import { sizeOf, type Frame, type Rect, type Size } from '@thumbwright/core';
import type sharp from 'sharp';
import type { Sharp } from 'sharp';
import { clipToFrame } from './frame.ts';

/** Loading libvips is slow, and most calls never touch a picture. */
export async function loadSharp(): Promise<typeof sharp> {
  const { default: loaded } = await import('sharp');
  // No picture comes twice, and the cache would keep each one's working memory.
  loaded.cache(false);
  return loaded;
}

/** Rows of three bytes a pixel. */
export interface Rgb extends Size {
  data: Uint8Array;
}

/**
 * Part of a screen, without alpha. The fourth byte of an RGBX capture can be zero, and sharp would
 * weigh the colours by it when it scales. sharp takes eight times as long to remove it.
 */
export function toRgb(frame: Frame, crop?: Rect): Rgb {
  const part = clipToFrame(frame, crop);
  const { width, height } = sizeOf(part);
  // Each pixel is written as four bytes, of which the next pixel overwrites the last.
  const data = Buffer.allocUnsafeSlow(width * height * 3 + 1);
  const source = new DataView(frame.data.buffer, frame.data.byteOffset, frame.data.length);
  const target = new DataView(data.buffer);
  for (let y = 0; y < height; y++) {
    packRow(source, ((part.top + y) * frame.width + part.left) * 4, target, y * width * 3, width);
  }
  return { width, height, data: data.subarray(0, -1) };
}

function packRow(
  source: DataView,
  from: number,
  target: DataView,
  to: number,
  width: number,
): void {
  for (let x = 0; x < width; x++)
    target.setInt32(to + 3 * x, source.getInt32(from + 4 * x, true), true);
}

/** A new pipeline for each use, since sharp's `clone` copies the pixels. */
export async function toSharp({ width, height, data }: Rgb): Promise<Sharp> {
  return (await loadSharp())(data, { raw: { width, height, channels: 3 } });
}

/** RGB bytes at exactly `size`. The linear kernel adds no halo, so it invents no colour. */
export async function rgbAt(rgb: Rgb, size: Size): Promise<Buffer> {
  return (await toSharp(rgb))
    .resize(size.width, size.height, { fit: 'fill', kernel: 'linear' })
    .raw()
    .toBuffer();
}
