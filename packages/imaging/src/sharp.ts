import { sizeOf, type Frame, type Rect, type Size } from '@thumbwright/core';
import type sharp from 'sharp';
import type { Sharp } from 'sharp';
import { clipToFrame } from './frame.ts';

/** Loading libvips is slow, and most calls never touch a picture. */
export async function loadSharp(): Promise<typeof sharp> {
  return (await import('sharp')).default;
}

/**
 * Part of a screen, without alpha. The fourth byte of an RGBX capture can be zero, and sharp would
 * weigh the colours by it when it scales, even if told to remove alpha.
 */
export async function toSharp(frame: Frame, crop?: Rect): Promise<Sharp> {
  const part = clipToFrame(frame, crop);
  const size = sizeOf(part);
  const open = await loadSharp();
  const rgb = await open(frame.data, {
    raw: { width: frame.width, height: frame.height, channels: 4 },
  })
    .extract({ left: part.left, top: part.top, ...size })
    .removeAlpha()
    .raw()
    .toBuffer();
  return open(rgb, { raw: { ...size, channels: 3 } });
}

/** RGB bytes at exactly `size`. The linear kernel adds no halo, so it invents no colour. */
export function rgbAt(image: Sharp, size: Size): Promise<Buffer> {
  return image
    .clone()
    .resize(size.width, size.height, { fit: 'fill', kernel: 'linear' })
    .raw()
    .toBuffer();
}
