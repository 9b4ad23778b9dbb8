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
import { IdleMotion } from './motion.ts';
import { barsOf, windowKey, type Picture, type Scene } from './snapshot.ts';

/** Several game frames: long enough for anything that moves to have moved. */
const FRAME_GAP_MS = 120;
const SETTLE_LIMIT_MS = 2000;
/** Motion that goes on over less of the display than this is a new idle animation. */
const SMALL_MOTION = 0.03;

interface Watch {
  place: string;
  motion: IdleMotion;
  /** The latest frame, while there has been no input since. */
  last?: { frame: Frame; at: number };
}

/** Captures frames, and keeps track of what moves in them without being touched. */
export class Camera {
  readonly #driver: Driver;
  readonly #watches = new Map<number, Watch>();
  #inputs = 0;

  constructor(driver: Driver) {
    this.#driver = driver;
  }

  /** Counts the inputs so far, so that a reader can tell whether one fell into its read. */
  get inputs(): number {
    return this.#inputs;
  }

  inputSent(): void {
    this.#inputs++;
    for (const watch of this.#watches.values()) watch.last = undefined;
  }

  capture(scene: Scene, signal?: AbortSignal, quality: FrameQuality = 'steady'): Promise<Frame> {
    return this.#driver.frame(scene.display, signal, quality);
  }

  /** For frames that only save work or refine a verdict. */
  async tryCapture(
    scene: Scene,
    signal?: AbortSignal,
    quality?: FrameQuality,
  ): Promise<Frame | undefined> {
    if (scene.window.secure) return undefined;
    return this.capture(scene, signal, quality).catch((error: unknown) => {
      throwIfAborted(signal);
      if (hasCode(error, 'INTERNAL') || !(error instanceof ThumbwrightError)) throw error;
      return undefined;
    });
  }

  /** One frame, as a look at a screen that nobody has just touched. */
  async look(scene: Scene, signal?: AbortSignal): Promise<Picture> {
    const inputs = this.#inputs;
    const frame = await this.capture(scene, signal);
    if (inputs === this.#inputs) this.#record(scene, frame);
    const { motion } = this.#watch(scene);
    return { frame, moving: motion.regions, motion: motion.share };
  }

  /** The picture to compare an action's outcome with: it knows what is moving right now. */
  async beforeAction(scene: Scene, signal?: AbortSignal): Promise<Picture> {
    const watch = this.#watch(scene);
    if (!watch.last || performance.now() - watch.last.at > SETTLE_LIMIT_MS) {
      await this.look(scene, signal);
    }
    await sleep((watch.last?.at ?? 0) + FRAME_GAP_MS - performance.now(), signal);
    return this.look(scene, signal);
  }

  /** Waits until no more moves than before the action, or only a little. */
  async settle(scene: Scene, signal?: AbortSignal): Promise<Picture & { settled: boolean }> {
    const idle = this.#watch(scene).motion.share;
    const start = performance.now();
    await sleep(FRAME_GAP_MS, signal);
    let previous = await this.capture(scene, signal);
    for (let pairs = 1; ; pairs++) {
      await sleep(FRAME_GAP_MS, signal);
      const frame = await this.capture(scene, signal);
      const { regions, share } = frameChange(previous, frame, { ignore: barsOf(scene) });
      const settled = share <= 1.5 * idle || (pairs >= 4 && share < SMALL_MOTION);
      if (settled || (pairs >= 4 && performance.now() - start > SETTLE_LIMIT_MS)) {
        this.#watch(scene).last = { frame, at: performance.now() };
        return { frame, moving: regions, motion: share, settled };
      }
      previous = frame;
    }
  }

  #record(scene: Scene, frame: Frame): void {
    const watch = this.#watch(scene);
    if (watch.last) watch.motion.watch(watch.last.frame, frame, barsOf(scene));
    watch.last = { frame, at: performance.now() };
  }

  #watch(scene: Scene): Watch {
    const place = windowKey(scene);
    const known = this.#watches.get(scene.display.id);
    const watch = known?.place === place ? known : { place, motion: new IdleMotion() };
    this.#watches.set(scene.display.id, watch);
    return watch;
  }
}
