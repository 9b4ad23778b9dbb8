import { setTimeout as pause } from 'node:timers/promises';
import type { AdbDevice } from '@thumbwright/adb';
import {
  hasCode,
  type Display,
  type Driver,
  type Frame,
  type KeyInput,
  type LaunchedApp,
  type TouchSink,
  type TreeRequest,
  type UiWindow,
  type WindowState,
} from '@thumbwright/core';
import { readClock } from './clock.ts';
import { withDelivery } from './commands.ts';
import { captureFrame } from './frame.ts';
import { displayArgs, sendInput, sendInputs } from './input/send.ts';
import { checkText, erasingArgs, typingArgs } from './input/text.ts';
import { InputTouch } from './input/touch.ts';
import { planPress } from './keys/press.ts';
import { findLaunchTarget, forceStop, startActivity } from './launch.ts';
import { readLogs, type LaunchMark, type LogQuery, type Logs } from './logs/read.ts';
import { findPackage, listEntrances } from './packages.ts';
import { Probe, type DeviceDescription } from './probe.ts';
import { readDisplays, readWindows } from './screen.ts';
import { TreeDumper } from './tree.ts';

const CLOSE_WAIT_MS = 1000;

/** Drives one device with nothing but the commands that Android ships. */
export class AndroidDriver implements Driver {
  readonly id: string;
  readonly backend = 'adb';
  readonly touch: TouchSink;
  /** Where logs start by default. Plain data, so that it can be carried to another process. */
  lastLaunch?: LaunchMark;
  readonly #device: AdbDevice;
  readonly #probe: Probe;
  readonly #trees: TreeDumper;

  constructor(device: AdbDevice) {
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
    this.touch = new InputTouch(this.#device, this.#probe);
  }

  describe(signal?: AbortSignal): Promise<DeviceDescription> {
    return this.#probe.describe(signal);
  }

  /** Drops what was probed. Another device may come back under the same serial. */
  forget(): void {
    this.#probe.forget();
  }

  async displays(signal?: AbortSignal): Promise<Display[]> {
    // Gestures read `touch.slow` without waiting, and they all ask for the displays first.
    const probed = Promise.allSettled([this.describe(signal)]);
    const displays = await readDisplays(this.#device, signal);
    await probed;
    return displays;
  }

  windows(signal?: AbortSignal): Promise<WindowState[]> {
    return readWindows(this.#device, signal);
  }

  tree(request: TreeRequest, signal?: AbortSignal): Promise<UiWindow[]> {
    return this.#trees.read(request, signal);
  }

  frame(display: Display, signal?: AbortSignal): Promise<Frame> {
    return captureFrame(this.#device, this.#probe, display, signal);
  }

  async key(input: KeyInput, signal?: AbortSignal): Promise<string[]> {
    const { names, args } = await withDelivery('not_sent', async () =>
      planPress(input, await this.describe(signal)),
    );
    await sendInput(this.#device, args, signal, input.holdMs);
    return names;
  }

  checkText(text: string): void {
    checkText(text);
  }

  async type(text: string, display: number, signal?: AbortSignal): Promise<void> {
    checkText(text);
    await this.#sendKeys(typingArgs(text), display, signal);
  }

  erase(current: string, display: number, signal?: AbortSignal): Promise<void> {
    return this.#sendKeys(erasingArgs(current), display, signal);
  }

  async launch(
    name: string,
    { display, restart }: { display: number; restart: boolean },
    signal?: AbortSignal,
  ): Promise<LaunchedApp> {
    const device = this.#device;
    const target = await withDelivery('not_sent', () => findLaunchTarget(device, name, signal));
    if (restart) await forceStop(device, target.app, signal);
    const at = await withDelivery('not_sent', () => readClock(device, signal));
    await startActivity(device, target, display, signal);
    this.lastLaunch = { app: target.app, at };
    return { app: target.app, activity: target.activity };
  }

  async stop(name: string, signal?: AbortSignal): Promise<string> {
    const app = await withDelivery('not_sent', async () =>
      findPackage(this.#device, name, await listEntrances(this.#device, signal), signal),
    );
    await forceStop(this.#device, app, signal);
    return app;
  }

  /** Searches the whole of the chosen period first, and only then keeps the last lines. */
  readLogs(query: LogQuery = {}, signal?: AbortSignal): Promise<Logs> {
    return readLogs(this.#device, query, this.lastLaunch, signal);
  }

  /** Gives dump files a moment to be removed. The driver stays usable. */
  async close(): Promise<void> {
    await Promise.race([this.#trees.idle(), pause(CLOSE_WAIT_MS, undefined, { ref: false })]);
  }

  async #sendKeys(parts: string[][], display: number, signal?: AbortSignal): Promise<void> {
    const { input } = await withDelivery('not_sent', () => this.describe(signal));
    const target = displayArgs(input, display);
    const calls = parts.map((args) => [...target, ...args]);
    await sendInputs(this.#device, calls, signal);
  }
}
