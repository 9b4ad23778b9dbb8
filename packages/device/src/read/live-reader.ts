import { sleep, type Driver, type ScreenReading, type UiWindow } from '@thumbwright/core';
import type { ElementTree } from '@thumbwright/ui-tree';
import type { Camera } from './camera.ts';
import { sameScene } from './kept-trees.ts';
import { pickScene, scenesOf } from './scenes.ts';
import { needsPixels, seePixels, type ReadOptions, type Sighting } from './sighting.ts';
import { windowKey, type Scene } from './snapshot.ts';
import { hasBareWeb, mayFillIn, treeOf } from './trees.ts';

const FILL_IN_MS = 200;

/** A reading that came with its tree. */
export type LiveReading = ScreenReading & { windows: UiWindow[] };

export const isLive = (reading: ScreenReading): reading is LiveReading =>
  reading.windows !== undefined;

interface Built {
  windows: UiWindow[];
  scene: Scene;
  tree: ElementTree;
}

/** Reads trees from a driver that has a quick way. Every read is fresh. */
export class LiveReader {
  readonly #driver: Driver;
  readonly #camera: Camera;
  readonly #built = new Map<number, Built>();
  /** For each display, the window whose empty tree was already given time to fill in. */
  readonly #waitedFor = new Map<number, string>();

  constructor(driver: Driver, camera: Camera) {
    this.#driver = driver;
    this.#camera = camera;
  }

  async read(first: LiveReading, id: number, options: ReadOptions): Promise<Sighting> {
    const { signal } = options;
    let reading = first;
    let built = this.#build(reading, id);
    const place = windowKey(built.scene);
    if (!mayFillIn(built.tree)) this.#waitedFor.delete(id);
    else if (this.#waitedFor.get(id) !== place) {
      this.#waitedFor.set(id, place);
      if (hasBareWeb(built.tree))
        await this.#driver.read({ detail: 'tree', reconnect: true }, signal);
      await sleep(FILL_IN_MS, signal);
      const again = await this.#driver.read({ detail: 'tree' }, signal);
      if (isLive(again)) reading = again;
      built = this.#build(reading, id);
    }
    const { scene, tree } = built;
    const seen = needsPixels(tree, options) ? await seePixels(this.#camera, scene, options) : {};
    return { scene, tree, live: true, ...seen, settled: reading.settled && seen.settled !== false };
  }

  #build(reading: LiveReading, id: number): Built {
    const { windows } = reading;
    const scenes = scenesOf(reading);
    const scene = pickScene(scenes, id);
    const last = this.#built.get(id);
    const same = last?.windows === windows && sameScene(last.scene, scene);
    const built = { windows, scene, tree: same ? last.tree : treeOf({ windows, scenes }, id) };
    this.#built.set(id, built);
    return built;
  }
}
