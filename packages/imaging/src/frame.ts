import {
  badArgument,
  intersect,
  rectOf,
  sizeOf,
  ThumbwrightError,
  type Frame,
  type Rect,
  type Size,
} from '@thumbwright/core';

/** Refuses a frame whose bytes do not fit its size, which would otherwise read as black. */
export function checkFrame({ width, height, data }: Frame): void {
  if (width >= 1 && height >= 1 && data.length === width * height * 4) return;
  throw new ThumbwrightError(
    'BAD_IMAGE',
    `${data.length} bytes are not a ${width}x${height} RGBA frame`,
    'Capture or decode the picture again.',
  );
}

export function checkInteger(name: string, value: number, least: number, most = Infinity): void {
  if (Number.isInteger(value) && value >= least && value <= most) return;
  const range = most === Infinity ? `of at least ${least}` : `from ${least} to ${most}`;
  throw badArgument(`${name} is ${value}`, `Give a whole number ${range}.`);
}

/** The whole pixels of the frame that `rect` touches; without `rect`, all of them. */
export function clipToFrame(frame: Frame, rect: Rect = rectOf(frame)): Rect {
  checkFrame(frame);
  const part = intersect(rectOf(frame), roundOut(rect));
  if (part) return part;
  const { left, top, right, bottom } = rect;
  throw badArgument(
    `the region ${left},${top}..${right},${bottom} holds no pixel of the ${frame.width}x${frame.height} frame`,
    'Choose a region on the screen.',
  );
}

function roundOut({ left, top, right, bottom }: Rect): Rect {
  return {
    left: Math.floor(left),
    top: Math.floor(top),
    right: Math.ceil(right),
    bottom: Math.ceil(bottom),
  };
}

/** A copy of the part of `rect` that lies in the frame. */
export function cropFrame(frame: Frame, rect: Rect): Frame {
  const part = clipToFrame(frame, rect);
  const { width, height } = sizeOf(part);
  const data = new Uint8Array(width * height * 4);
  for (let y = 0; y < height; y++) {
    const start = ((part.top + y) * frame.width + part.left) * 4;
    data.set(frame.data.subarray(start, start + width * 4), y * width * 4);
  }
  return { width, height, data };
}

/** The stretches of row `y` that no ignored rectangle covers, each as [first x, end x]. */
export function spansOutside(
  ignore: readonly Rect[],
  y: number,
  width: number,
): [number, number][] {
  const holes = ignore
    .map(roundOut)
    .filter((hole) => hole.top <= y && y < hole.bottom && hole.left < Math.min(hole.right, width))
    .sort((a, b) => a.left - b.left);
  const spans: [number, number][] = [];
  let x = 0;
  for (const hole of holes) {
    if (hole.left > x) spans.push([x, hole.left]);
    x = Math.max(x, hole.right);
  }
  if (x < width) spans.push([x, width]);
  return spans;
}

export function scaleSize({ width, height }: Size, scale: number): Size {
  return {
    width: Math.max(1, Math.round(width * scale)),
    height: Math.max(1, Math.round(height * scale)),
  };
}
