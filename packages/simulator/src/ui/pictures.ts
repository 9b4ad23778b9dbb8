import { heightOf, widthOf } from './rect.ts';
import type { Picture } from './shapes.ts';

const CACHE_LIMIT = 100;
const LARGEST_CACHED = 500 * 500;
const cache = new Map<string, Promise<Buffer>>();

async function rasterise(svg: string): Promise<Buffer> {
  const { default: sharp } = await import('sharp');
  return sharp(Buffer.from(svg)).ensureAlpha().raw().toBuffer();
}

/** RGBA rows, the size of the picture's box. */
export function pixelsOf({ box, viewBox, drawing }: Picture): Promise<Buffer> {
  const size = `width="${widthOf(box)}" height="${heightOf(box)}" viewBox="${viewBox}"`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${size}>${drawing}</svg>`;
  const pixels = cache.get(svg) ?? rasterise(svg);
  if (cache.size >= CACHE_LIMIT) cache.clear();
  if (widthOf(box) * heightOf(box) <= LARGEST_CACHED) cache.set(svg, pixels);
  return pixels;
}
