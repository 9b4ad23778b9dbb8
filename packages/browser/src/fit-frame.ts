import type { Frame, Size } from '@thumbwright/core';

/** Scales a screenshot to the viewport. At a fractional pixel ratio they round differently. */
export function fitFrame(frame: Frame, { width, height }: Size): Frame {
  if (frame.width === width && frame.height === height) return frame;
  const data = new Uint8Array(width * height * 4);
  for (let y = 0, at = 0; y < height; y++) {
    const row = Math.floor((y * frame.height) / height) * frame.width;
    for (let x = 0; x < width; x++) {
      const from = 4 * (row + Math.floor((x * frame.width) / width));
      for (let channel = 0; channel < 4; channel++) data[at++] = frame.data[from + channel] ?? 0;
    }
  }
  return { width, height, data };
}
