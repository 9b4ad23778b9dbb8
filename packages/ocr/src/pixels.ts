import type { Frame, Rect, Size } from '@thumbwright/core';
import type { Word } from './types.ts';

/** One byte a pixel. */
export interface Grey extends Size {
  data: Uint8Array;
}

export const widthOf = (box: Rect): number => box.right - box.left;
export const heightOf = (box: Rect): number => box.bottom - box.top;

/** The columns that two boxes share; negative, the gap between them. */
export const sharedWidth = (a: Rect, b: Rect): number =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left);
export const sharedHeight = (a: Rect, b: Rect): number =>
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);

/** The share of `box` that lies in `other`. */
export function shareInside(box: Rect, other: Rect): number {
  const shared = Math.max(0, sharedWidth(box, other)) * Math.max(0, sharedHeight(box, other));
  return shared / (widthOf(box) * heightOf(box));
}

/** Whether two boxes cannot both be text. */
export function collide(a: Rect, b: Rect): boolean {
  return shareInside(a, b) > 0.5 || shareInside(b, a) > 0.5;
}

/** The smallest box around all of them. */
export function enclose(boxes: readonly Rect[]): Rect {
  const around = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { left, top, right, bottom } of boxes) {
    around.left = Math.min(around.left, left);
    around.top = Math.min(around.top, top);
    around.right = Math.max(around.right, right);
    around.bottom = Math.max(around.bottom, bottom);
  }
  return around;
}

/** The box with a margin, in whole pixels, as far as the image reaches. */
export function grow(box: Rect, x: number, y: number, image: Size): Rect {
  return {
    left: Math.max(0, Math.floor(box.left - x)),
    top: Math.max(0, Math.floor(box.top - y)),
    right: Math.min(image.width, Math.ceil(box.right + x)),
    bottom: Math.min(image.height, Math.ceil(box.bottom + y)),
  };
}

export function move({ left, top, right, bottom }: Rect, x: number, y: number): Rect {
  return { left: left + x, top: top + y, right: right + x, bottom: bottom + y };
}

/** A word that was found within `area`, in the pixels of the image that `area` was cut from. */
export function moveWord<T extends Word>(word: T, area: Rect): T {
  return { ...word, bounds: move(word.bounds, area.left, area.top) };
}

/** Copies part of a frame or of a grey image. */
export function crop(image: Frame | Grey, area: Rect): Frame {
  const depth = image.data.length / (image.width * image.height);
  const [width, height] = [widthOf(area), heightOf(area)];
  const data = new Uint8Array(width * height * depth);
  for (let y = 0; y < height; y++) {
    const start = ((area.top + y) * image.width + area.left) * depth;
    data.set(image.data.subarray(start, start + width * depth), y * width * depth);
  }
  return { width, height, data };
}

/** Part of a frame. Whole rows share their pixels with it. */
export function view(frame: Frame, area: Rect): Frame {
  const { width, data } = frame;
  if (widthOf(area) < width) return crop(frame, area);
  const rows = data.subarray(4 * width * area.top, 4 * width * area.bottom);
  return { width, height: heightOf(area), data: rows };
}

export function toGrey({ width, height, data: rgba }: Frame): Grey {
  const data = new Uint8Array(width * height);
  for (let i = 0, at = 0; i < data.length; i++, at += 4) {
    data[i] = (77 * (rgba[at] ?? 0) + 150 * (rgba[at + 1] ?? 0) + 29 * (rgba[at + 2] ?? 0)) >> 8;
  }
  return { width, height, data };
}

export function negativeOf(image: Grey): Grey {
  const data = new Uint8Array(image.data.length);
  for (let i = 0; i < data.length; i++) data[i] = 255 - (image.data[i] ?? 0);
  return { ...image, data };
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;
}
