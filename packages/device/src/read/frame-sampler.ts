import {
  hasCode,
  sleep,
  throwIfAborted,
  ThumbwrightError,
  type Driver,
  type Frame,
  type FrameQuality,
} from '@thumbwright/core';
import { frameChange } from '@thumbwright/imaging';
import { barsOf, windowKey, type DisplayState } from './display-state.ts';
import { IdleMotion, type FrameSample } from './motion.ts';

/** This gap spans several game frames, so anything that is animated has moved. */
const FRAME_GAP_MS = 120;
const SETTLE_LIMIT_MS = 2000;
/** Motion that goes on over less of the display than this is a new idle animation. */
const SMALL_MOTION = 0.03;

interface DisplayMotion {
  key: string;
  motion: IdleMotion;
  /** The latest frame, while there has been no input since. */
  last?: { frame: Frame; at: number };
}

/** Captures frames, and keeps track of what moves in them without being touched. */
export class FrameSampler {
  readonly #driver: Driver;
  readonly #displays = new Map<number, DisplayMotion>();
  #inputs = 0;

  constructor(driver: Driver) {
    this.#driver = driver;
  }

  /** The number of inputs so far, so that a reader can tell whether one fell within its read. */
  get inputs(): number {
    return this.#inputs;
  }

  inputSent(): void {
    this.#inputs++;
    for (const tracked of this.#displays.values()) tracked.last = undefined;
  }

  capture(
    state: DisplayState,
    signal?: AbortSignal,
    quality: FrameQuality = 'steady',
  ): Promise<Frame> {
    return this.#driver.frame(state.display, signal, quality);
  }

  /** Returns undefined if capture fails. It is for frames that only save work or refine a verdict. */
  async tryCapture(
    state: DisplayState,
    signal?: AbortSignal,
    quality?: FrameQuality,
  ): Promise<Frame | undefined> {
    if (state.window.secure) return undefined;
    return this.capture(state, signal, quality).catch((error: unknown) => {
      throwIfAborted(signal);
      if (hasCode(error, 'INTERNAL') || !(error instanceof ThumbwrightError)) throw error;
      return undefined;
    });
  }

  /** Samples a screen that has had no input just now, so that any change counts as idle motion. */
  async sample(state: DisplayState, signal?: AbortSignal): Promise<FrameSample> {
    const inputs = this.#inputs;
    const frame = await this.capture(state, signal);
    const tracked = this.#motionOf(state);
    const { motion, last } = tracked;
    if (inputs === this.#inputs) {
      if (last) motion.record(last.frame, frame, barsOf(state));
      tracked.last = { frame, at: performance.now() };
    }
    return { frame, moving: motion.regions, motion: motion.share };
  }

  /** The baseline for an action's verdict. It takes two frames to learn what is moving now. */
  async sampleBeforeAction(state: DisplayState, signal?: AbortSignal): Promise<FrameSample> {
    const tracked = this.#motionOf(state);
    if (!tracked.last || performance.now() - tracked.last.at > SETTLE_LIMIT_MS) {
      await this.sample(state, signal);
    }
    await sleep((tracked.last?.at ?? 0) + FRAME_GAP_MS - performance.now(), signal);
    return this.sample(state, signal);
  }

  /** Waits until motion falls to its level before the action, or is small. */
  async sampleWhenSettled(
    state: DisplayState,
    signal?: AbortSignal,
  ): Promise<FrameSample & { settled: boolean }> {
    const idle = this.#motionOf(state).motion.share;
    const start = performance.now();
    await sleep(FRAME_GAP_MS, signal);
    let previous = await this.capture(state, signal);
    for (let pairs = 1; ; pairs++) {
      await sleep(FRAME_GAP_MS, signal);
      const frame = await this.capture(state, signal);
      const { regions, share } = frameChange(previous, frame, { ignore: barsOf(state) });
      const settled = share <= 1.5 * idle || (pairs >= 4 && share < SMALL_MOTION);
      if (settled || (pairs >= 4 && performance.now() - start > SETTLE_LIMIT_MS)) {
        this.#motionOf(state).last = { frame, at: performance.now() };
        return { frame, moving: regions, motion: share, settled };
      }
      previous = frame;
    }
  }

  #motionOf(state: DisplayState): DisplayMotion {
    const key = windowKey(state);
    const known = this.#displays.get(state.display.id);
    const tracked = known?.key === key ? known : { key, motion: new IdleMotion() };
    this.#displays.set(state.display.id, tracked);
    return tracked;
  }
}
