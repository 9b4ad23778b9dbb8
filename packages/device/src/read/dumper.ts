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
import type { Camera } from './camera.ts';
import { pickScene, scenesOf } from './scenes.ts';
import { barsOf, type Scene } from './snapshot.ts';
import { mayFillIn, treeOf } from './trees.ts';

/** A phone's dump reads the screen only after this much quiet. */
const QUIET_MS = 1000;
/** A frame at this moment of such a dump precedes the tree. */
const EARLY_FRAME_MS = 700;
const WATCH_GAP_MS = 300;

export interface Dump {
  windows: UiWindow[];
  /** Read after the dump, since the keyboard or a rotation may have come while it waited. */
  scenes: Scene[];
  /** A frame of the first display asked for, from before the tree was read. */
  earlyFrame: Promise<Frame | undefined>;
}

/** The default dump holds the focused window alone: no second pane, and no menu that takes no focus. */
function hasOtherWindows({ display, window }: Scene): boolean {
  const least = areaOf(rectOf(display)) / 50;
  return (
    window.panes !== undefined ||
    window.covers.some(({ kind, bounds }) => kind === 'window' && areaOf(bounds) > least)
  );
}

/** Gets dumps from a driver: as few as will do, and never waiting long on a screen that moves. */
export class Dumper {
  readonly #driver: Driver;
  readonly #camera: Camera;
  readonly #idleTimeoutMs: number;
  #lastMs = 0;

  constructor(driver: Driver, camera: Camera, idleTimeoutMs: number) {
    this.#driver = driver;
    this.#camera = camera;
    this.#idleTimeoutMs = idleTimeoutMs;
  }

  /** `background` stops the frames that may still be on their way after this returns. */
  async dump(
    scenes: Scene[],
    id: number,
    background: AbortSignal,
    signal?: AbortSignal,
  ): Promise<Dump> {
    const first = await this.#once(scenes, id, background, signal);
    const missedWindow =
      hasOtherWindows(pickScene(first.scenes, id)) && !needsEveryWindow(scenes, id);
    // The tree may be from before the turn or after it.
    const turned = !sameGeometry(
      pickScene(scenes, id).display,
      pickScene(first.scenes, id).display,
    );
    const again = missedWindow || turned || mayFillIn(treeOf(first, id));
    return again ? this.#once(first.scenes, id, background, signal) : first;
  }

  async #once(
    scenes: Scene[],
    id: number,
    background: AbortSignal,
    signal?: AbortSignal,
  ): Promise<Dump> {
    const scene = pickScene(scenes, id);
    const capture = (): Promise<Frame | undefined> =>
      this.#camera.tryCapture(scene, background).catch(() => undefined);
    // A quick dump could overtake the frame, which would then vouch for a tree older than itself.
    const first = this.#lastMs > QUIET_MS ? undefined : capture();
    const ahead =
      first &&
      (await withScope([signal], (waiting) =>
        Promise.race([first, sleep(EARLY_FRAME_MS, waiting).then(() => undefined)]),
      ));
    const { reading, during } = await withScope([signal], async (dumping, abort) => {
      const during = first ?? sleep(EARLY_FRAME_MS, dumping).then(capture, () => undefined);
      this.#untilRestless(scene, dumping).then(abort, () => undefined);
      const everyWindow = needsEveryWindow(scenes, id);
      const request = { detail: 'tree', direct: true, everyWindow } as const;
      return { reading: await this.#driver.read(request, dumping), during };
    });
    this.#lastMs = reading.treeMs ?? 0;
    const earlyFrame = this.#lastMs > QUIET_MS ? during : Promise.resolve(ahead);
    return { windows: reading.windows ?? [], earlyFrame, scenes: scenesOf(reading) };
  }

  /** A slow dump of a still screen is left to finish. One of a moving screen would take 10 s to fail. */
  async #untilRestless(scene: Scene, signal: AbortSignal): Promise<ThumbwrightError> {
    await sleep(Math.max(this.#idleTimeoutMs, Math.min(1.5 * this.#lastMs, 8000)), signal);
    let previous = await this.#camera.capture(scene, signal);
    for (;;) {
      await sleep(WATCH_GAP_MS, signal);
      const frame = await this.#camera.capture(scene, signal);
      const { regions } = frameChange(previous, frame, { ignore: barsOf(scene) });
      // Wider than a caret.
      if (regions.some((region) => region.right - region.left > 10)) break;
      previous = frame;
    }
    const cause = 'the screen keeps changing, and Android dumps only an idle one';
    return new ThumbwrightError('SCREEN_NOT_IDLE', cause, 'Use source=pixels or a screenshot.');
  }
}

function needsEveryWindow(scenes: Scene[], id: number): boolean {
  const others = scenes.filter(({ display }) => display.id !== id && display.on);
  const scene = pickScene(scenes, id);
  return (
    id !== 0 || hasOtherWindows(scene) || others.some(({ window }) => window.app !== undefined)
  );
}
