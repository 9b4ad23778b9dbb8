import type { Frame, Rect } from '@thumbwright/core';
import { collide, crop, heightOf } from '../pixels.ts';

const CACHED_SIZES = 4;

/**
 * The detector looks at the whole frame, so a change anywhere nudges every box, and with it the
 * reading. A box whose pixels are as they were is kept, unless its text now reaches further.
 */
export class BoxStabiliser {
  /** The last frame of each size, so that reading a region in between loses nothing. */
  #recent: { frame: Frame; boxes: Rect[] }[] = [];

  stabilise(found: Rect[], frame: Frame): Rect[] {
    const last = this.#recent.find(
      (read) => read.frame.width === frame.width && read.frame.height === frame.height,
    );
    const kept =
      last?.boxes.filter(
        (box) =>
          Buffer.compare(crop(frame, box).data, crop(last.frame, box).data) === 0 &&
          !found.some((other) => collide(box, other) && reachesBeyond(other, box)),
      ) ?? [];
    const boxes = [...kept, ...found.filter((box) => !kept.some((other) => collide(box, other)))];
    const others = this.#recent.filter((read) => read !== last);
    this.#recent = [{ frame, boxes }, ...others].slice(0, CACHED_SIZES);
    return boxes;
  }
}

function reachesBeyond(box: Rect, other: Rect): boolean {
  return Math.max(other.left - box.left, box.right - other.right) > 0.4 * heightOf(other);
}
