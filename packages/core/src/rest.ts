// How a device is asked to wait until its picture has come to rest.
import type { Rect } from './geometry.ts';
import type { Frame } from './screen.ts';

/** When a picture counts as at rest. A share is that of the pixels that differ between two. */
export interface RestRule {
  /** Motion up to this share is the screen's own. */
  share: number;
  /** So is motion under `smallShare`, if no more than `shareElsewhere` lies outside `moving`. */
  smallShare: number;
  shareElsewhere: number;
  moving: Rect[];
  ignore: Rect[];
}

/** Compares pictures `gapMs` apart, from `afterMs` on and until `maxMs`. */
export interface RestRequest extends RestRule {
  afterMs: number;
  gapMs: number;
  maxMs: number;
  /** From then on, motion under `smallShare` is rest wherever it is. */
  smallAfterMs: number;
}

export interface TimedFrame {
  frame: Frame;
  /** When it was captured, by `performance.now()`. */
  at: number;
}
