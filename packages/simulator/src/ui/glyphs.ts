import { createRequire } from 'node:module';

/** How much ink covers each pixel of a line of text, from 0 to 255. */
export interface Mask {
  width: number;
  height: number;
  ink: Buffer;
  /** Blank pixels at each end. */
  margin: number;
}

const CACHE_LIMIT = 1000;
const cache = new Map<string, Promise<Mask>>();

// sharp crops text to its ink. An invisible bar at each end keeps the baseline and the spaces.
const STRUT = '<span alpha="1">|</span>';
const STRUT_EMS = 0.21;

async function rasterise(text: string, size: number, bold: boolean): Promise<Mask> {
  const { default: sharp } = await import('sharp');
  const file = `dejavu-fonts-ttf/ttf/DejaVuSans${bold ? '-Bold' : ''}.ttf`;
  const markup = text
    .replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\uFFFE\uFFFF]/gu, ' ')
    .replace(/[&<>]/g, (char) => `&#${char.charCodeAt(0)};`);
  const { data, info } = await sharp({
    text: {
      text: STRUT + markup + STRUT,
      font: `DejaVu Sans ${bold ? 'Bold ' : ''}${size}`,
      fontfile: createRequire(import.meta.url).resolve(file),
      dpi: 72,
    },
  })
    .extractChannel(0)
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, ink: data, margin: size * STRUT_EMS };
}

export function maskOf(text: string, size: number, bold: boolean): Promise<Mask> {
  const key = `${size} ${bold} ${text}`;
  let mask = cache.get(key);
  if (!mask) {
    if (cache.size >= CACHE_LIMIT) cache.clear();
    mask = rasterise(text, size, bold);
    cache.set(key, mask);
  }
  return mask;
}
