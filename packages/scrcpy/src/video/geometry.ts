import type { AdbDevice } from '@thumbwright/adb';
import { abortable, type Size } from '@thumbwright/core';
import { streamFailed } from '../reader.ts';

export interface Sizes {
  video: Size;
  /** The display's size, after rotation. */
  display: Size;
}

/** The video's size, and the size of the display that it shows. */
export class Geometry {
  readonly #device: AdbDevice;
  readonly #display: number;
  #video?: Size;
  #unrotated?: Size;
  #measuring: Promise<void> = Promise.resolve();

  constructor(device: AdbDevice, display: number) {
    this.#device = device;
    this.#display = display;
  }

  get sizes(): Sizes | undefined {
    const [video, unrotated] = [this.#video, this.#unrotated];
    if (!video || !unrotated) return undefined;
    const { width, height } = unrotated;
    const turned = (video.width - video.height) * (width - height) < 0;
    return { video, display: turned ? { width: height, height: width } : unrotated };
  }

  /** The encoder has started again: the display turned, or it was folded or resized. */
  restart({ width, height }: Size): Promise<void> {
    this.#video = { width, height };
    this.#measuring = this.#measuring.then(() => this.#measure());
    return this.#measuring;
  }

  /** Waits until `sizes` is up to date. */
  async measured(signal?: AbortSignal): Promise<void> {
    for (let awaited; awaited !== this.#measuring;) {
      awaited = this.#measuring;
      await abortable(awaited, signal);
    }
  }

  async #measure(): Promise<void> {
    const argv = ['wm', 'size', ...(this.#display === 0 ? [] : ['-d', String(this.#display)])];
    const { stdout } = await this.#device.shell(argv, { timeoutMs: 5000, maxBytes: 64 * 1024 });
    // An override follows the physical size.
    const [, width, height] = [...stdout.toString().matchAll(/size: (\d+)x(\d+)/g)].at(-1) ?? [];
    if (!Number(width) || !Number(height)) {
      throw streamFailed(`the device gave no size for display ${this.#display}`);
    }
    this.#unrotated = { width: Number(width), height: Number(height) };
  }
}
