import { setTimeout as pause } from 'node:timers/promises';
import type { AdbDevice } from '@thumbwright/adb';
import {
  hasCode,
  Queue,
  throwIfAborted,
  ThumbwrightError,
  type Axes,
  type DeviceEvent,
  type Display,
  type Driver,
  type EventRequest,
  type Frame,
  type FrameQuality,
  type HandOverRequest,
  type KeyInput,
  type KeySource,
  type LaunchedApp,
  type Look,
  type LookRequest,
  type Rect,
  type TextRequest,
  type TouchSink,
  type TreeRequest,
  type UiWindow,
  type WindowState,
} from '@thumbwright/core';
import { AgentLink } from './backends/agent-link.ts';
import { Backends, type BackendOptions } from './backends/backends.ts';
import { Clipboard } from './backends/clipboard.ts';
import { fastFrame, looksHidden } from './backends/frames.ts';
import { RoutedKeys } from './backends/keys.ts';
import { reportBackends, type BackendUse } from './backends/report.ts';
import { ADB_ROUTE, Router } from './backends/routes.ts';
import { RoutedTouch } from './backends/touch.ts';
import { readClock } from './clock.ts';
import { withDelivery } from './commands.ts';
import { ifGiven } from './device/inspect.ts';
import { Attempts } from './diagnostics/attempt.ts';
import { CrashWatch } from './diagnostics/events.ts';
import { captureFrame, refuseIfSecure } from './frame.ts';
import { handedOver } from './hand-over.ts';
import { checkText } from './input/text.ts';
import { InputTouch } from './input/touch.ts';
import { Journal } from './journal/journal.ts';
import { recover } from './journal/recover.ts';
import { undoChange } from './journal/undo.ts';
import { resolveKeys } from './keys/names.ts';
import { findLaunchTarget, forceStop, startActivity } from './launch.ts';
import { readLogs, type LaunchMark, type LogQuery, type Logs } from './logs/read.ts';
import { findPackage, listEntrances, readPids } from './packages.ts';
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
  readonly touch: TouchSink;
  readonly backends: Backends;
  readonly clipboard: Clipboard;
  readonly journal: Journal;
  /** Where logs start by default. Plain data, so that it can be carried to another process. */
  lastLaunch?: LaunchMark;
  readonly #device: AdbDevice;
  readonly #probe: Probe;
  readonly #trees: TreeDumper;
  readonly #link: AgentLink;
  readonly #router: Router;
  readonly #keys: RoutedKeys;
  readonly #crashes: CrashWatch;
  readonly #touch: RoutedTouch;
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
    this.#crashes = new CrashWatch(this.#device);
    this.backends = new Backends(this.#device, options);
    this.clipboard = new Clipboard(this.backends);
    this.#link = new AgentLink(this.backends);
    this.#router = new Router(this.backends, this.#link);
    this.#journalFolder = options.journalFolder;
    this.journal = new Journal(
      this.#journalFolder,
      () => this.#probe.identity(),
      this.backends.warn,
    );
    this.#keys = new RoutedKeys(this.#device, this.#probe, this.#router, this.journal);
    const plain = new InputTouch(this.#device, this.#probe, (text) => this.backends.warn(text));
    this.touch = this.#touch = new RoutedTouch(this.#router, plain, this.journal);
  }

  /** The one that input goes through. */
  get backend(): string {
    return this.#router.expected;
  }

  get held(): string[] {
    return this.#keys.held;
  }

  /** What serves each capability, and why. */
  reportBackends(signal?: AbortSignal): Promise<BackendUse[]> {
    return reportBackends(this.backends, signal);
  }

  takeWarnings(): string[] {
    return this.backends.takeWarnings();
  }

  describe(signal?: AbortSignal): Promise<DeviceDescription> {
    return this.#probe.describe(signal);
  }

  /**
   * Undoes what processes that have ended left on the device, and tells of it through `takeWarnings`.
   * `mayUndo` is asked only if there is any.
   */
  async recover(signal?: AbortSignal, mayUndo?: () => Promise<boolean>): Promise<void> {
    const folder = this.#journalFolder;
    if (folder === undefined) return;
    const parts = {
      device: this.#device,
      probe: this.#probe,
      touch: this.#touch,
      keys: this.#keys,
    };
    await this.#recovering.run(
      () =>
        recover({
          folder,
          identify: () => this.#probe.identity(signal),
          mayUndo,
          undo: (change) => undoChange(change, parts, signal),
          tell: this.backends.warn,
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

  async displays(signal?: AbortSignal): Promise<Display[]> {
    // Gestures read the sink's limits without waiting, and they all look at the displays first.
    const ready = Promise.allSettled([this.describe(signal), this.#router.choose(0, signal)]);
    const agent = await this.backends.agentFor(undefined, signal);
    const quick = await agent?.displays(signal).catch(() => throwIfAborted(signal));
    const displays = quick ?? (await readDisplays(this.#device, signal));
    await ready;
    return displays;
  }

  async look(request: LookRequest, signal?: AbortSignal): Promise<Look | undefined> {
    const look = await this.#link.look(request, signal);
    if (look && this.backend !== 'agent')
      await Promise.all([this.describe(signal), this.#router.choose(0, signal)]);
    return look;
  }

  lookAhead(wanted: boolean): void {
    this.#link.lookAhead = wanted;
  }

  locateText(request: TextRequest, signal?: AbortSignal): Promise<Rect[] | undefined> {
    return this.#link.locateText(request, signal);
  }

  windows(signal?: AbortSignal): Promise<WindowState[]> {
    return readWindows(this.#device, signal);
  }

  async tree(request: TreeRequest, signal?: AbortSignal): Promise<UiWindow[]> {
    // There is one automation slot, and uiautomator needs it.
    await this.backends
      .runningAgent()
      ?.releaseAutomation(signal)
      .catch(() => throwIfAborted(signal));
    return this.#trees.read(request, signal);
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

  key(input: KeyInput, signal?: AbortSignal): Promise<string[]> {
    return this.#keys.press(input, signal);
  }

  checkKeys(keys: string[], source: KeySource): void {
    resolveKeys(keys, source);
  }

  axes(axes: Axes, display: number | undefined, signal?: AbortSignal): Promise<void> {
    return this.#keys.axes(axes, display, signal);
  }

  releaseHeld(): Promise<void> {
    return this.#keys.releaseHeld();
  }

  checkText(text: string): void {
    if (!this.backends.mayHaveFastInput) checkText(text);
  }

  type(text: string, display: number, signal?: AbortSignal): Promise<void> {
    return this.#keys.type(text, display, signal);
  }

  erase(current: string, display: number, signal?: AbortSignal): Promise<void> {
    return this.#keys.erase(current, display, signal);
  }

  async launch(
    name: string,
    { display, restart }: { display: number; restart: boolean },
    signal?: AbortSignal,
  ): Promise<LaunchedApp> {
    const device = this.#device;
    const attempts = new Attempts(signal);
    const target = await withDelivery('not_sent', () =>
      findLaunchTarget(device, name, attempts, signal),
    );
    const { app, activity } = target;
    const pids = (): Promise<number[] | undefined> => ifGiven(readPids(device, app, signal));
    const before = restart ? await withDelivery('not_sent', pids) : undefined;
    if (restart) await forceStop(device, app, signal);
    const at = await withDelivery('not_sent', () => readClock(device, signal));
    const { resumed } = await this.#router.along(ADB_ROUTE, () =>
      startActivity(device, target, display, signal),
    );
    this.lastLaunch = { app, at };
    const launched: LaunchedApp = { app, activity };
    if (attempts.notes.length > 0) {
      launched.notes = attempts.notes.map((note) => `its TV entry was passed over, as ${note}`);
    }
    // Android ignores a force-stop of a protected app, such as a device owner, without a word.
    if (resumed && before?.length) {
      const after = await withDelivery('sent', pids);
      launched.survived = after?.some((pid) => before.includes(pid));
    }
    return launched;
  }

  handedOver(request: HandOverRequest, signal?: AbortSignal): Promise<boolean> {
    const launchedAt = this.lastLaunch?.app === request.app ? this.lastLaunch.at : undefined;
    return handedOver(this.#device, request, launchedAt, signal);
  }

  async stop(name: string, signal?: AbortSignal): Promise<string> {
    const app = await withDelivery('not_sent', async () =>
      findPackage(this.#device, name, await listEntrances(this.#device, signal), signal),
    );
    await this.#router.along(ADB_ROUTE, () => forceStop(this.#device, app, signal));
    return app;
  }

  async events(request: EventRequest, signal?: AbortSignal): Promise<DeviceEvent[]> {
    return [
      ...this.#link.takeToasts(request.since),
      ...(await this.#crashes.read(request, signal)),
    ];
  }

  /** Searches the whole of the chosen period first, and only then keeps the last lines. */
  readLogs(query: LogQuery = {}, signal?: AbortSignal): Promise<Logs> {
    return readLogs(this.#device, query, this.lastLaunch, signal);
  }

  /** Stops the helpers, and gives dump files a moment to be removed. The driver stays usable. */
  async close(): Promise<void> {
    await this.releaseHeld();
    const removed = Promise.race([
      this.#trees.idle(),
      pause(CLOSE_WAIT_MS, undefined, { ref: false }),
    ]);
    await Promise.all([this.backends.close(), removed]);
  }

  /** Only SurfaceFlinger knows the id under which a virtual display can be captured. */
  async #capturable(display: Display, signal?: AbortSignal): Promise<Display> {
    if (!display.virtual || display.physicalId !== undefined) return display;
    return (
      (await readDisplays(this.#device, signal)).find(({ id }) => id === display.id) ?? display
    );
  }
}
