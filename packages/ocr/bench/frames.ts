import type { Frame } from '@thumbwright/core';
import sharp from 'sharp';
import type { Label, Screen } from './truth.ts';

export interface Variant {
  /** Turns a light theme into a dark one. */
  invert?: boolean;
  scale?: number;
}

/** A screenshot as a frame, with its truth moved to match. */
export async function load(
  screen: Screen,
  { invert = false, scale = 1 }: Variant = {},
): Promise<{ frame: Frame; truth: Screen }> {
  const image = sharp(screen.image);
  const { width } = await image.metadata();
  const { data, info } = await image
    .resize(Math.round(width * scale))
    .negate(invert && { alpha: false })
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const scaled = ({ text, bounds: { left, top, right, bottom } }: Label): Label => ({
    text,
    bounds: { left: left * scale, top: top * scale, right: right * scale, bottom: bottom * scale },
  });
  return {
    frame: { width: info.width, height: info.height, data },
    truth: { ...screen, wanted: screen.wanted.map(scaled), others: screen.others.map(scaled) },
  };
}

/** The frame with a square of 100 pixels inverted, as if a sprite had moved there. */
export function withSprite(frame: Frame): Frame {
  const data = Uint8Array.from(frame.data);
  const [left, top] = [frame.width >> 1, frame.height >> 1];
  for (let y = top; y < top + 100; y++) {
    for (let at = 4 * (y * frame.width + left), end = at + 400; at < end; at++) {
      if (at % 4 !== 3) data[at] = 255 - (data[at] ?? 0);
    }
  }
  return { ...frame, data };
}
