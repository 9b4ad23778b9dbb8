// Tells whether a native screen's pixels have changed, without fetching them.
import { sleep, type Driver, type Element, type Rect, type RowDigest } from '@thumbwright/core';
import { digestOfFrame, frameChange, rowChange } from '@thumbwright/imaging';
import { barsOf, type DisplayState } from './display-state.ts';
import { FRAME_GAP_MS, type FrameSampler } from './frame-sampler.ts';
import type { FrameSample } from './motion.ts';
import { throwUnlessDeviceFailure } from './read-errors.ts';

/** The cursor's handle hangs this far below its field. */
const HANDLE_DP = 32;
const BAND_DP = 8;
const MOST_BANDS = 300;
/** A slow blink rests for up to a second. */
const MOTION_WAIT_MS = 1200;

/** Frames of a native screen, and the rows that have changed since its tree was read. */
export interface MotionSample {
  sample?: FrameSample;
  changed: Rect[];
}

/** What a dump's snapshot knows of its pixels. */
export interface RowEvidence {
  /** The digest from after the tree was read. */
  digest: Promise<RowDigest | undefined>;
  /** Digests from both sides of the tree agree, but for a caret. */
  still: Promise<boolean>;
  /** When the digest and the windows were last found unchanged, by `performance.now()`. */
  confirmedAt?: number;
  /** Waits, and takes another. */
  digestAfter: (ms: number) => Promise<RowDigest | undefined>;
  /** Fetches frames, for when rows cannot tell a change from an animation beside it. */
  sampleFrames: () => Promise<MotionSample>;
}

export class RowSampler {
  /** How long the device took over its last digest. */
  lastMs = 0;
  readonly #driver: Driver;
  readonly #frames: FrameSampler;

  constructor(driver: Driver, frames: FrameSampler) {
    this.#driver = driver;
    this.#frames = frames;
  }

  /**
   * Undefined if the display cannot be captured. The rows of `fields` come with their pixels, which
   * tell a blinking caret from any other change.
   */
  async tryDigest(
    state: DisplayState,
    fields: readonly Element[],
    signal?: AbortSignal,
  ): Promise<RowDigest | undefined> {
    const { display, window } = state;
    if (window.secure) return undefined;
    const below = (HANDLE_DP * display.density) / 160;
    const detail = fields.map(({ bounds }) => ({ ...bounds, bottom: bounds.bottom + below }));
    const start = performance.now();
    const digest = await this.#driver
      .digestRows?.(display, { rows: bandRows(state), detail }, signal)
      .catch((error: unknown) => {
        throwUnlessDeviceFailure(error, signal);
        return null;
      });
    if (digest) this.lastMs = performance.now() - start;
    if (digest !== undefined) return digest ?? undefined;
    const frame = await this.#frames.tryCapture(state, signal);
    return frame && digestOfFrame(frame);
  }

  /** One frame of a still screen. Of any other, frames until two show what moves. */
  async sampleFrames(
    state: DisplayState,
    elements: readonly Element[],
    known: { digest: RowDigest | undefined; still: boolean },
    signal?: AbortSignal,
  ): Promise<MotionSample> {
    const first = await this.#frames.tryCapture(state, signal);
    if (!first) return { changed: [] };
    if (known.still) return { sample: { frame: first, moving: [], motion: 0 }, changed: [] };
    const ignore = barsOf(state);
    const deadline = performance.now() + MOTION_WAIT_MS;
    for (;;) {
      await sleep(FRAME_GAP_MS, signal);
      const [frame = first, digest] = await Promise.all([
        this.#frames.tryCapture(state, signal),
        this.tryDigest(state, focusedFields(elements), signal),
      ]);
      const { regions, share } = frameChange(first, frame, { ignore });
      if (regions.length === 0 && performance.now() < deadline) continue;
      const changed = known.digest && digest && rowChange(known.digest, digest, { ignore });
      return { sample: { frame, moving: regions, motion: share }, changed: changed ?? regions };
    }
  }
}

/** The bands end where the status bar does, so that its clock and icons share none with the app. */
function bandRows(state: DisplayState): number {
  const { height, width, density } = state.display;
  const rows = Math.max((BAND_DP * density) / 160, height / MOST_BANDS);
  const bar = barsOf(state).find(({ top, left, right }) => top === 0 && right - left > width / 2);
  return Math.floor(bar && bar.bottom >= rows ? bar.bottom / Math.ceil(bar.bottom / rows) : rows);
}

export const focusedFields = (elements: readonly Element[]): Element[] =>
  elements.filter(({ role, focused }) => role === 'field' && focused);
