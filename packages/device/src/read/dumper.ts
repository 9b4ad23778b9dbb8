import {
  areaOf,
  rectOf,
  sleep,
  ThumbwrightError,
  withScope,
  type Driver,
  type Frame,
  type UiWindow,
} from '@thumbwright/core';
import { sameGeometry } from '@thumbwright/display';
import { frameChange } from '@thumbwright/imaging';
import { POLL_MS } from '../poll.ts';
import {
  barsOf,
  pickState,
  stateForKeys,
  statesOf,
  windowKey,
  type DisplayState,
} from './display-state.ts';
import type { FrameSampler } from './frame-sampler.ts';
import { MAX_CARET_WIDTH, withoutCaret } from './motion.ts';
import { hasNewViews, hasSilentViews } from './transitions.ts';
import { mayFillIn, treeOf } from './trees.ts';

/**
 * `uiautomator dump` waits up to 10 s for this much time without accessibility events, and then
 * reads the active window alone. See DumpCommand.run:
 * https://cs.android.com/android/platform/superproject/main/+/main:frameworks/base/cmds/uiautomator/cmds/uiautomator/src/com/android/commands/uiautomator/DumpCommand.java
 */
const QUIET_MS = 1000;
/** A frame taken this long into such a dump is older than the tree. */
const EARLY_FRAME_MS = 700;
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
  signal?: AbortSignal;
}

interface Dump {
  windows: UiWindow[];
  /** These are read after the dump, since the keyboard or a rotation may have come meanwhile. */
  states: DisplayState[];
  /** A frame of the first display asked for, from before the tree was read. */
  earlyFrame: Promise<Frame | undefined>;
  /** A frame of that display from after the tree was read. It is taken once, when first asked for. */
  lateFrame: () => Promise<Frame | undefined>;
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
  readonly #sampler: FrameSampler;
  readonly #idleTimeoutMs: number;
  /** Stops the frames that may still be on their way after `dump` returns. */
  readonly #background: AbortSignal;
  #lastMs = 0;
  /** For each display, the last tree that was read at rest. */
  readonly #rested = new Map<number, UiWindow[]>();
  /** The activity that showed no window in time, which is not waited for again. */
  #overdue: string | undefined;

  constructor(
    driver: Driver,
    sampler: FrameSampler,
    idleTimeoutMs: number,
    background: AbortSignal,
  ) {
    this.#driver = driver;
    this.#sampler = sampler;
    this.#idleTimeoutMs = idleTimeoutMs;
    this.#background = background;
  }

  /**
   * Dumps for display `id`, or with `all` for the others too. A dump's own wait for idle hears
   * nothing of a fade in Compose, or of an app that is starting.
   */
  async dump(given: DisplayState[], request: DumpRequest): Promise<Dump> {
    const { id, signal } = request;
    let states = given;
    let previous = this.#rested.get(id) ?? [];
    for (let dumps = 1; ; dumps++) {
      states = await this.#awaitWindow(states, id, signal);
      const dump = await this.#whole(states, request);
      const readAt = performance.now();
      if (!(await this.#mayBeInTransition(pickState(states, id), previous, dump))) {
        this.#rested.set(id, dump.windows);
        return dump;
      }
      if (dumps === MOST_DUMPS) return { ...dump, settled: false };
      await sleep(readAt + TRANSITION_MS - this.#lastMs - performance.now(), signal);
      ({ states, windows: previous } = dump);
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
    before: DisplayState,
    previous: UiWindow[],
    dump: Dump,
  ): Promise<boolean> {
    const after = pickState(dump.states, before.display.id);
    if (after.arriving) return this.#overdue !== windowKey(after);
    // Another activity came during the dump, and the tree may be that of the last one.
    const replaced =
      before.window.app !== after.window.app || before.window.activity !== after.window.activity;
    const fading = hasSilentViews(dump.windows) && hasNewViews(previous, dump.windows);
    if (!replaced && !fading) return false;
    const [early, late] = await Promise.all([dump.earlyFrame, dump.lateFrame()]);
    if (!early || !late) return true;
    const { elements, opaque } = treeOf(dump, after.display.id);
    // Frames on both sides of a quick dump are so close that a fade differs by less than noise.
    if (this.#lastMs <= QUIET_MS && opaque.length === 0) {
      return Buffer.compare(early.data, late.data) !== 0;
    }
    const { regions } = frameChange(early, late, { ignore: [...barsOf(after), ...opaque] });
    return withoutCaret(regions, elements).length > 0;
  }

  async #whole(states: DisplayState[], request: DumpRequest): Promise<Dump> {
    const { id } = request;
    let everyWindow = needsEveryWindow(states, request);
    let dump = await this.#once(states, everyWindow, request);
    const [before, after] = [pickState(states, id), pickState(dump.states, id)];
    const missedWindow = hasOtherWindows(after) && !everyWindow;
    // After a rotation, the tree may be from before it or after it.
    const rotated = !sameGeometry(before.display, after.display);
    if (missedWindow || rotated || mayFillIn(treeOf(dump, id))) {
      everyWindow = needsEveryWindow(dump.states, request);
      dump = await this.#once(dump.states, everyWindow, request);
    }
    return this.#withCoveredNodes(dump, request);
  }

  /** A dump of every window drops the nodes under the keyboard, which a plain dump keeps. */
  async #withCoveredNodes(dump: Dump, request: DumpRequest): Promise<Dump> {
    const { display, window } = stateForKeys(dump.states);
    const front = dump.windows.find((each) => each.display === display.id && each.focused);
    if (!window.keyboard || !front || !(request.all || display.id === request.id)) return dump;
    const plain = await this.#once(dump.states, false, request);
    const roots = plain.windows[0]?.roots ?? [];
    if (roots[0]?.packageName !== front.roots[0]?.packageName) return { ...dump, settled: false };
    const windows = dump.windows.map((each) => (each === front ? { ...front, roots } : each));
    return { ...plain, windows, earlyFrame: dump.earlyFrame };
  }

  async #once(
    states: DisplayState[],
    everyWindow: boolean,
    { id, signal }: DumpRequest,
  ): Promise<Dump> {
    const state = pickState(states, id);
    const capture = (shown = state): Promise<Frame | undefined> =>
      this.#sampler.tryCapture(shown, this.#background).catch(() => undefined);
    // A quick dump could finish before the frame, which would then validate an older tree.
    const first = this.#lastMs > QUIET_MS ? undefined : capture();
    const ahead =
      first &&
      (await withScope([signal], (waiting) =>
        Promise.race([first, sleep(EARLY_FRAME_MS, waiting).then(() => undefined)]),
      ));
    const start = performance.now();
    const dumped = new AbortController();
    const onTree = (): void => {
      this.#lastMs = performance.now() - start;
      dumped.abort();
    };
    const { reading, during } = await withScope([signal], async (scope, abort) => {
      const dumping = AbortSignal.any([scope, dumped.signal]);
      const during =
        first ??
        sleep(EARLY_FRAME_MS, dumping).then(
          () => capture(),
          () => undefined,
        );
      this.#failIfNeverIdle(state, dumping).then(abort, () => undefined);
      const request = { detail: 'tree', direct: true, everyWindow, onTree } as const;
      return { reading: await this.#driver.read(request, scope), during };
    });
    const earlyFrame = this.#lastMs > QUIET_MS ? during : Promise.resolve(ahead);
    const after = statesOf(reading);
    let late: Promise<Frame | undefined> | undefined;
    const lateFrame = (): Promise<Frame | undefined> => (late ??= capture(pickState(after, id)));
    return { windows: reading.windows ?? [], earlyFrame, lateFrame, states: after, settled: true };
  }

  /** A slow dump of a still screen is left to finish. One of a moving screen would take 10 s to fail. */
  async #failIfNeverIdle(state: DisplayState, signal: AbortSignal): Promise<ThumbwrightError> {
    await sleep(Math.max(this.#idleTimeoutMs, Math.min(1.5 * this.#lastMs, 8000)), signal);
    let previous = await this.#sampler.capture(state, signal);
    for (;;) {
      await sleep(WATCH_GAP_MS, signal);
      const frame = await this.#sampler.capture(state, signal);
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
