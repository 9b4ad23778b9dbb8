import type {
  Display,
  Driver,
  ReadRequest,
  ScreenReading,
  ThumbwrightError,
} from '@thumbwright/core';
import type { Refs } from '../refs/refs.ts';
import { Camera } from './camera.ts';
import { Composer } from './composer.ts';
import { frontArea, type TextReader } from './drawn-text.ts';
import { DumpReader } from './dump-reader.ts';
import { isLive, LiveReader } from './live-reader.ts';
import { pickDisplay, pickScene, scenesOf } from './scenes.ts';
import {
  isReadFailure,
  isTreeFailure,
  seePixels,
  type ReadOptions,
  type Sighting,
} from './sighting.ts';
import type { Scene, Snapshot } from './snapshot.ts';

const RECENT_MS = 1000;

export interface ScreensOptions {
  refs: Refs;
  ocr?: TextReader;
  idleTimeoutMs: number;
}

/** Decides how to read a display: a quick look, the last dump, a new dump, or pixels. */
export class Screens {
  readonly camera: Camera;
  readonly #driver: Driver;
  readonly #live: LiveReader;
  readonly #dumps: DumpReader;
  readonly #composer: Composer;
  #recent: { displays: Display[]; at: number } = { displays: [], at: 0 };

  constructor(driver: Driver, { refs, ocr, idleTimeoutMs }: ScreensOptions) {
    this.#driver = driver;
    this.camera = new Camera(driver);
    this.#live = new LiveReader(driver, this.camera);
    this.#dumps = new DumpReader(driver, this.camera, idleTimeoutMs);
    this.#composer = new Composer(refs, this.camera, ocr);
  }

  async scenes(signal?: AbortSignal): Promise<Scene[]> {
    return scenesOf(await this.#readOrStates({ detail: 'windows' }, signal));
  }

  async scene(id: number, signal?: AbortSignal): Promise<Scene> {
    return pickScene(await this.scenes(signal), id);
  }

  async display(id: number, signal?: AbortSignal): Promise<Display> {
    const { displays } = await this.#driver.read({ detail: 'displays' }, signal);
    this.#recent = { displays, at: performance.now() };
    return pickDisplay(displays, id);
  }

  /** As it was a moment ago, if it was read then. */
  recentDisplay(id: number): Display | undefined {
    const { displays, at } = this.#recent;
    return performance.now() - at < RECENT_MS ? displays.find((each) => each.id === id) : undefined;
  }

  read(id: number, options: ReadOptions = {}): Promise<Snapshot> {
    return this.#orPixels(id, options, async () => {
      const reading = await this.#readTree(options);
      if (isLive(reading)) return this.#live.read(reading, id, options);
      const scenes = scenesOf(reading);
      const reused = await this.#dumps.reuse(pickScene(scenes, id), options);
      return reused ?? this.#dumps.dump(scenes, id, options)(id);
    });
  }

  /** Every display that is on, from one look or dump. One that cannot be read says why in its notes. */
  async readAll(options: ReadOptions = {}): Promise<Snapshot[]> {
    const scenes = await this.scenes(options.signal);
    const shown = scenes.filter(({ display }) => display.on || display.id === 0);
    const last = shown.at(-1)?.display.id ?? 0;
    if (shown.length <= 1) return [await this.read(last, options)];
    let reading: Promise<(id: number) => Promise<Sighting>> | undefined;
    const begin = async (): Promise<(id: number) => Promise<Sighting>> => {
      const first = await this.#readTree(options);
      return isLive(first)
        ? (id) => this.#live.read(first, id, options)
        : this.#dumps.dump(scenes, last, options);
    };
    const snapshots: Snapshot[] = [];
    for (const scene of shown) {
      const { id } = scene.display;
      const snapshot = this.#orPixels(id, options, async () => (await (reading ??= begin()))(id));
      const unread = (error: unknown): Snapshot => {
        if (!isReadFailure(error)) throw error;
        return bare(scene, {
          notes: [`not read: ${error.code}: ${error.message}`],
          treeError: error,
        });
      };
      snapshots.push(await snapshot.catch(unread));
    }
    return snapshots;
  }

  /** The scene, and its tree too if that takes no dump. */
  async peek(id: number, signal?: AbortSignal): Promise<{ scene: Scene; snapshot?: Snapshot }> {
    const options = { source: 'tree', reuse: 'any', signal } as const;
    const reading = await this.#readOrStates({ detail: 'tree' }, signal);
    const scene = pickScene(scenesOf(reading), id);
    const sighting = await (isLive(reading)
      ? this.#live.read(reading, id, options)
      : this.#dumps.reuse(scene, options));
    return { scene, snapshot: sighting && (await this.#composer.compose(sighting, options)) };
  }

  /** A frame with no elements, which is all that a template needs. */
  async glance(id: number, signal?: AbortSignal): Promise<Snapshot> {
    const scene = await this.scene(id, signal);
    const picture = await this.camera.look(scene, signal);
    return bare(scene, {
      picture: Promise.resolve(picture),
      frame: () => Promise.resolve(picture.frame),
    });
  }

  close(): void {
    this.#dumps.close();
  }

  #readTree({ settle, signal }: ReadOptions): Promise<ScreenReading> {
    return this.#driver.read({ detail: 'tree', afterInput: settle }, signal);
  }

  /** Window states can still be read when the tree cannot. */
  #readOrStates(request: ReadRequest, signal?: AbortSignal): Promise<ScreenReading> {
    return this.#driver.read(request, signal).catch((error: unknown) => {
      if (!isTreeFailure(error)) throw error;
      return this.#driver.read({ detail: 'windows', direct: true }, signal);
    });
  }

  async #orPixels(
    id: number,
    options: ReadOptions,
    withTree: () => Promise<Sighting>,
  ): Promise<Snapshot> {
    if (options.source === 'pixels') return this.#fromPixels(id, options);
    try {
      return await this.#composer.compose(await withTree(), options);
    } catch (error) {
      if (!isTreeFailure(error) || options.source === 'tree') throw error;
      // A screen that has just been found never to settle is not waited for again.
      const settle = options.settle && error.code !== 'SCREEN_NOT_IDLE';
      return this.#fromPixels(id, { ...options, settle }, error).catch((also: unknown) => {
        throw isReadFailure(also) ? error : also;
      });
    }
  }

  async #fromPixels(
    id: number,
    options: ReadOptions,
    treeError?: ThumbwrightError,
  ): Promise<Snapshot> {
    const scene = await this.scene(id, options.signal);
    const seen = await seePixels(this.camera, scene, options);
    return this.#composer.compose({ scene, treeError, ...seen }, options);
  }
}

/** A snapshot with no elements. */
function bare(scene: Scene, more: Partial<Snapshot>): Snapshot {
  const unseen = { picture: Promise.resolve(undefined), frame: () => Promise.resolve(undefined) };
  const unread = {
    elements: [],
    notes: [],
    drawn: [frontArea(scene)],
    unlisted: [],
    textRead: false,
  };
  return { ...scene, ...unread, ...unseen, settled: true, ...more };
}
