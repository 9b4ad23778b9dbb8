import {
  areaOf,
  asError,
  hasCode,
  POLL_MS,
  rectOf,
  sleep,
  withScope,
  type Driver,
  type Element,
  type UiWindow,
} from '@thumbwright/core';
import { sameGeometry } from '@thumbwright/display';
import { rowChange } from '@thumbwright/imaging';
import {
  barsOf,
  pickState,
  stateForKeys,
  statesOf,
  windowKey,
  type DisplayState,
} from './display-state.ts';
import { EARLY_MS, type Dump, type DumpRunner } from './dump-runner.ts';
import { withoutCaret } from './motion.ts';
import { hasNewViews, hasSilentViews } from './transitions.ts';
import { mayFillIn } from './trees.ts';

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

interface FirstDump {
  /** The state before the tree was read. Absent if no window was known to be there by then. */
  before?: DisplayState;
  dump: Dump;
  everyWindow: boolean;
}

/** The default dump holds the focused window alone: no second pane, and no menu that takes no focus. */
function hasOtherWindows({ display, window }: DisplayState): boolean {
  const least = areaOf(rectOf(display)) / 50;
  return (
    window.panes !== undefined ||
    window.covers.some(({ kind, bounds }) => kind === 'window' && areaOf(bounds) > least)
  );
}

/** Gets a whole tree of a screen at rest, with as few dumps as that takes. */
export class Dumper {
  readonly #driver: Driver;
  readonly #runner: DumpRunner;
  /** For each display, the last tree that was read at rest. */
  readonly #rested = new Map<number, UiWindow[]>();
  /** The activity that showed no window in time, which is not waited for again. */
  #overdue: string | undefined;

  constructor(driver: Driver, runner: DumpRunner) {
    this.#driver = driver;
    this.#runner = runner;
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
      await sleep(readAt + TRANSITION_MS - this.#runner.lastMs - performance.now(), signal);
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
    if (!this.#runner.isSlow && opaque.length === 0)
      return early.hashes.join() !== late.hashes.join();
    const regions = rowChange(early, late, { ignore: [...barsOf(after), ...opaque] });
    return !regions || withoutCaret(regions, elements).length > 0;
  }

  /** Dumps once the display has a window. With `mayHurry`, a slow dump does not wait to hear of that. */
  #begin(
    given: Promise<DisplayState[]>,
    request: DumpRequest,
    mayHurry: boolean,
  ): Promise<FirstDump> {
    const { id } = request;
    const last = this.#runner.lastStates.find(({ display }) => display.id === id);
    const hurries = mayHurry && this.#runner.isSlow && last !== undefined && !last.arriving;
    return withScope([request.signal], async (signal, abort) => {
      const shown = given.then((states) => this.#awaitWindow(states, id, signal));
      let known: { states: DisplayState[]; at: number } | undefined;
      shown.then(
        (states) => (known = { states, at: performance.now() }),
        (error: unknown) => abort(asError(error)),
      );
      const attempt = async (states: DisplayState[]): Promise<FirstDump> => {
        const everyWindow = needsEveryWindow(states, request);
        const start = performance.now();
        const dump = await this.#once(shown, everyWindow, { ...request, signal });
        // The states count only if they were known before the tree can have been read.
        const deadline = start + (this.#runner.isSlow ? EARLY_MS : 0);
        const before = known && known.at <= deadline ? pickState(known.states, id) : undefined;
        return { before, dump, everyWindow };
      };
      if (!hurries) return attempt(await shown);
      const start = performance.now();
      return attempt(this.#runner.lastStates).catch(async (error: unknown) => {
        // The dump found no window because an app was still starting.
        const wasEarly = !known || known.at > start + EARLY_MS;
        if (!wasEarly || !hasCode(error, 'DUMP_FAILED')) throw error;
        return attempt(await shown);
      });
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
    const { earlyDigest } = dump;
    return this.#runner.assemble({ windows, states: plain.states, earlyDigest }, request.id);
  }

  #once(
    states: Promise<DisplayState[]>,
    everyWindow: boolean,
    request: DumpRequest,
  ): Promise<Dump> {
    const { id, fields = [], afterInput = false, signal } = request;
    const state = states.then((all) => pickState(all, id));
    return this.#runner.run(state, { id, everyWindow, fields, afterInput, signal });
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
