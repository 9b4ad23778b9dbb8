import {
  sleep,
  withScope,
  type Driver,
  type Frame,
  type ScreenReading,
  type UiWindow,
} from '@thumbwright/core';
import type { ElementTree } from '@thumbwright/ui-tree';
import { pickState, sameState, statesOf, windowKey, type DisplayState } from './display-state.ts';
import type { FrameSampler } from './frame-sampler.ts';
import type { TextReader } from './ocr-text.ts';
import {
  needsPixels,
  samplePixels,
  type Pixels,
  type RawSnapshot,
  type ReadOptions,
} from './snapshot.ts';
import { hasEmptyWebView, mayFillIn, treeOf } from './trees.ts';

const FILL_IN_MS = 200;
/** Pixels that were ready this long before their tree are taken again. */
const OLD_PIXELS_MS = 250;

/** A reading that came with its tree. */
type LiveReading = ScreenReading & { windows: UiWindow[] };

export const isLive = (reading: ScreenReading): reading is LiveReading =>
  reading.windows !== undefined;

interface BuiltTree {
  windows: UiWindow[];
  state: DisplayState;
  tree: ElementTree;
}

/** Pixels that are sampled beside the read of a tree, on the guess that it is the last one again. */
interface EarlyPixels {
  built: BuiltTree;
  ready: Promise<{ pixels: Pixels; at: number }>;
  stop(): void;
}

/** Reads trees from a fast backend, such as the on-device agent. */
export class LiveReader {
  readonly #driver: Driver;
  readonly #sampler: FrameSampler;
  readonly #ocr: TextReader | undefined;
  readonly #built = new Map<number, BuiltTree>();
  /** For each display, the window whose empty tree was already given time to fill in. */
  readonly #waitedFor = new Map<number, string>();

  constructor(driver: Driver, sampler: FrameSampler, ocr: TextReader | undefined) {
    this.#driver = driver;
    this.#sampler = sampler;
    this.#ocr = ocr;
  }

  /** Undefined if the reading has no tree. A canvas is sampled while its tree is read. */
  readWhenReady(
    reading: Promise<ScreenReading>,
    id: number,
    options: ReadOptions,
  ): Promise<RawSnapshot | undefined> {
    reading.catch(() => undefined);
    return withScope([options.signal], async (signal, stop) => {
      const built = this.#built.get(id);
      const isCanvas = built !== undefined && needsPixels(built.tree, options);
      const early =
        isCanvas && this.#driver.frameAtRest
          ? { built, ready: this.#sampleEarly(built, options, signal), stop }
          : undefined;
      early?.ready.catch(() => undefined);
      const first = await reading;
      if (isLive(first)) return this.read(first, id, options, early);
      this.#built.delete(id);
      return undefined;
    });
  }

  async read(
    first: LiveReading,
    id: number,
    options: ReadOptions,
    early?: EarlyPixels,
  ): Promise<RawSnapshot> {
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
    const pixels = await this.#pixelsFor(built, options, early);
    const settled = reading.settled && pixels.settled !== false;
    // Pixels that were sampled beside the tree's wait may be from before its end.
    const reactionAwaited = first.reactionAwaited && pixels.reactionAwaited !== false;
    const { reused } = reading;
    const picture = first.picture?.display === id ? first.picture.result : undefined;
    return { state, tree, live: true, reused, ...pixels, settled, reactionAwaited, picture };
  }

  async #pixelsFor(built: BuiltTree, options: ReadOptions, early?: EarlyPixels): Promise<Pixels> {
    if (early?.built.tree === built.tree) {
      const { pixels, at } = await early.ready;
      if (performance.now() - at < OLD_PIXELS_MS) return pixels;
    } else early?.stop();
    if (!needsPixels(built.tree, options)) return {};
    return samplePixels(this.#sampler, built.state, options, this.#readAhead(built, options));
  }

  async #sampleEarly(
    built: BuiltTree,
    options: ReadOptions,
    signal: AbortSignal,
  ): EarlyPixels['ready'] {
    const onLikely = this.#readAhead(built, options);
    const pixels = await samplePixels(this.#sampler, built.state, { ...options, signal }, onLikely);
    return { pixels, at: performance.now() };
  }

  /** OCR keeps what it has read, so the last frame then costs only the rows that differ. */
  #readAhead({ tree }: BuiltTree, { signal }: ReadOptions): (frame: Frame) => void {
    return (frame) => {
      // The read of the last frame meets the same failure, and reports it.
      for (const region of tree.opaque)
        this.#ocr?.read(frame, { region, constant: true, signal }).catch(() => undefined);
    };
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
