import type { Driver, Frame } from '@thumbwright/core';
import { frameChange, isBlack } from '@thumbwright/imaging';
import type { ElementTree } from '@thumbwright/ui-tree';
import { barsOf, pickState, sameState, statesOf, type DisplayState } from './display-state.ts';
import { Dumper, type DumpRequest } from './dumper.ts';
import type { FrameSampler } from './frame-sampler.ts';
import { withoutCaret, type FrameSample } from './motion.ts';
import { needsPixels, samplePixels, type RawSnapshot, type ReadOptions } from './snapshot.ts';
import { hasOnlySurfaces, treeOf } from './trees.ts';

/** A canvas's tree expires, since its app may still be starting or a native view may appear. */
const CANVAS_MS = 30_000;

interface CachedTree {
  state: DisplayState;
  tree: ElementTree;
  /** The frame that the tree describes. Absent unless frames on both sides of the read agree. */
  frame: Promise<Frame | undefined>;
  /** When the tree was read, by `performance.now()`, and `FrameSampler.inputs` at that time. */
  at: number;
  inputs: number;
}

/** Reads trees by dump, and caches each for as long as the pixels show that it still holds. */
export class DumpReader {
  readonly #driver: Driver;
  readonly #sampler: FrameSampler;
  readonly #dumper: Dumper;
  readonly #cache = new Map<number, CachedTree>();
  readonly #closing = new AbortController();

  constructor(driver: Driver, sampler: FrameSampler, idleTimeoutMs: number) {
    this.#driver = driver;
    this.#sampler = sampler;
    this.#dumper = new Dumper(driver, sampler, idleTimeoutMs, this.#closing.signal);
  }

  /** A raw snapshot from the cached tree, or undefined if a new dump is needed. */
  async reuse(state: DisplayState, options: ReadOptions): Promise<RawSnapshot | undefined> {
    const { reuse = 'canvas', source, signal } = options;
    const { id } = state.display;
    const cached = this.#cache.get(id);
    if (!cached || reuse === 'none') return undefined;
    const earlier = { state, tree: cached.tree, reused: true };
    if (isKnownCanvas(cached, state)) {
      if (source === 'tree') return reuse === 'any' ? earlier : undefined;
      const pixels = await samplePixels(this.#sampler, state, options);
      // A dialog that the action opened takes a moment to get the focus.
      const request = { detail: 'windows', direct: true } as const;
      const reading = options.settle ? await this.#driver.read(request, signal) : undefined;
      const now = reading ? pickState(statesOf(reading), id) : state;
      return sameState(state, now) ? { ...earlier, ...pixels } : undefined;
    }
    if (reuse === 'canvas' || cached.inputs !== this.#sampler.inputs) return undefined;
    const then = sameState(cached.state, state) ? await cached.frame : undefined;
    const frame = then && (await this.#sampler.tryCapture(state, signal));
    if (!then || !frame || !showsSame(cached, then, frame)) return undefined;
    return { ...earlier, sample: Promise.resolve({ frame, moving: [], motion: 0 }) };
  }

  /** Dumps for display `first`, and returns a function that reads any display from that dump. */
  dump(
    states: DisplayState[],
    { id: first, all }: DumpRequest,
    options: ReadOptions,
  ): (id: number) => Promise<RawSnapshot> {
    const { inputs } = this.#sampler;
    const dumping = this.#dumper.dump(states, { id: first, all, signal: options.signal });
    return async (id) => {
      const dump = await dumping;
      const state = pickState(dump.states, id);
      const tree = treeOf(dump, id);
      const pixelOnly = needsPixels(tree, options);
      const early = id === first ? dump.earlyFrame : Promise.resolve(undefined);
      const late = (): Promise<Frame | undefined> =>
        id === first
          ? dump.lateFrame()
          : this.#sampler.tryCapture(state, this.#closing.signal).catch(() => undefined);
      const pixels: Pick<RawSnapshot, 'sample' | 'settled' | 'captureError'> = pixelOnly
        ? await samplePixels(this.#sampler, state, options)
        : { sample: sampleAroundDump(early, late(), state) };
      const frames = Promise.all([early, pixels.sample]);
      const changed = frames.then(([before, after]) => {
        if (!pixelOnly) return after?.moving ?? [];
        if (!before || !after || tree.empty) return [];
        const ignore = [...barsOf(state), ...tree.opaque];
        return frameChange(before, after.frame, { ignore }).regions;
      });
      const frame = frames.then(([before, after]) => {
        if (pixelOnly || !before || !after || hasOnlySurfaces(tree) || isBlack(after.frame))
          return undefined;
        return withoutCaret(after.moving, tree.elements).length === 0 ? after.frame : undefined;
      });
      this.#cache.set(id, { state, tree, frame, inputs, at: performance.now() });
      const settled = dump.settled && pixels.settled !== false;
      // A dump waits for a second without events before it reads.
      return { state, tree, changed, ...pixels, settled, reactionAwaited: true };
    };
  }

  close(): void {
    this.#closing.abort();
  }
}

/** Frames from both sides of a dump show whether the screen held still. */
async function sampleAroundDump(
  earlyFrame: Promise<Frame | undefined>,
  lateFrame: Promise<Frame | undefined>,
  state: DisplayState,
): Promise<FrameSample | undefined> {
  const [early, frame] = await Promise.all([earlyFrame, lateFrame]);
  if (!frame) return undefined;
  const change = frameChange(early ?? frame, frame, { ignore: barsOf(state) });
  return { frame, moving: change.regions, motion: change.share };
}

/** Whether the cached screen is one canvas, whose tree stays the same whatever it paints. */
function isKnownCanvas({ tree, at, state: then }: CachedTree, state: DisplayState): boolean {
  const isCanvas = hasOnlySurfaces(tree) && tree.elements.some(({ role }) => role === 'canvas');
  return isCanvas && performance.now() - at < CANVAS_MS && sameState(then, state);
}

function showsSame(cached: CachedTree, then: Frame, now: Frame): boolean {
  const { regions } = frameChange(then, now, { ignore: barsOf(cached.state) });
  return withoutCaret(regions, cached.tree.elements).length === 0;
}
