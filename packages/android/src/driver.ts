import { setTimeout as pause } from 'node:timers/promises';
import type { AdbDevice } from '@thumbwright/adb';
import {
  hasCode,
  Queue,
  throwIfAborted,
  ThumbwrightError,
  Warnings,
  type AppControl,
  type Display,
  type Driver,
  type Frame,
  type FrameQuality,
  type ReadRequest,
  type Rect,
  type ScreenReading,
  type TextRequest,
} from '@thumbwright/core';
import { AndroidApps } from './app-control.ts';
import { AgentLink } from './backends/agent-link.ts';
import { Backends, type BackendOptions } from './backends/backends.ts';
import { Clipboard } from './backends/clipboard.ts';
import { fastFrame, looksHidden } from './backends/frames.ts';
import { RoutedKeys } from './backends/keys.ts';
import { reportBackends, type BackendUse } from './backends/report.ts';
import { Router } from './backends/routes.ts';
import { RoutedTouch } from './backends/touch.ts';
import { captureFrame, refuseIfSecure } from './frame.ts';
import { InputTouch } from './input/touch.ts';
import { Journal } from './journal/journal.ts';
import { recover } from './journal/recover.ts';
import { undoChange } from './journal/undo.ts';
import { readLogs, type LogQuery, type Logs } from './logs/read.ts';
import { Probe, type DeviceDescription } from './probe.ts';
import { readDisplays, readWindows } from './screen.ts';
import { TreeDumper } from './tree.ts';

const CLOSE_WAIT_MS = 1000;

export interface DriverOptions extends BackendOptions {
  /** The folder in which to record what is held or set, so that `recover` can undo it after a kill. */
  journalFolder?: string;
}

/** Drives one device: through the agent or scrcpy where they work, else with Android's own commands. */
export class AndroidDriver implements Driver {
  readonly id: string;
  readonly touch: RoutedTouch;
  readonly keys: RoutedKeys;
  readonly apps: AppControl;
  readonly warnings = new Warnings();
  readonly backends: Backends;
  readonly clipboard: Clipboard;
  readonly journal: Journal;
  readonly #device: AdbDevice;
  readonly #probe: Probe;
  readonly #trees: TreeDumper;
  readonly #link: AgentLink;
  readonly #router: Router;
  readonly #journalFolder: string | undefined;
  readonly #recovering = new Queue();

  constructor(device: AdbDevice, options: DriverOptions = {}) {
    this.id = device.serial;
    this.#device = {
      ...device,
      shell: (argv, options) =>
        device.shell(argv, options).catch((error: unknown) => {
          if (hasCode(error, 'NO_DEVICE', 'DEVICE_OFFLINE', 'DEVICE_UNAUTHORIZED')) this.forget();
          throw error;
        }),
    };
    this.#probe = new Probe(this.#device);
    this.#trees = new TreeDumper(this.#device);
    this.backends = new Backends(this.#device, options, this.warnings.add);
    this.clipboard = new Clipboard(this.backends);
    this.#link = new AgentLink(this.backends);
    this.#router = new Router(this.backends, this.#link);
    this.#journalFolder = options.journalFolder;
    this.journal = new Journal(
      this.#journalFolder,
      () => this.#probe.identity(),
      this.warnings.add,
    );
    this.keys = new RoutedKeys(this.#device, this.#probe, this.#router, this.journal);
    const plain = new InputTouch(this.#device, this.#probe, this.warnings.add);
    this.touch = new RoutedTouch(this.#router, plain, this.journal);
    this.apps = new AndroidApps(this.#device, this.#router, this.#link);
  }

  /** The one that input goes through. */
  get backend(): string {
    return this.#router.expected;
  }

  /** What serves each capability, and why. */
  reportBackends(signal?: AbortSignal): Promise<BackendUse[]> {
    return reportBackends(this.backends, signal);
  }

  describe(signal?: AbortSignal): Promise<DeviceDescription> {
    return this.#probe.describe(signal);
  }

  /**
   * Undoes what processes that have ended left on the device, and tells of it in `warnings`.
   * `mayUndo` is asked only if there is any.
   */
  async recover(signal?: AbortSignal, mayUndo?: () => Promise<boolean>): Promise<void> {
    const folder = this.#journalFolder;
    if (folder === undefined) return;
    const parts = {
      device: this.#device,
      probe: this.#probe,
      touch: this.touch,
      keys: this.keys,
    };
    await this.#recovering.run(
      () =>
        recover({
          folder,
          identify: () => this.#probe.identity(signal),
          mayUndo,
          undo: (change) => undoChange(change, parts, signal),
          tell: this.warnings.add,
          signal,
        }),
      signal,
    );
  }

  /** Drops what was probed. Another device may come back under the same serial. */
  forget(): void {
    this.#probe.forget();
    this.backends.forgive();
  }

  async read(request: ReadRequest, signal?: AbortSignal): Promise<ScreenReading> {
    const { detail, direct, everyWindow = false } = request;
    if (detail === 'displays')
      return { displays: await this.#displays(signal), states: [], settled: true };
    const live = direct ? undefined : await this.#link.read(request, signal);
    if (live) {
      if (this.backend !== 'agent')
        await Promise.all([this.describe(signal), this.#router.choose(0, signal)]);
      return live;
    }
    const dump = direct && detail === 'tree' ? await this.#dump(everyWindow, signal) : {};
    const [displays, states] = await Promise.all([
      this.#displays(signal),
      readWindows(this.#device, signal),
    ]);
    return { displays, states, ...dump, settled: true };
  }

  expectRead(expected: boolean): void {
    this.#link.readFollows = expected;
  }

  locateText(request: TextRequest, signal?: AbortSignal): Promise<Rect[] | undefined> {
    return this.#link.locateText(request, signal);
  }

  async frame(
    display: Display,
    signal?: AbortSignal,
    quality: FrameQuality = 'exact',
  ): Promise<Frame> {
    const frame =
      (await fastFrame(this.backends, display, quality, signal)) ??
      (await captureFrame(
        this.#device,
        this.#probe,
        await this.#capturable(display, signal),
        signal,
      ));
    // A quick look cannot tell that a window is secure, so the window manager is asked.
    if (looksHidden(frame)) await refuseIfSecure(this.#device, display, signal);
    return frame;
  }

  /** An MP4, made by the device's own recorder. */
  async record(display: Display, seconds: number, signal?: AbortSignal): Promise<Buffer> {
    const { physicalId } = await this.#capturable(display, signal);
    if (physicalId === undefined && display.id !== 0) {
      const cause = `display ${display.id} is virtual, and this device gives its recorder no id for it`;
      throw new ThumbwrightError('CAPTURE_FAILED', cause, 'Use record_frames.');
    }
    const { recordScreen } = await import('@thumbwright/scrcpy');
    return recordScreen(this.#device, { physicalId, seconds, signal });
  }

  /** Searches the whole of the chosen period first, and only then keeps the last lines. */
  readLogs(query: LogQuery = {}, signal?: AbortSignal): Promise<Logs> {
    return readLogs(this.#device, query, signal);
  }

  /** Stops the helpers, and gives dump files a moment to be removed. The driver stays usable. */
  async close(): Promise<void> {
    await this.keys.releaseHeld();
    const removed = Promise.race([
      this.#trees.idle(),
      pause(CLOSE_WAIT_MS, undefined, { ref: false }),
    ]);
    await Promise.all([this.backends.close(), removed]);
  }

  async #displays(signal?: AbortSignal): Promise<Display[]> {
    // Gestures read the sink's limits without waiting, and they all read the displays first.
    const ready = Promise.allSettled([this.describe(signal), this.#router.choose(0, signal)]);
    const agent = await this.backends.agentFor(undefined, signal);
    const quick = await agent?.displays(signal).catch(() => throwIfAborted(signal));
    const displays = quick ?? (await readDisplays(this.#device, signal));
    await ready;
    return displays;
  }

  async #dump(
    everyWindow: boolean,
    signal?: AbortSignal,
  ): Promise<Pick<ScreenReading, 'windows' | 'treeMs'>> {
    const start = performance.now();
    // There is one automation slot, and uiautomator needs it.
    await this.backends
      .runningAgent()
      ?.releaseAutomation(signal)
      .catch(() => throwIfAborted(signal));
    const windows = await this.#trees.read(everyWindow, signal);
    return { windows, treeMs: performance.now() - start };
  }

  /** Only SurfaceFlinger knows the id under which a virtual display can be captured. */
  async #capturable(display: Display, signal?: AbortSignal): Promise<Display> {
    if (!display.virtual || display.physicalId !== undefined) return display;
    return (
      (await readDisplays(this.#device, signal)).find(({ id }) => id === display.id) ?? display
    );
  }
}
