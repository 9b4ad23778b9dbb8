import type { Frame, Rect } from '@thumbwright/core';
import { spansOutside } from './frame.ts';
import { pixelsOf } from './rgb.ts';

/** This level leaves room for video noise, and stays under the #121212 of a dark theme. */
const BLACK = 8;

/** Whether all that lies outside `ignore` is black, as in a capture of a secure window. */
export function isBlack(frame: Frame, { ignore = [] }: { ignore?: readonly Rect[] } = {}): boolean {
  const { width, height } = frame;
  const { data, channels } = pixelsOf(frame);
  for (let y = 0; y < height; y++) {
    for (const [start, end] of spansOutside(ignore, y, width)) {
      for (
        let at = (y * width + start) * channels;
        at < (y * width + end) * channels;
        at += channels
      ) {
        if (Math.max(data[at] ?? 0, data[at + 1] ?? 0, data[at + 2] ?? 0) > BLACK) return false;
      }
    }
  }
  return true;
}
