import type {
  Display,
  Driver,
  ReadRequest,
  ScreenReading,
  ThumbwrightError,
} from '@thumbwright/core';
import type { Refs } from '../refs/refs.ts';
import { frontArea, pickDisplay, pickState, statesOf, type DisplayState } from './display-state.ts';
import { DumpReader } from './dump-reader.ts';
import { FrameSampler } from './frame-sampler.ts';
import { isLive, LiveReader } from './live-reader.ts';
import { isReadFailure, isTreeFailure } from './read-errors.ts';
import { buildSnapshot, type Readers } from './snapshot-builder.ts';
import {
  samplePixels,
  type Glance,
  type RawSnapshot,
  type ReadOptions,
  type Snapshot,
} from './snapshot.ts';
import { treeOf } from './trees.ts';

const RECENT_MS = 1000;

/**
 * Decides how to read a display: from a fast backend, the cached dump, a new dump, or pixels. The
 * driver's `ScreenReading` becomes a `RawSnapshot` of one display, and then a `Snapshot` with refs.
 */
export class ScreenReader {
  readonly sampler: FrameSampler;
  readonly #driver: Driver;
  readonly #live: LiveReader;
  readonly #dumps: DumpReader;
  readonly #build: (raw: RawSnapshot, options: ReadOptions) => Promise<Snapshot>;
  #recent: { displays: Display[]; at: number } = { displays: [], at: 0 };

  constructor(driver: Driver, refs: Refs, readers: Readers, idleTimeoutMs: number) {
    this.#driver = driver;
    this.sampler = new FrameSampler(driver);
    this.#live = new LiveReader(driver, this.sampler, readers.ocr);
    this.#dumps = new DumpReader(driver, this.sampler, idleTimeoutMs);
    this.#build = (raw, options) =>
      buildSnapshot(raw, options, { refs, sampler: this.sampler, ...readers });
  }

  async states(signal?: AbortSignal): Promise<DisplayState[]> {
    return statesOf(await this.#readOrStates({ detail: 'windows' }, signal));
  }

  async state(id: number, signal?: AbortSignal): Promise<DisplayState> {
    return pickState(await this.states(signal), id);
  }

  async display(id: number, signal?: AbortSignal): Promise<Display> {
    const { displays } = await this.#driver.read({ detail: 'displays' }, signal);
    this.#recent = { displays, at: performance.now() };
    return pickDisplay(displays, id);
  }

  /** Whether another display has the focus. With only one display, no windows are read. */
  async lacksFocus(id: number, signal?: AbortSignal): Promise<boolean> {
    await this.display(id, signal);
    return this.#recent.displays.length > 1 && !(await this.state(id, signal)).window.focused;
  }

  /** The display as it was at the last touch or frame, which takes no call if the device said so. */
  async displayAt(moment: 'touch' | 'frame', id: number, signal?: AbortSignal): Promise<Display> {
    const display = this.#driver.displayAt?.(moment, id);
    if (!display) return this.display(id, signal);
    this.#recent = { displays: [display], at: performance.now() };
    return display;
  }

  /** The display as `display()` read it within the last second, if it did. */
  recentDisplay(id: number): Display | undefined {
    const { displays, at } = this.#recent;
    return performance.now() - at < RECENT_MS ? displays.find((each) => each.id === id) : undefined;
  }

  read(id: number, options: ReadOptions = {}): Promise<Snapshot> {
    return this.#orPixels(id, options, async () => {
      const reading = this.#readTree(options, id);
      const live = this.#driver.dumpsOnly
        ? undefined
        : await this.#live.readWhenReady(reading, id, options);
      return live ?? this.#dumps.read(id, reading.then(statesOf), options);
    });
  }

  /** Reads every display that is on, from one tree. One that cannot be read says why in its notes. */
  async readAll(options: ReadOptions = {}): Promise<Snapshot[]> {
    const states = await this.states(options.signal);
    const shown = states.filter(({ display }) => display.on || display.id === 0);
    const last = shown.at(-1)?.display.id ?? 0;
    if (shown.length <= 1) return [await this.read(last, options)];
    let reading: Promise<(id: number) => Promise<RawSnapshot>> | undefined;
    const begin = async (): Promise<(id: number) => Promise<RawSnapshot>> => {
      const first = await this.#readTree(options);
      return isLive(first)
        ? (id) => this.#live.read(first, id, options)
        : this.#dumps.dump(Promise.resolve(states), { id: last, all: true }, options);
    };
    const snapshots: Snapshot[] = [];
    for (const state of shown) {
      const { id } = state.display;
      const snapshot = this.#orPixels(id, options, async () => (await (reading ??= begin()))(id));
      const unread = (error: unknown): Snapshot => {
        if (!isReadFailure(error)) throw error;
        return emptySnapshot(state, {
          notes: [`not read: ${error.code}: ${error.message}`],
          treeError: error,
        });
      };
      snapshots.push(await snapshot.catch(unread));
    }
    return snapshots;
  }

  /** The display's state, and a snapshot too if that takes no dump. */
  async peek(
    id: number,
    signal?: AbortSignal,
  ): Promise<{ state: DisplayState; snapshot?: Snapshot }> {
    const options = { source: 'tree', reuse: 'any', signal } as const;
    const reading = await this.#readOrStates({ detail: 'tree', reuseFor: id }, signal);
    const state = pickState(statesOf(reading), id);
    const raw = await (isLive(reading)
      ? this.#live.read(reading, id, options)
      : this.#dumps.reuse(id, Promise.resolve(state), options));
    return { state, snapshot: raw && (await this.#build(raw, options)) };
  }

  /** As `peek`, but it gives out no refs and reads no pixels. Undefined if it would take a dump. */
  async glance(id: number, signal?: AbortSignal): Promise<Glance | undefined> {
    const reading = await this.#driver.read({ detail: 'tree', reuseFor: id }, signal);
    const states = statesOf(reading);
    const state = pickState(states, id);
    const options = { source: 'tree', reuse: 'any', signal } as const;
    const tree = isLive(reading)
      ? treeOf({ windows: reading.windows, states }, id)
      : (await this.#dumps.reuse(id, Promise.resolve(state), options))?.tree;
    if (!tree) return undefined;
    const complete = !tree.empty && tree.opaque.length === 0 && !state.window.panes;
    return { ...state, elements: tree.elements, complete };
  }

  /** A snapshot with a frame and no elements, which is all that an image target needs. */
  async captureOnly(id: number, signal?: AbortSignal): Promise<Snapshot> {
    const state = await this.state(id, signal);
    const sample = await this.sampler.sample(state, signal);
    return emptySnapshot(state, {
      sample: Promise.resolve(sample),
      frame: () => Promise.resolve(sample.frame),
    });
  }

  close(): void {
    this.#dumps.close();
  }

  #readTree({ settle, reuse, signal }: ReadOptions, id?: number): Promise<ScreenReading> {
    const reuseFor = reuse === 'any' ? id : undefined;
    return this.#driver.read({ detail: 'tree', afterInput: settle, reuseFor }, signal);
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
    withTree: () => Promise<RawSnapshot>,
  ): Promise<Snapshot> {
    if (options.source === 'pixels') return this.#fromPixels(id, options);
    try {
      return await this.#build(await withTree(), options);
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
    const state = await this.state(id, options.signal);
    const pixels = await samplePixels(this.sampler, state, options);
    return this.#build({ state, treeError, ...pixels }, options);
  }
}

/** A snapshot with no elements, in which all of the window in front counts as unread. */
function emptySnapshot(state: DisplayState, more: Partial<Snapshot>): Snapshot {
  const noPixels = { sample: Promise.resolve(undefined), frame: () => Promise.resolve(undefined) };
  const unread = {
    elements: [],
    notes: [],
    pixelOnlyAreas: [frontArea(state)],
    missingPanes: [],
    ocrRan: false,
  };
  return { ...state, ...unread, ...noPixels, settled: true, ...more };
}
