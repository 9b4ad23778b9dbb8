import {
  sameRect,
  sleep,
  ThumbwrightError,
  withScope,
  type Driver,
  type Element,
  type RowDigest,
  type UiWindow,
} from '@thumbwright/core';
import { frameChange } from '@thumbwright/imaging';
import type { ElementTree } from '@thumbwright/ui-tree';
import { barsOf, pickState, sameState, statesOf, type DisplayState } from './display-state.ts';
import type { FrameSampler } from './frame-sampler.ts';
import { MAX_CARET_WIDTH } from './motion.ts';
import { focusedFields, type RowSampler } from './row-sampler.ts';
import { treeOf } from './trees.ts';

/**
 * `uiautomator dump` waits up to 10 s for this much time without accessibility events, and then
 * reads the active window alone. See DumpCommand.run:
 * https://cs.android.com/android/platform/superproject/main/+/main:frameworks/base/cmds/uiautomator/cmds/uiautomator/src/com/android/commands/uiautomator/DumpCommand.java
 */
const QUIET_MS = 1000;
/**
 * A capture that is asked for this long into such a dump is older than the tree, as a JVM takes
 * longer to start than `screencap` does. The animation of a new activity is over by then.
 */
export const EARLY_MS = 900;
const WATCH_GAP_MS = 300;

export interface Dump {
  windows: UiWindow[];
  /** These are read after the dump, since the keyboard or a rotation may have come meanwhile. */
  states: DisplayState[];
  /** The elements of the first display asked for. */
  tree: ElementTree;
  /** That display's pixels before the tree was read. */
  earlyDigest: Promise<RowDigest | undefined>;
  /** Its pixels after the tree was read. They are taken once, when first asked for. */
  lateDigest: () => Promise<RowDigest | undefined>;
  /** False when the display was still in a transition at the last try. */
  settled: boolean;
}

interface RunRequest {
  id: number;
  everyWindow: boolean;
  /** The fields whose pixels come with a digest that is taken before the tree is known. */
  fields: readonly Element[];
  /** A verdict may wait for the late digest, so it begins while the tree is being fetched. */
  afterInput: boolean;
  signal?: AbortSignal;
}

interface Parts {
  driver: Driver;
  frames: FrameSampler;
  rows: RowSampler;
  idleTimeoutMs: number;
  /** Stops the digests that may still be on their way after `run` returns. */
  background: AbortSignal;
}

/** Runs one dump, with a digest of the pixels on each side of it. It gives up on a moving screen. */
export class DumpRunner {
  /** How long the last dump took, and the states that came with it. */
  lastMs = 0;
  lastStates: DisplayState[] = [];
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Whether dumps here wait for idle, as Android's do. Then there is time for other work beside one. */
  get isSlow(): boolean {
    return this.lastMs > QUIET_MS;
  }

  /** `state` may come while a slow dump is already running. */
  async run(state: Promise<DisplayState>, request: RunRequest): Promise<Dump> {
    const { id, everyWindow, fields, afterInput, signal } = request;
    let shown: DisplayState | undefined;
    state.then(
      (known) => (shown = known),
      () => undefined,
    );
    // A quick dump could finish before the capture, which would then validate an older tree.
    const first = this.isSlow ? undefined : this.#digest(await state, fields);
    const ahead =
      first &&
      (await withScope([signal], (waiting) =>
        Promise.race([first, sleep(EARLY_MS, waiting).then(() => undefined)]),
      ));
    const start = performance.now();
    const dumped = new AbortController();
    let late: Promise<RowDigest | undefined> | undefined;
    const onTree = (): void => {
      this.lastMs = performance.now() - start;
      if (afterInput && this.isSlow && shown) late = this.#digest(shown, fields);
      dumped.abort();
    };
    const { reading, during } = await withScope([signal], async (scope, abort) => {
      const dumping = AbortSignal.any([scope, dumped.signal]);
      const during =
        first ??
        sleep(EARLY_MS, dumping).then(
          () => shown && this.#digest(shown, fields),
          () => undefined,
        );
      state.then((known) => this.#failIfNeverIdle(known, dumping)).then(abort, () => undefined);
      const read = { detail: 'tree', direct: true, everyWindow, onTree } as const;
      return { reading: await this.#parts.driver.read(read, scope), during };
    });
    const { windows = [] } = reading;
    const states = (this.lastStates = statesOf(reading));
    const earlyDigest = this.isSlow ? during : Promise.resolve(ahead);
    const isCurrent = shown && sameState(shown, pickState(states, id));
    const begun = isCurrent && late ? { digest: late, fields } : undefined;
    return this.assemble({ windows, states, earlyDigest }, id, begun);
  }

  assemble(
    read: Pick<Dump, 'windows' | 'states' | 'earlyDigest'>,
    id: number,
    begun?: { digest: Promise<RowDigest | undefined>; fields: readonly Element[] },
  ): Dump {
    let tree: ElementTree | undefined;
    let late: Promise<RowDigest | undefined> | undefined;
    const takeLate = (): Promise<RowDigest | undefined> => {
      const focused = focusedFields(dump.tree.elements);
      const hasCaret = focused.every(({ bounds }) =>
        begun?.fields.some((field) => sameRect(field.bounds, bounds)),
      );
      return begun && hasCaret ? begun.digest : this.#digest(pickState(read.states, id), focused);
    };
    const dump: Dump = {
      ...read,
      // A dump that turns out to lack the display is replaced before anything asks for its tree.
      get tree() {
        return (tree ??= treeOf(read, id));
      },
      lateDigest: () => (late ??= takeLate()),
      settled: true,
    };
    return dump;
  }

  #digest(state: DisplayState, fields: readonly Element[]): Promise<RowDigest | undefined> {
    const { rows, background } = this.#parts;
    return rows.tryDigest(state, fields, background).catch(() => undefined);
  }

  /** A slow dump of a still screen is left to finish. One of a moving screen would take 10 s to fail. */
  async #failIfNeverIdle(state: DisplayState, signal: AbortSignal): Promise<ThumbwrightError> {
    const { frames, idleTimeoutMs } = this.#parts;
    await sleep(Math.max(idleTimeoutMs, Math.min(1.5 * this.lastMs, 8000)), signal);
    let previous = await frames.capture(state, signal);
    for (;;) {
      await sleep(WATCH_GAP_MS, signal);
      const frame = await frames.capture(state, signal);
      const { regions } = frameChange(previous, frame, { ignore: barsOf(state) });
      if (regions.some((region) => region.right - region.left > MAX_CARET_WIDTH)) break;
      previous = frame;
    }
    const cause = 'the screen keeps changing, and Android dumps only an idle one';
    return new ThumbwrightError('SCREEN_NOT_IDLE', cause, 'Use source=pixels or a screenshot.');
  }
}
