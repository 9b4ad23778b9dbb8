import { frameChange } from '@thumbwright/imaging';
import type { Driver } from '@thumbwright/core';
import type { Camera } from './camera.ts';
import { Dumper, type Dump } from './dumper.ts';
import { isKnownCanvas, keepTree, sameScene, showsSame, type KeptTree } from './kept-trees.ts';
import { pickScene, readScenes } from './scenes.ts';
import { needsPixels, seePixels, type ReadOptions, type Sighting } from './sighting.ts';
import { barsOf, type Picture, type Scene } from './snapshot.ts';
import { treeOf } from './trees.ts';

/** Reads trees the slow way, and keeps each for as long as the pixels show that it still holds. */
export class DumpReader {
  readonly #driver: Driver;
  readonly #camera: Camera;
  readonly #dumper: Dumper;
  readonly #kept = new Map<number, KeptTree>();
  readonly #closing = new AbortController();

  constructor(driver: Driver, camera: Camera, idleTimeoutMs: number) {
    this.#driver = driver;
    this.#camera = camera;
    this.#dumper = new Dumper(driver, camera, idleTimeoutMs);
  }

  /** The screen, if it can be had without a dump. */
  async reuse(scene: Scene, options: ReadOptions): Promise<Sighting | undefined> {
    const { reuse = 'any', signal } = options;
    const { id } = scene.display;
    const kept = this.#kept.get(id);
    if (!kept || reuse === 'none') return undefined;
    if (isKnownCanvas(kept, scene) && options.source !== 'tree') {
      const seen = await seePixels(this.#camera, scene, options);
      // A dialog that the action opened takes a moment to get the focus.
      const now = options.settle ? pickScene(await readScenes(this.#driver, signal), id) : scene;
      return sameScene(scene, now)
        ? { scene, tree: treeOf(kept.dump, id), reused: true, ...seen }
        : undefined;
    }
    if (reuse === 'canvas' || kept.inputs !== this.#camera.inputs) return undefined;
    const then = sameScene(kept.scene, scene) ? await kept.frame : undefined;
    const frame = then && (await this.#camera.tryCapture(scene, signal));
    if (!then || !frame || !showsSame(kept, then, frame)) return undefined;
    const picture = Promise.resolve({ frame, moving: [], motion: 0 });
    return { scene, tree: treeOf(kept.dump, id), reused: true, picture };
  }

  /** Dumps for display `first`. The result reads any display from that one dump. */
  dump(scenes: Scene[], first: number, options: ReadOptions): (id: number) => Promise<Sighting> {
    const { inputs } = this.#camera;
    const dumping = this.#dumper.dump(scenes, first, this.#closing.signal, options.signal);
    return async (id) => {
      const dump = await dumping;
      const scene = pickScene(dump.scenes, id);
      const tree = treeOf(dump, id);
      const painted = needsPixels(tree, options);
      const earlyFrame = id === first && !painted ? dump.earlyFrame : Promise.resolve(undefined);
      const seen = painted
        ? await seePixels(this.#camera, scene, options)
        : { picture: this.#pictureAfter(earlyFrame, scene) };
      this.#kept.set(id, keepTree({ scene, dump, inputs }, tree, seen.picture, earlyFrame));
      return { scene, tree, ...seen };
    };
  }

  close(): void {
    this.#closing.abort();
  }

  /** Taken while the reply is on its way. With the early frame, it shows whether the screen held still. */
  async #pictureAfter(earlyFrame: Dump['earlyFrame'], scene: Scene): Promise<Picture | undefined> {
    const late = this.#camera.tryCapture(scene, this.#closing.signal).catch(() => undefined);
    const [early, frame] = await Promise.all([earlyFrame, late]);
    if (!frame) return undefined;
    const change = frameChange(early ?? frame, frame, { ignore: barsOf(scene) });
    return { frame, moving: change.regions, motion: change.share };
  }
}
