import type { AdbDevice } from '@thumbwright/adb';
import type { ReadRequest, ScreenReading, WarningListener, WindowState } from '@thumbwright/core';
import type { DeviceInfoCache } from './device-info.ts';
import type { Journal } from './journal/journal.ts';
import { keepingRotation } from './keep-rotation.ts';
import {
  readScreenState,
  SCREEN_COMMANDS,
  screenStateOf,
  type OverruledRotation,
} from './screen.ts';
import type { TempFiles } from './temp-files.ts';
import { TreeDumper, type DumpedTree } from './tree.ts';

/** A dump's file and the windows have come by then, on a slow link too. */
const FETCH_MS = 400;

interface Parts {
  device: AdbDevice;
  info: DeviceInfoCache;
  files: TempFiles;
  journal: Journal;
  warn: WarningListener;
}

/** Reads the screen with the system's own tools: `dumpsys` and `uiautomator dump`. */
export class ShellReader {
  /** Hears that a dump has ended, when the last input made `app` leave an activity. */
  onArrival: ((app: string) => void) | undefined;
  /** When that was, while nothing newer has been read. */
  arrivedAt: number | undefined;
  readonly #parts: Parts;
  readonly #trees: TreeDumper;
  /** From the last read of the window manager. One comes before each dump, or begins with it. */
  #overruled: OverruledRotation | Promise<OverruledRotation | undefined> | undefined;
  #front: WindowState | undefined;
  #frontBeforeInput: WindowState | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#trees = new TreeDumper(parts.device, parts.files);
  }

  /** Whether what was read at `onArrival` is as new as the screen that a reply would show. */
  get arrivalHolds(): boolean {
    return this.arrivedAt !== undefined && performance.now() - this.arrivedAt < FETCH_MS;
  }

  /** The displays and their windows, with no tree. */
  async readState(
    { detail, afterInput }: ReadRequest,
    signal?: AbortSignal,
  ): Promise<ScreenReading> {
    this.arrivedAt = undefined;
    if (detail === 'tree') this.#frontBeforeInput = afterInput ? this.#front : undefined;
    const reading = readScreenState(this.#parts.device, signal);
    const before = this.#overruled;
    const pending = reading.then(
      ({ overruled }) => overruled,
      () => before,
    );
    this.#overruled = pending;
    const { overruled, ...state } = await reading;
    if (this.#overruled === pending) this.#overruled = overruled;
    this.#front = state.states.find(({ focused }) => focused);
    return { ...state, settled: true };
  }

  async dump(
    { everyWindow = false, onTree }: ReadRequest,
    signal?: AbortSignal,
  ): Promise<ScreenReading> {
    this.arrivedAt = undefined;
    const onDumped = (): void => {
      onTree?.();
      const [before, now] = [this.#frontBeforeInput, this.#front];
      if (!before?.app || (before.app === now?.app && before.activity === now.activity)) return;
      this.arrivedAt = performance.now();
      this.onArrival?.(before.app);
    };
    const request = { everyWindow, commands: SCREEN_COMMANDS, onDumped };
    const dump = (): Promise<DumpedTree> => this.#trees.read(request, signal);
    const { windows, texts } = await this.#keepingRotation(dump, signal);
    const { overruled, ...state } = await screenStateOf(this.#parts.device, texts, signal);
    // The display may have turned during the dump. A lock that was put back is newer than this text.
    this.#overruled ??= overruled;
    this.#front = state.states.find(({ focused }) => focused);
    return { ...state, windows, settled: true };
  }

  async #keepingRotation(
    dump: () => Promise<DumpedTree>,
    signal?: AbortSignal,
  ): Promise<DumpedTree> {
    // A dump does not wait for a read that is under way, as it changes the lock only when it ends.
    const started = this.#overruled instanceof Promise ? dump() : undefined;
    started?.catch(() => undefined);
    const overruled = await this.#overruled;
    if (!overruled) return started ?? dump();
    const api = await this.#parts.info.api(signal);
    return keepingRotation(overruled, { ...this.#parts, api }, () => started ?? dump());
  }
}
