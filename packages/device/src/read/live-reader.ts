import { sleep, type Driver, type ScreenReading, type UiWindow } from '@thumbwright/core';
import type { ElementTree } from '@thumbwright/ui-tree';
import { pickState, sameState, statesOf, windowKey, type DisplayState } from './display-state.ts';
import type { FrameSampler } from './frame-sampler.ts';
import { needsPixels, samplePixels, type RawSnapshot, type ReadOptions } from './snapshot.ts';
import { hasEmptyWebView, mayFillIn, treeOf } from './trees.ts';

const FILL_IN_MS = 200;

/** A reading that came with its tree. */
type LiveReading = ScreenReading & { windows: UiWindow[] };

export const isLive = (reading: ScreenReading): reading is LiveReading =>
  reading.windows !== undefined;

interface BuiltTree {
  windows: UiWindow[];
  state: DisplayState;
  tree: ElementTree;
}

/** Reads trees from a fast backend, such as the on-device agent. Every read is fresh. */
export class LiveReader {
  readonly #driver: Driver;
  readonly #sampler: FrameSampler;
  readonly #built = new Map<number, BuiltTree>();
  /** For each display, the window whose empty tree was already given time to fill in. */
  readonly #waitedFor = new Map<number, string>();

  constructor(driver: Driver, sampler: FrameSampler) {
    this.#driver = driver;
    this.#sampler = sampler;
  }

  async read(first: LiveReading, id: number, options: ReadOptions): Promise<RawSnapshot> {
    const { signal } = options;
    let reading = first;
    let built = this.#build(reading, id);
    const key = windowKey(built.state);
    if (!mayFillIn(built.tree)) this.#waitedFor.delete(id);
    else if (this.#waitedFor.get(id) !== key) {
      this.#waitedFor.set(id, key);
      if (hasEmptyWebView(built.tree))
        await this.#driver.read({ detail: 'tree', reconnect: true }, signal);
      await sleep(FILL_IN_MS, signal);
      const again = await this.#driver.read({ detail: 'tree' }, signal);
      if (isLive(again)) reading = again;
      built = this.#build(reading, id);
    }
    const { state, tree } = built;
    const pixels = needsPixels(tree, options)
      ? await samplePixels(this.#sampler, state, options)
      : {};
    const settled = reading.settled && pixels.settled !== false;
    const { reactionAwaited } = first;
    const picture = first.picture?.display === id ? first.picture.result : undefined;
    return { state, tree, live: true, ...pixels, settled, reactionAwaited, picture };
  }

  #build(reading: LiveReading, id: number): BuiltTree {
    const { windows } = reading;
    const states = statesOf(reading);
    const state = pickState(states, id);
    const last = this.#built.get(id);
    const same = last?.windows === windows && sameState(last.state, state);
    const built = { windows, state, tree: same ? last.tree : treeOf({ windows, states }, id) };
    this.#built.set(id, built);
    return built;
  }
}
