import type { Frame, Rect } from '@thumbwright/core';
import { decodeImage } from '@thumbwright/imaging';
import sharp from 'sharp';
import { corpusFile } from '#testing';

export type Rgb = [number, number, number];

export const box = (left: number, top: number, width: number, height: number): Rect => ({
  left,
  top,
  right: left + width,
  bottom: top + height,
});

export function solid(width: number, height: number, colour: Rgb, alpha = 255): Frame {
  return { width, height, data: Buffer.alloc(width * height * 4, Buffer.from([...colour, alpha])) };
}

/** A copy with the rectangles filled. */
export function painted(frame: Frame, colour: Rgb, ...rects: Rect[]): Frame {
  const data = Uint8Array.from(frame.data);
  for (const { left, top, right, bottom } of rects) {
    for (let y = top; y < Math.min(bottom, frame.height); y++) {
      for (let x = left; x < Math.min(right, frame.width); x++)
        data.set(colour, (y * frame.width + x) * 4);
    }
  }
  return { ...frame, data };
}

export function noise(width: number, height: number): Frame {
  const data = new Uint8Array(width * height * 4);
  for (let at = 0, state = 1; at < data.length; at++) {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    data[at] = at % 4 === 3 ? 255 : state >>> 24;
  }
  return { width, height, data };
}

export function pixel({ width, data }: Frame, x: number, y: number): number[] {
  return [...data.subarray((y * width + x) * 4, (y * width + x + 1) * 4)];
}

export function svg(width: number, height: number, body: string): Promise<Frame> {
  const open = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">`;
  return decodeImage(Buffer.from(`${open}${body}</svg>`));
}

/** As another phone would show it, through a lossy stream. */
export async function degraded({ width, height, data }: Frame, scale: number): Promise<Frame> {
  const image = sharp(data, { raw: { width, height, channels: 4 } });
  return decodeImage(
    await image
      .resize(Math.round(width * scale))
      .jpeg({ quality: 60 })
      .toBuffer(),
  );
}

export const corpusFrame = (...parts: string[]) => decodeImage(corpusFile(...parts));
