import { setTimeout as pause } from 'node:timers/promises';
import type { AdbDevice } from '@thumbwright/adb';
import {
  hasCode,
  Queue,
  throwIfAborted,
  ThumbwrightError,
  Warnings,
  type AppControl,
  type DigestRequest,
  type Display,
  type Driver,
  type Frame,
  type FrameQuality,
  type ReadRequest,
  type Rect,
  type RestRequest,
  type RowDigest,
  type ScreenReading,
  type TextRequest,
  type TimedFrame,
} from '@thumbwright/core';
import { createAppControl } from './app-control.ts';
import { AgentReader } from './backends/agent-reader.ts';
import { Backends, type BackendOptions } from './backends/backends.ts';
import { Clipboard } from './backends/clipboard.ts';
import { FastFrames, looksSecure } from './backends/frames.ts';
import { InputRouter } from './backends/input-router.ts';
import { RoutedKeys } from './backends/keys.ts';
import { reportBackends, type BackendUse } from './backends/report.ts';
import { RoutedTouch } from './backends/touch.ts';
import { DeviceInfoCache, type DeviceDescription } from './device-info.ts';
import { ErrorWatcher } from './diagnostics/errors/watcher.ts';
import { FrameCapturer, refuseIfSecure, screencapCommand } from './frame.ts';
import { InputTouch } from './input/touch.ts';
import { Journal } from './journal/journal.ts';
import { recover, type Recovery } from './journal/recover.ts';
import { undoChange } from './journal/undo.ts';
import { readLogs, type LogQuery, type Logs } from './logs/read.ts';
import { digestRows } from './row-digest.ts';
import { displaysOf, readDisplays, readDisplaysPacked } from './screen.ts';
import { ShellReader } from './shell-reader.ts';
import { TempFiles } from './temp-files.ts';
import { AndroidWebPages, type WebOptions } from './web/web-pages.ts';

const CLOSE_WAIT_MS = 1000;

export interface DriverOptions extends BackendOptions, WebOptions {
  /** The folder in which to record what is held or set, so that `recover` can undo it after a kill. */
  journalFolder?: string;
}

/** Drives one device: by the on-device agent or scrcpy where they work, else by shell commands. */
export class AndroidDriver implements Driver {
  readonly id: string;
  readonly touch: RoutedTouch;
  readonly keys: RoutedKeys;
  readonly apps: AppControl;
  readonly warnings = new Warnings();
  readonly backends: Backends;
  readonly clipboard: Clipboard;
  readonly journal: Journal;
  readonly errors: ErrorWatcher;
  readonly webPages: AndroidWebPages;
  readonly #device: AdbDevice;
  readonly #info: DeviceInfoCache;
  readonly #files: TempFiles;
  readonly #shellReader: ShellReader;
  readonly #frames: FrameCapturer;
  readonly #agentReader: AgentReader;
  readonly #fastFrames: FastFrames;
  readonly #router: InputRouter;
  readonly #plainTouch: InputTouch;
  readonly #journalFolder: string | undefined;
  readonly #recovering = new Queue();

  constructor(device: AdbDevice, options: DriverOptions = {}) {
    this.id = device.serial;
    this.#device = {
      ...device,
      shell: (argv, options) =>
        device.shell(argv, options).catch((error: unknown) => {
          if (hasCode(error, 'NO_DEVICE', 'DEVICE_OFFLINE', 'DEVICE_UNAUTHORIZED'))
            this.resetDeviceState();
          throw error;
        }),
    };
    this.#info = new DeviceInfoCache(this.#device);
    this.webPages = new AndroidWebPages(this.#device, options);
    this.#files = new TempFiles(this.#device);
    this.#frames = new FrameCapturer(this.#device, this.#info);
    this.backends = new Backends(this.#device, options, this.warnings.add);
    this.clipboard = new Clipboard(this.#device, this.backends);
    this.#agentReader = new AgentReader(this.backends);
    this.#fastFrames = new FastFrames(this.backends);
    this.#router = new InputRouter(this.backends, this.#agentReader);
    this.#journalFolder = options.journalFolder;
    this.journal = new Journal(this.#journalFolder, () => this.#info.identity(), this.warnings.add);
    this.keys = new RoutedKeys(this.#device, this.#info, this.#router, this.journal);
    this.#plainTouch = new InputTouch(this.#device, this.#info, this.warnings.add);
    this.touch = new RoutedTouch(this.#router, this.#plainTouch, this.journal);
    this.#shellReader = new ShellReader({
      device: this.#device,
      info: this.#info,
      files: this.#files,
      journal: this.journal,
      warn: this.warnings.add,
    });
    this.errors = new ErrorWatcher(this.#device, this.warnings.add, options.mayInspect);
    this.apps = createAppControl(
      this.#device,
      this.#router,
      this.#agentReader,
      this.#shellReader,
      this.journal,
      this.errors,
    );
  }

  /** The backend that input goes through. */
  get backend(): string {
    return this.#router.expected;
  }

  get dumpsOnly(): boolean {
    return !this.backends.allowsAgent || this.backends.agent.inCooldown;
  }

  /** What serves each capability, and why. */
  reportBackends(signal?: AbortSignal): Promise<BackendUse[]> {
    return reportBackends(this.backends, signal);
  }

  describe(signal?: AbortSignal): Promise<DeviceDescription> {
    return this.#info.describe(signal);
  }

  /**
   * Undoes what ended processes left on the device, and reports it in `warnings`. `mayUndo` is
   * called only if there is something to undo.
   */
  async recover(signal?: AbortSignal, mayUndo?: () => Promise<boolean>): Promise<void> {
    const folder = this.#journalFolder;
    if (folder === undefined) return;
    const parts = { device: this.#device, info: this.#info, touch: this.touch, keys: this.keys };
    const recovery: Recovery = {
      folder,
      identify: () => this.#info.identity(signal),
      mayUndo,
      undo: (change) => undoChange(change, parts, signal),
      warn: this.warnings.add,
      signal,
    };
    await this.#recovering.run(() => recover(recovery), signal);
  }

  /** Frees the automation slot for another process, whose input will outdate what was read. */
  async standAside(): Promise<void> {
    this.#agentReader.beforeInput();
    this.#outdateCrashCheck();
    await this.backends
      .runningAgent()
      ?.releaseAutomation()
      .catch(() => undefined);
  }

  /** Clears caches and cooldowns, since another device may come back under the same serial. */
  resetDeviceState(): void {
    this.#info.clear();
    this.#frames.linkIsSlow = false;
    this.backends.resetBackoff();
  }

  async read(request: ReadRequest, signal?: AbortSignal): Promise<ScreenReading> {
    const { detail, direct } = request;
    if (detail === 'displays')
      return { displays: await this.#displays(signal), states: [], settled: true };
    const live =
      direct || this.dumpsOnly ? undefined : await this.#agentReader.read(request, signal);
    if (live) {
      this.#shellReader.arrivedAt = undefined;
      if (this.backend !== 'agent')
        await Promise.all([this.describe(signal), this.#router.choose(0, signal)]);
      return this.webPages.addTo(live, request, signal);
    }
    const [reading] = await Promise.all([
      direct && detail === 'tree'
        ? this.#dump(request, signal)
        : this.#shellReader.readState(request, signal),
      this.#prepareInput(signal),
    ]);
    return this.webPages.addTo(reading, request, signal);
  }

  frameAtRest(
    display: Display,
    rest: RestRequest,
    signal?: AbortSignal,
  ): Promise<TimedFrame | undefined> {
    return this.#fastFrames.atRest(display, rest, signal).finally(() => this.#outdateCrashCheck());
  }

  displayAt(moment: 'touch' | 'frame', id: number): Display | undefined {
    return moment === 'frame'
      ? this.#fastFrames.displayAtLastFrame(id)
      : this.#agentReader.displaysAtTouch?.find((display) => display.id === id);
  }

  expectRead(expected: boolean): void {
    this.#agentReader.readFollows = expected;
    this.#plainTouch.readFollows = expected;
  }

  locateText(request: TextRequest, signal?: AbortSignal): Promise<Rect[] | undefined> {
    return this.#agentReader.locateText(request, signal);
  }

  async frame(
    display: Display,
    signal?: AbortSignal,
    quality: FrameQuality = 'exact',
  ): Promise<Frame> {
    let frame = await this.#fastFrames.take(display, quality, signal);
    if (!frame) {
      const capturable = await this.#capturable(display, signal);
      frame = await this.#frames.capture(capturable, quality === 'fastest', signal);
      this.backends.fellBack('frames');
    }
    this.#outdateCrashCheck();
    // The on-device agent's read cannot tell that a window is secure, so the window manager is
    // asked.
    if (looksSecure(frame)) await refuseIfSecure(this.#device, display, signal);
    return frame;
  }

  async digestRows(
    display: Display,
    request: DigestRequest,
    signal?: AbortSignal,
  ): Promise<RowDigest | undefined> {
    const capturable = await this.#capturable(display, signal);
    const screencap = await screencapCommand(this.#info, capturable, signal);
    return digestRows(this.#device, this.#files, { ...request, display, screencap }, signal);
  }

  /** An MP4, made by the device's own recorder. */
  async record(
    display: Display,
    seconds: number,
    signal?: AbortSignal,
    stop?: AbortSignal,
  ): Promise<Buffer> {
    const { physicalId } = await this.#capturable(display, signal);
    if (physicalId === undefined && display.id !== 0) {
      const cause = `display ${display.id} is virtual, and this device gives its recorder no id for it`;
      throw new ThumbwrightError('CAPTURE_FAILED', cause, 'Use record_frames.');
    }
    const { recordScreen } = await import('@thumbwright/scrcpy');
    return recordScreen(this.#device, { physicalId, seconds, stop, signal });
  }

  /** Searches the whole of the chosen period first, and only then keeps the last lines. */
  readLogs(query: LogQuery = {}, signal?: AbortSignal): Promise<Logs> {
    return readLogs(this.#device, query, signal);
  }

  /** Stops the helpers, and gives scratch files a moment to be removed. The driver stays usable. */
  async close(): Promise<void> {
    this.errors.close();
    await this.keys.releaseHeld();
    const removed = Promise.race([
      this.#files.idle(),
      pause(CLOSE_WAIT_MS, undefined, { ref: false }),
    ]);
    await Promise.all([this.backends.close(), this.webPages.close(), removed]);
  }

  /** A frame may show a crash that came after the log was read ahead. */
  #outdateCrashCheck(): void {
    this.#shellReader.arrivedAt = undefined;
    this.#agentReader.arrivalHolds = false;
  }

  /** Gestures read the sink's limits without waiting, and they all read the displays first. */
  #prepareInput(signal?: AbortSignal): Promise<unknown> {
    return Promise.allSettled([this.describe(signal), this.#router.choose(0, signal)]);
  }

  async #displays(signal?: AbortSignal): Promise<Display[]> {
    const afterTap = this.#plainTouch.takeDisplayDump();
    if (afterTap) return displaysOf(this.#device, afterTap, signal);
    const read = this.#plainTouch.readFollows ? readDisplaysPacked : readDisplays;
    const ready = this.#prepareInput(signal);
    const agent = await this.backends.agentFor(undefined, signal);
    const quick = await agent?.displays(signal).catch(() => throwIfAborted(signal));
    const displays = quick ?? (await read(this.#device, signal));
    await ready;
    return displays;
  }

  async #dump(request: ReadRequest, signal?: AbortSignal): Promise<ScreenReading> {
    // There is one automation slot, and uiautomator needs it.
    await this.backends
      .runningAgent()
      ?.releaseAutomation(signal)
      .catch(() => throwIfAborted(signal));
    const reading = await this.#shellReader.dump(request, signal);
    this.backends.fellBack('tree');
    return reading;
  }

  /** Only SurfaceFlinger knows the id under which a virtual display can be captured. */
  async #capturable(display: Display, signal?: AbortSignal): Promise<Display> {
    if (!display.virtual || display.physicalId !== undefined) return display;
    return (
      (await readDisplays(this.#device, signal)).find(({ id }) => id === display.id) ?? display
    );
  }
}
