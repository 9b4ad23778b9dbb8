import { findBlobs, runsOf } from '../blobs.ts';
import { crop, grow, heightOf, type Grey } from '../pixels.ts';
import type { Candidate } from './candidates.ts';
import type { Rect } from '@thumbwright/core';

/** The candidate alone, black on white, and where it was cut from. */
export function cutStrip({ image, box, ink, paper }: Candidate): { strip: Grey; area: Rect } {
  const margin = 2 + heightOf(box) * 0.12;
  const wide = grow(box, margin, margin, image);
  const { width, height, data } = crop(image, wide);
  const scale = 255 / (paper - ink);
  const shades = Uint8ClampedArray.from({ length: 256 }, (_, value) => (value - ink) * scale);
  for (let i = 0; i < data.length; i++) data[i] = shades[data[i] ?? 0] ?? 0;

  // What reaches in from outside is a border, a picture or the next line.
  const blobs = findBlobs(runsOf(width, height, (i) => (data[i] ?? 0) < 128));
  const area = grow(box, 1, 1, image);
  const inner = {
    left: area.left - wide.left,
    top: area.top - wide.top,
    right: area.right - wide.left,
    bottom: area.bottom - wide.top,
  };
  for (const blob of blobs.all) {
    const reach = Math.max(
      inner.left - blob.left,
      inner.top - blob.top,
      blob.right - inner.right,
      blob.bottom - inner.bottom,
    );
    if (reach < margin - 1.5) continue;
    const around = grow(blob, 1, 1, { width, height });
    for (let y = around.top; y < around.bottom; y++) {
      for (let x = around.left; x < around.right; x++) {
        const touches = [
          blobs.at(x, y),
          blobs.at(x - 1, y),
          blobs.at(x + 1, y),
          blobs.at(x, y - 1),
          blobs.at(x, y + 1),
        ];
        if (touches.includes(blob)) data[y * width + x] = 255;
      }
    }
  }
  return { strip: crop({ width, height, data }, inner), area };
}
