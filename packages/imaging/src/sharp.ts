import type { Size } from '@thumbwright/core';
import type sharp from 'sharp';
import type { Sharp } from 'sharp';
import type { Rgb } from './rgb.ts';

/** Loading libvips is slow, and most calls never touch a picture. */
export async function loadSharp(): Promise<typeof sharp> {
  const { default: loaded } = await import('sharp');
  // No picture comes twice, and the cache would keep each one's working memory.
  loaded.cache(false);
  return loaded;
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
