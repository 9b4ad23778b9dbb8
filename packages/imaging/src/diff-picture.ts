import { ThumbwrightError, type Frame, type Rect } from '@thumbwright/core';
import { differs, frameChange } from './change.ts';
import { spansOutside } from './frame.ts';
import { drawMarks, type Rgb } from './marks.ts';

const CHANGED: Rgb = [220, 0, 0];
const IGNORED = Buffer.from([150, 175, 215, 255]);

/** `after` in pale grey, with what changed in red and boxed, and what was ignored in blue. */
export function diffPicture(
  before: Frame,
  after: Frame,
  { ignore = [] }: { ignore?: readonly Rect[] } = {},
): Frame {
  const { width, height } = after;
  if (before.width !== width || before.height !== height) {
    const cause = `the frames are ${before.width}x${before.height} and ${width}x${height}`;
    throw new ThumbwrightError('BAD_IMAGE', cause, 'Compare frames of one size.');
  }
  const { regions } = frameChange(before, after, { ignore });
  const data = Buffer.alloc(width * height * 4, IGNORED);
  for (let y = 0; y < height; y++) {
    for (const [start, end] of spansOutside(ignore, y, width)) {
      for (let at = (y * width + start) * 4; at < (y * width + end) * 4; at += 4) {
        if (differs(before.data, after.data, at)) data.set(CHANGED, at);
        else data[at] = data[at + 1] = data[at + 2] = 170 + (after.data[at + 1] ?? 0) / 3;
      }
    }
  }
  const marks = regions.map((bounds) => ({ bounds, colour: CHANGED }));
  return drawMarks({ width, height, data }, marks);
}
