import type { Rect } from '@thumbwright/core';
import { distance, type Colour } from '../colour.ts';

/** Dithering and compression move a channel by up to this much. */
export const NOISE = 8;

/** Touching pixels that are not the background: a letter, an icon or a border. */
export interface Blob {
  box: Rect;
  pixels: number;
  /** The colour farthest from the background. Anti-aliasing thins the ink everywhere else. */
  core: Colour;
}

export function findBlobs(colours: Uint32Array, width: number, background: Colour): Blob[] {
  const inked = Uint8Array.from(colours, (colour) => Number(distance(colour, background) > NOISE));
  const blobs: Blob[] = [];
  for (let seed = inked.indexOf(1); seed >= 0; seed = inked.indexOf(1, seed)) {
    const box = { left: width, top: Math.floor(seed / width), right: 0, bottom: 0 };
    const blob = { box, pixels: 0, core: background };
    const waiting: number[] = [];
    const visit = (at: number): void => {
      if (inked[at] !== 1) return;
      inked[at] = 0;
      waiting.push(at);
    };
    visit(seed);
    for (let at = waiting.pop(); at !== undefined; at = waiting.pop()) {
      const [x, colour] = [at % width, colours[at] ?? 0];
      blob.pixels++;
      if (distance(colour, background) > distance(blob.core, background)) blob.core = colour;
      box.left = Math.min(box.left, x);
      box.right = Math.max(box.right, x + 1);
      box.bottom = Math.max(box.bottom, Math.floor(at / width) + 1);
      if (x > 0) visit(at - 1);
      if (x < width - 1) visit(at + 1);
      visit(at - width);
      visit(at + width);
    }
    blobs.push(blob);
  }
  return blobs;
}
