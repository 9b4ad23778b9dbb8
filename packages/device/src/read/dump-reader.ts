import type { Driver, Frame } from '@thumbwright/core';
import { frameChange, isBlack } from '@thumbwright/imaging';
import type { Camera } from './camera.ts';
import { Dumper } from './dumper.ts';
import { isKnownCanvas, sameScene, showsSame, type KeptTree } from './kept-trees.ts';
import { withoutCaret } from './motion.ts';
import { pickScene, readScenes } from './scenes.ts';
import { needsPixels, seePixels, type ReadOptions, type Sighting } from './sighting.ts';
import { barsOf, type Picture, type Scene } from './snapshot.ts';
import { isBlank, treeOf } from './trees.ts';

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
    const { reuse = 'canvas', source, signal } = options;
    const { id } = scene.display;
    const kept = this.#kept.get(id);
    if (!kept || reuse === 'none') return undefined;
    const earlier = { scene, tree: kept.tree, reused: true };
    if (isKnownCanvas(kept, scene)) {
      if (source === 'tree') return reuse === 'any' ? earlier : undefined;
      const seen = await seePixels(this.#camera, scene, options);
      // A dialog that the action opened takes a moment to get the focus.
      const now = options.settle ? pickScene(await readScenes(this.#driver, signal), id) : scene;
      return sameScene(scene, now) ? { ...earlier, ...seen } : undefined;
    }
    if (reuse === 'canvas' || kept.inputs !== this.#camera.inputs) return undefined;
    const then = sameScene(kept.scene, scene) ? await kept.frame : undefined;
    const frame = then && (await this.#camera.tryCapture(scene, signal));
    if (!then || !frame || !showsSame(kept, then, frame)) return undefined;
    return { ...earlier, picture: Promise.resolve({ frame, moving: [], motion: 0 }) };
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
      const early = id === first ? dump.earlyFrame : Promise.resolve(undefined);
      const seen = painted
        ? await seePixels(this.#camera, scene, options)
        : { picture: this.#pictureAfter(early, scene) };
      const frames = Promise.all([early, seen.picture]);
      const changed = frames.then(([before, after]) => {
        if (!painted) return after?.moving ?? [];
        if (!before || !after || tree.empty) return [];
        const ignore = [...barsOf(scene), ...tree.opaque];
        return frameChange(before, after.frame, { ignore }).regions;
      });
      const frame = frames.then(([before, after]) => {
        if (painted || !before || !after || isBlank(tree) || isBlack(after.frame)) return undefined;
        return withoutCaret(after.moving, tree.elements).length === 0 ? after.frame : undefined;
      });
      this.#kept.set(id, { scene, tree, frame, inputs, at: performance.now() });
      return { scene, tree, changed, ...seen };
    };
  }

  close(): void {
    this.#closing.abort();
  }

  /** Taken while the reply is on its way. With the early frame, it shows whether the screen held still. */
  async #pictureAfter(
    earlyFrame: Promise<Frame | undefined>,
    scene: Scene,
  ): Promise<Picture | undefined> {
    const late = this.#camera.tryCapture(scene, this.#closing.signal).catch(() => undefined);
    const [early, frame] = await Promise.all([earlyFrame, late]);
    if (!frame) return undefined;
    const change = frameChange(early ?? frame, frame, { ignore: barsOf(scene) });
    return { frame, moving: change.regions, motion: change.share };
  }
}
