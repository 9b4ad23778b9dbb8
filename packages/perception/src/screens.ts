import { hasCode, ThumbwrightError, type Display, type Driver } from '@thumbwright/core';
import { frameChange } from '@thumbwright/imaging';
import { Camera } from './camera.ts';
import { Composer, type Sighting } from './composer.ts';
import { frontArea, type TextReader } from './drawn-text.ts';
import { Dumper, treeOf, type Dump } from './dumper.ts';
import { isKnownCanvas, keepTree, sameScene, showsSame, type KeptTree } from './kept-trees.ts';
import type { Refs } from './refs.ts';
import { pickDisplay, pickScene, readScenes } from './scenes.ts';
import { barsOf, type Picture, type Scene, type Snapshot } from './snapshot.ts';

export type Source = 'auto' | 'tree' | 'pixels';

export interface ReadOptions {
  source?: Source;
  /** Which earlier trees may serve: any that still matches the pixels (default), a canvas's, or none. */
  reuse?: 'any' | 'canvas' | 'none';
  /** An action was just sent, so wait for the pixels to calm down. */
  settle?: boolean;
  signal?: AbortSignal;
}

export interface ScreensOptions {
  refs: Refs;
  ocr?: TextReader;
  idleTimeoutMs: number;
}

/** Decides how to read a display: the last tree, a new dump, or pixels. */
export class Screens {
  readonly camera: Camera;
  readonly #driver: Driver;
  readonly #dumper: Dumper;
  readonly #composer: Composer;
  readonly #kept = new Map<number, KeptTree>();
  readonly #closing = new AbortController();

  constructor(driver: Driver, { refs, ocr, idleTimeoutMs }: ScreensOptions) {
    this.#driver = driver;
    this.camera = new Camera(driver);
    this.#dumper = new Dumper(driver, this.camera, idleTimeoutMs);
    this.#composer = new Composer(refs, ocr);
  }

  scenes(signal?: AbortSignal): Promise<Scene[]> {
    return readScenes(this.#driver, signal);
  }

  async scene(id: number, signal?: AbortSignal): Promise<Scene> {
    return pickScene(await this.scenes(signal), id);
  }

  async display(id: number, signal?: AbortSignal): Promise<Display> {
    return pickDisplay(await this.#driver.displays(signal), id);
  }

  async read(id: number, options: ReadOptions = {}): Promise<Snapshot> {
    const scenes = await this.scenes(options.signal);
    const scene = pickScene(scenes, id);
    if (options.source === 'pixels') return this.#fromPixels(scene, options);
    const reused = await this.reuse(scene, options);
    if (reused) return { ...reused, reused: true };
    const inputs = this.camera.inputs;
    return this.#orPixels(id, options, async () => {
      const dump = await this.#dumper.dump(scenes, id, this.#closing.signal, options.signal);
      return this.#fromDump(dump, id, inputs, options);
    });
  }

  /** Every display that is on, from one dump. One that cannot be read says why in its notes. */
  async readAll(options: ReadOptions = {}): Promise<Snapshot[]> {
    const scenes = await this.scenes(options.signal);
    const ids = scenes.map(({ display }) => display).filter(({ id, on }) => on || id === 0);
    const last = ids.at(-1)?.id ?? 0;
    if (ids.length <= 1) return [await this.read(last, options)];
    const inputs = this.camera.inputs;
    let dumping: Promise<Dump> | undefined;
    const snapshots: Snapshot[] = [];
    for (const { id } of ids) {
      const scene = pickScene(scenes, id);
      const read = async (): Promise<Snapshot> => {
        if (options.source === 'pixels') return this.#fromPixels(scene, options);
        dumping ??= this.#dumper.dump(scenes, last, this.#closing.signal, options.signal);
        const dump = await dumping;
        const earlyFrame = id === last ? dump.earlyFrame : Promise.resolve(undefined);
        return this.#fromDump({ ...dump, earlyFrame }, id, inputs, options);
      };
      const unread = (error: unknown): Snapshot => {
        if (!isReadFailure(error)) throw error;
        return this.#composer.unread(scene, error);
      };
      snapshots.push(await this.#orPixels(id, options, read).catch(unread));
    }
    return snapshots;
  }

  /** The screen, if it can be had without a dump. */
  async reuse(scene: Scene, options: ReadOptions): Promise<Snapshot | undefined> {
    const { reuse = 'any', signal } = options;
    const { id } = scene.display;
    const kept = this.#kept.get(id);
    if (!kept || reuse === 'none') return undefined;
    if (isKnownCanvas(kept, scene) && options.source !== 'tree') {
      const seen = await this.#see(scene, options);
      // A dialog that the action opened takes a moment to get the focus.
      if (options.settle && !sameScene(scene, await this.scene(id, signal))) return undefined;
      return this.#composer.compose({ scene, tree: treeOf(kept.dump, id), ...seen }, options);
    }
    if (reuse === 'canvas' || kept.inputs !== this.camera.inputs) return undefined;
    const then = sameScene(kept.scene, scene) ? await kept.frame : undefined;
    const frame = then && (await this.camera.tryCapture(scene, signal));
    if (!then || !frame || !showsSame(kept, then, frame)) return undefined;
    const picture = Promise.resolve({ frame, moving: [], motion: 0 });
    return this.#composer.compose({ scene, tree: treeOf(kept.dump, id), picture }, options);
  }

  /** A frame with no elements, which is all that a template needs. */
  async glance(id: number, signal?: AbortSignal): Promise<Snapshot> {
    const scene = await this.scene(id, signal);
    const picture = Promise.resolve(await this.camera.look(scene, signal));
    const drawn = [frontArea(scene)];
    return { ...scene, elements: [], notes: [], drawn, textRead: false, settled: true, picture };
  }

  close(): void {
    this.#closing.abort();
  }

  async #fromDump(dump: Dump, id: number, inputs: number, options: ReadOptions): Promise<Snapshot> {
    const scene = pickScene(dump.scenes, id);
    const tree = treeOf(dump, id);
    // A dump waits for views to go idle. It does not wait for what is painted.
    const painted = options.source !== 'tree' && (tree.empty || tree.opaque.length > 0);
    const seen = painted ? await this.#see(scene, options) : {};
    const picture = seen.picture ?? this.#pictureAfter(dump, scene);
    this.#kept.set(
      id,
      keepTree(
        { scene, dump, inputs },
        tree,
        picture,
        painted ? Promise.resolve(undefined) : dump.earlyFrame,
      ),
    );
    return this.#composer.compose({ scene, tree, ...seen, picture }, options);
  }

  /** Taken while the reply is on its way. With the early frame, it shows whether the screen held still. */
  async #pictureAfter({ earlyFrame }: Dump, scene: Scene): Promise<Picture | undefined> {
    const late = this.camera.tryCapture(scene, this.#closing.signal).catch(() => undefined);
    const [early, frame] = await Promise.all([earlyFrame, late]);
    if (!frame) return undefined;
    const change = frameChange(early ?? frame, frame, { ignore: barsOf(scene) });
    return { frame, moving: change.regions, motion: change.share };
  }

  async #see(scene: Scene, { settle, signal }: ReadOptions): Promise<Partial<Sighting>> {
    try {
      const seen = await (settle
        ? this.camera.settle(scene, signal)
        : this.camera.look(scene, signal));
      return {
        picture: Promise.resolve(seen),
        settled: !('settled' in seen) || seen.settled === true,
      };
    } catch (error) {
      if (!isReadFailure(error)) throw error;
      return { picture: Promise.resolve(undefined), captureError: error };
    }
  }

  async #fromPixels(
    scene: Scene,
    options: ReadOptions,
    treeError?: ThumbwrightError,
  ): Promise<Snapshot> {
    return this.#composer.compose(
      { scene, treeError, ...(await this.#see(scene, options)) },
      options,
    );
  }

  async #orPixels(
    id: number,
    options: ReadOptions,
    read: () => Promise<Snapshot>,
  ): Promise<Snapshot> {
    try {
      return await read();
    } catch (error) {
      const treeFailed = hasCode(error, 'SCREEN_NOT_IDLE', 'DUMP_FAILED', 'AUTOMATION_BUSY');
      if (!treeFailed || options.source === 'tree') throw error;
      const scene = await this.scene(id, options.signal);
      return this.#fromPixels(scene, { ...options, settle: false }, error).catch(
        (also: unknown) => {
          throw isReadFailure(also) ? error : also;
        },
      );
    }
  }
}

/** The device is there, but this look at its screen came to nothing. */
export function isReadFailure(error: unknown): error is ThumbwrightError {
  return hasCode(
    error,
    'SCREEN_NOT_IDLE',
    'DUMP_FAILED',
    'AUTOMATION_BUSY',
    'SECURE_SCREEN',
    'CAPTURE_FAILED',
    'OCR_FAILED',
  );
}
