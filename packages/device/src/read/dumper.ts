import {
  areaOf,
  asError,
  rectOf,
  sleep,
  ThumbwrightError,
  withScope,
  type Driver,
  type Element,
  type RowDigest,
  type UiWindow,
} from '@thumbwright/core';
import { sameGeometry } from '@thumbwright/display';
import { frameChange, rowChange } from '@thumbwright/imaging';
import type { ElementTree } from '@thumbwright/ui-tree';
import { POLL_MS } from '../poll.ts';
import {
  barsOf,
  pickState,
  sameState,
  stateForKeys,
  statesOf,
  windowKey,
  type DisplayState,
} from './display-state.ts';
import type { FrameSampler } from './frame-sampler.ts';
import { MAX_CARET_WIDTH, withoutCaret } from './motion.ts';
import { focusedFields, type RowSampler } from './row-sampler.ts';
import { hasNewViews, hasSilentViews } from './transitions.ts';
import { mayFillIn, treeOf } from './trees.ts';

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
const EARLY_MS = 900;
const WATCH_GAP_MS = 300;
/** Two trees that were read this far apart are not from one fade, which lasts 700 ms in Compose. */
const TRANSITION_MS = 900;
const MOST_DUMPS = 3;
/** A cold start seldom takes longer to show a window. */
const ARRIVAL_MS = 5000;

export interface DumpRequest {
  id: number;
  /** The other displays will be read from the same dump. */
  all?: boolean;
  afterInput?: boolean;
  /** The fields of the last tree, one of which may have a blinking caret by now. */
  fields?: readonly Element[];
  signal?: AbortSignal;
}

interface Dump {
  windows: UiWindow[];
  /** These are read after the dump, since the keyboard or a rotation may have come meanwhile. */
  states: DisplayState[];
  /** The elements of the first display asked for. */
  tree: ElementTree;
  /** That display's pixels before the tree was read. */
  earlyDigest: Promise<RowDigest | undefined>;
  /** The early digest was taken `EARLY_MS` into the dump, and not before it. */
  waited: boolean;
  /** Its pixels after the tree was read. They are taken once, when first asked for. */
  lateDigest: () => Promise<RowDigest | undefined>;
  /** False when the display was still in a transition at the last try. */
  settled: boolean;
}

/** The default dump holds the focused window alone: no second pane, and no menu that takes no focus. */
function hasOtherWindows({ display, window }: DisplayState): boolean {
  const least = areaOf(rectOf(display)) / 50;
  return (
    window.panes !== undefined ||
    window.covers.some(({ kind, bounds }) => kind === 'window' && areaOf(bounds) > least)
  );
}

/** Gets dumps from a driver. It repeats one only if needed, and gives up on a moving screen. */
export class Dumper {
  readonly #driver: Driver;
  readonly #frames: FrameSampler;
  readonly #rows: RowSampler;
  readonly #idleTimeoutMs: number;
  /** Stops the digests that may still be on their way after `dump` returns. */
  readonly #background: AbortSignal;
  #lastMs = 0;
  #lastStates: DisplayState[] = [];
  /** For each display, the last tree that was read at rest. */
  readonly #rested = new Map<number, UiWindow[]>();
  /** The activity that showed no window in time, which is not waited for again. */
  #overdue: string | undefined;

  constructor(
    driver: Driver,
    frames: FrameSampler,
    rows: RowSampler,
    idleTimeoutMs: number,
    background: AbortSignal,
  ) {
    this.#driver = driver;
    this.#frames = frames;
    this.#rows = rows;
    this.#idleTimeoutMs = idleTimeoutMs;
    this.#background = background;
  }

  /**
   * Dumps for display `id`, or with `all` for the others too. A dump's own wait for idle hears
   * nothing of a fade in Compose, or of an app that is starting.
   */
  async dump(given: Promise<DisplayState[]>, request: DumpRequest): Promise<Dump> {
    const { id, signal } = request;
    let states = given;
    let previous = this.#rested.get(id) ?? [];
    for (let dumps = 1; ; dumps++) {
      const { before, dump } = await this.#whole(states, request, dumps === 1);
      const readAt = performance.now();
      if (!(await this.#mayBeInTransition(before, id, previous, dump))) {
        this.#rested.set(id, dump.windows);
        return dump;
      }
      if (dumps === MOST_DUMPS) return { ...dump, settled: false };
      await sleep(readAt + TRANSITION_MS - this.#lastMs - performance.now(), signal);
      states = Promise.resolve(dump.states);
      previous = dump.windows;
    }
  }

  async #awaitWindow(
    given: DisplayState[],
    id: number,
    signal?: AbortSignal,
  ): Promise<DisplayState[]> {
    const deadline = performance.now() + ARRIVAL_MS;
    for (let states = given; ;) {
      const state = pickState(states, id);
      if (!state.arriving) this.#overdue = undefined;
      else if (performance.now() >= deadline) this.#overdue = windowKey(state);
      if (!state.arriving || this.#overdue === windowKey(state)) return states;
      await sleep(POLL_MS, signal);
      states = statesOf(await this.#driver.read({ detail: 'windows', direct: true }, signal));
    }
  }

  /** `before` is absent if no window was known to be there before the tree was read. */
  async #mayBeInTransition(
    before: DisplayState | undefined,
    id: number,
    previous: UiWindow[],
    dump: Dump,
  ): Promise<boolean> {
    const after = pickState(dump.states, id);
    if (after.arriving) return this.#overdue !== windowKey(after);
    if (!before) return true;
    // Another activity came during the dump, and the tree may be that of the last one.
    const replaced =
      before.window.app !== after.window.app || before.window.activity !== after.window.activity;
    const fading = hasSilentViews(dump.windows) && hasNewViews(previous, dump.windows);
    if (!replaced && !fading) return false;
    const [early, late] = await Promise.all([dump.earlyDigest, dump.lateDigest()]);
    if (!early || !late) return true;
    const { elements, opaque } = dump.tree;
    // Captures on both sides of a quick dump are so close that a fade differs by less than noise.
    if (!this.#isSlow && opaque.length === 0) return early.hashes.join() !== late.hashes.join();
    const regions = rowChange(early, late, { ignore: [...barsOf(after), ...opaque] });
    return !regions || withoutCaret(regions, elements).length > 0;
  }

  /** Whether dumps here wait for idle, as Android's do. Then there is time for other work beside one. */
  get #isSlow(): boolean {
    return this.#lastMs > QUIET_MS;
  }

  /** Dumps once the display has a window. With `mayHurry`, a slow dump does not wait to hear of that. */
  #begin(
    given: Promise<DisplayState[]>,
    request: DumpRequest,
    mayHurry: boolean,
  ): Promise<{ before?: DisplayState; dump: Dump; everyWindow: boolean }> {
    const { id } = request;
    const last = this.#lastStates.find(({ display }) => display.id === id);
    const hurries = mayHurry && this.#isSlow && last !== undefined && !last.arriving;
    return withScope([request.signal], async (signal, abort) => {
      const shown = given.then((states) => this.#awaitWindow(states, id, signal));
      let known: { states: DisplayState[]; at: number } | undefined;
      shown.then(
        (states) => (known = { states, at: performance.now() }),
        (error: unknown) => abort(asError(error)),
      );
      const everyWindow = needsEveryWindow(hurries ? this.#lastStates : await shown, request);
      const start = performance.now();
      const dump = await this.#once(shown, everyWindow, { ...request, signal });
      // The states count only if they were known before the tree can have been read.
      const deadline = start + (this.#isSlow ? EARLY_MS : 0);
      const before = known && known.at <= deadline ? pickState(known.states, id) : undefined;
      return { before, dump, everyWindow };
    });
  }

  async #whole(
    given: Promise<DisplayState[]>,
    request: DumpRequest,
    mayHurry: boolean,
  ): Promise<{ before?: DisplayState; dump: Dump }> {
    const { id } = request;
    const first = await this.#begin(given, request, mayHurry);
    const { before } = first;
    let dump = first.dump;
    const after = pickState(dump.states, id);
    const missed = hasOtherWindows(after) || stateForKeys(dump.states).display.id !== id;
    // After a rotation, the tree may be from before it or after it.
    const rotated = before && !sameGeometry(before.display, after.display);
    if ((missed && !first.everyWindow) || rotated || mayFillIn(dump.tree)) {
      const everyWindow = needsEveryWindow(dump.states, request);
      dump = await this.#once(Promise.resolve(dump.states), everyWindow, request);
    }
    return { before, dump: await this.#withCoveredNodes(dump, request) };
  }

  /** A dump of every window drops the nodes under the keyboard, which a plain dump keeps. */
  async #withCoveredNodes(dump: Dump, request: DumpRequest): Promise<Dump> {
    const { display, window } = stateForKeys(dump.states);
    const front = dump.windows.find((each) => each.display === display.id && each.focused);
    if (!window.keyboard || !front || !(request.all || display.id === request.id)) return dump;
    const plain = await this.#once(Promise.resolve(dump.states), false, request);
    const roots = plain.windows[0]?.roots ?? [];
    if (roots[0]?.packageName !== front.roots[0]?.packageName) return { ...dump, settled: false };
    const windows = dump.windows.map((each) => (each === front ? { ...front, roots } : each));
    const { earlyDigest, waited } = dump;
    return this.#dumpOf({ windows, states: plain.states, earlyDigest, waited }, request.id);
  }

  async #once(
    states: Promise<DisplayState[]>,
    everyWindow: boolean,
    { id, fields = [], afterInput, signal }: DumpRequest,
  ): Promise<Dump> {
    const state = states.then((all) => pickState(all, id));
    state.catch(() => undefined);
    // A quick dump could finish before the capture, which would then validate an older tree.
    const first = this.#isSlow ? undefined : this.#digest(await state, fields);
    const ahead =
      first &&
      (await withScope([signal], (waiting) =>
        Promise.race([first, sleep(EARLY_MS, waiting).then(() => undefined)]),
      ));
    const start = performance.now();
    const dumped = new AbortController();
    let shown: DisplayState | undefined;
    let late: Promise<RowDigest | undefined> | undefined;
    const onTree = (): void => {
      this.#lastMs = performance.now() - start;
      // After input in Compose the reply may wait for this digest, so it does not wait for the tree.
      const isUrgent = afterInput && this.#isSlow && hasSilentViews(this.#rested.get(id) ?? []);
      if (isUrgent && shown) late = this.#digest(shown, fields);
      dumped.abort();
    };
    const { reading, during } = await withScope([signal], async (scope, abort) => {
      const dumping = AbortSignal.any([scope, dumped.signal]);
      state.then(
        (known) => (shown = known),
        () => undefined,
      );
      const during =
        first ??
        sleep(EARLY_MS, dumping).then(
          () => shown && this.#digest(shown, fields),
          () => undefined,
        );
      state.then((known) => this.#failIfNeverIdle(known, dumping)).then(abort, () => undefined);
      const request = { detail: 'tree', direct: true, everyWindow, onTree } as const;
      return { reading: await this.#driver.read(request, scope), during };
    });
    this.#lastStates = statesOf(reading);
    const earlyDigest = this.#isSlow ? during : Promise.resolve(ahead);
    const read = {
      windows: reading.windows ?? [],
      states: this.#lastStates,
      earlyDigest,
      waited: !first,
    };
    const isCurrent = shown && sameState(shown, pickState(read.states, id));
    return this.#dumpOf(read, id, isCurrent ? late : undefined);
  }

  #dumpOf(
    read: Pick<Dump, 'windows' | 'states' | 'earlyDigest' | 'waited'>,
    id: number,
    begun?: Promise<RowDigest | undefined>,
  ): Dump {
    const { states } = read;
    let tree: ElementTree | undefined;
    let late = begun;
    const dump: Dump = {
      ...read,
      // A dump that turns out to lack the display is replaced before anything asks for its tree.
      get tree() {
        return (tree ??= treeOf(read, id));
      },
      lateDigest: () =>
        (late ??= this.#digest(pickState(states, id), focusedFields(dump.tree.elements))),
      settled: true,
    };
    return dump;
  }

  #digest(state: DisplayState, fields: readonly Element[]): Promise<RowDigest | undefined> {
    return this.#rows.tryDigest(state, fields, this.#background).catch(() => undefined);
  }

  /** A slow dump of a still screen is left to finish. One of a moving screen would take 10 s to fail. */
  async #failIfNeverIdle(state: DisplayState, signal: AbortSignal): Promise<ThumbwrightError> {
    await sleep(Math.max(this.#idleTimeoutMs, Math.min(1.5 * this.#lastMs, 8000)), signal);
    let previous = await this.#frames.capture(state, signal);
    for (;;) {
      await sleep(WATCH_GAP_MS, signal);
      const frame = await this.#frames.capture(state, signal);
      const { regions } = frameChange(previous, frame, { ignore: barsOf(state) });
      if (regions.some((region) => region.right - region.left > MAX_CARET_WIDTH)) break;
      previous = frame;
    }
    const cause = 'the screen keeps changing, and Android dumps only an idle one';
    return new ThumbwrightError('SCREEN_NOT_IDLE', cause, 'Use source=pixels or a screenshot.');
  }
}

function needsEveryWindow(states: DisplayState[], { id, all }: DumpRequest): boolean {
  const others = states.filter(({ display }) => display.id !== id && display.on);
  const state = pickState(states, id);
  if (id !== 0 || hasOtherWindows(state)) return true;
  // A plain dump reads the display that has the focus, and only it keeps what the keyboard covers.
  if (!all && state.window.focused && state.window.keyboard) return false;
  return others.some(({ window }) => window.app !== undefined);
}
