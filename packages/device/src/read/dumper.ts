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
import { barsOf, pickState, statesOf, type DisplayState } from './display-state.ts';
import type { FrameSampler } from './frame-sampler.ts';
import { MAX_CARET_WIDTH } from './motion.ts';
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

interface Dump {
  windows: UiWindow[];
  /** These are read after the dump, since the keyboard or a rotation may have come meanwhile. */
  states: DisplayState[];
  /** A frame of the first display asked for, from before the tree was read. */
  earlyFrame: Promise<Frame | undefined>;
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

  async dump(states: DisplayState[], id: number, signal?: AbortSignal): Promise<Dump> {
    const first = await this.#once(states, id, signal);
    const [before, after] = [pickState(states, id), pickState(first.states, id)];
    const missedWindow = hasOtherWindows(after) && !needsEveryWindow(states, id);
    // After a rotation, the tree may be from before it or after it.
    const rotated = !sameGeometry(before.display, after.display);
    const again = missedWindow || rotated || mayFillIn(treeOf(first, id));
    return again ? this.#once(first.states, id, signal) : first;
  }

  async #once(states: DisplayState[], id: number, signal?: AbortSignal): Promise<Dump> {
    const state = pickState(states, id);
    const capture = (): Promise<Frame | undefined> =>
      this.#sampler.tryCapture(state, this.#background).catch(() => undefined);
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
      const during = first ?? sleep(EARLY_FRAME_MS, dumping).then(capture, () => undefined);
      this.#failIfNeverIdle(state, dumping).then(abort, () => undefined);
      const everyWindow = needsEveryWindow(states, id);
      const request = { detail: 'tree', direct: true, everyWindow, onTree } as const;
      return { reading: await this.#driver.read(request, scope), during };
    });
    const earlyFrame = this.#lastMs > QUIET_MS ? during : Promise.resolve(ahead);
    return { windows: reading.windows ?? [], earlyFrame, states: statesOf(reading) };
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

function needsEveryWindow(states: DisplayState[], id: number): boolean {
  const others = states.filter(({ display }) => display.id !== id && display.on);
  const state = pickState(states, id);
  return (
    id !== 0 || hasOtherWindows(state) || others.some(({ window }) => window.app !== undefined)
  );
}
