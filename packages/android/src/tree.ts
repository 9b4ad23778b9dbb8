import { randomUUID } from 'node:crypto';
import type { AdbDevice, ShellResult } from '@thumbwright/adb';
import { hasCode, Queue, sleep, ThumbwrightError, type UiWindow } from '@thumbwright/core';
import { parseDump } from '@thumbwright/ui-tree';
import { outputOf, runReadOnly, summarizeFailure } from './commands.ts';

// uiautomator starts a JVM, then waits up to 10 s for the screen to go idle.
// DumpCommand.run: https://cs.android.com/android/platform/superproject/+/android-15.0.0_r36:frameworks/base/cmds/uiautomator/cmds/uiautomator/src/com/android/commands/uiautomator/DumpCommand.java;l=91
const DUMP_TIMEOUT_MS = 25_000;
const REMOVE_TIMEOUT_MS = 2000;
const MAX_REMOVED_AT_ONCE = 100;
const RETRY_MS = 300;
const KILLED = 137;

/** Reads the tree with `uiautomator dump`. */
export class TreeDumper {
  readonly #device: AdbDevice;
  // Android serves one automation client at a time, and kills the second.
  // UiAutomationManager.registerUiTestAutomationServiceLocked: https://cs.android.com/android/platform/superproject/+/android-15.0.0_r36:frameworks/base/services/accessibility/java/com/android/server/accessibility/UiAutomationManager.java;l=110
  readonly #queue = new Queue();
  readonly #removals = new Set<Promise<unknown>>();
  /** Files still to be removed. One whose removal is cut off goes with the next. */
  readonly #toRemove = new Set<string>();

  constructor(device: AdbDevice) {
    this.#device = device;
  }

  read(everyWindow: boolean, signal?: AbortSignal): Promise<UiWindow[]> {
    return this.#queue.run(async () => {
      const windows = everyWindow ? await this.#dumpEveryWindow(signal) : [];
      if (windows.some(({ roots }) => roots.length > 0)) return windows;
      return retry(() => this.#dump([], signal), signal);
    }, signal);
  }

  /** Resolves once the dumps that were started have ended and their files are gone. */
  async idle(): Promise<void> {
    await this.#queue.run(async () => {
      await Promise.all(this.#removals);
      if (this.#toRemove.size > 0) await this.#remove();
    });
  }

  /** `--windows` is undocumented, and writes nothing when the window list is not ready. */
  async #dumpEveryWindow(signal: AbortSignal | undefined): Promise<UiWindow[]> {
    // AccessibilityNodeInfoDumper.dumpWindowsToFile: https://cs.android.com/android/platform/superproject/+/android-15.0.0_r36:frameworks/base/cmds/uiautomator/library/core-src/com/android/uiautomator/core/AccessibilityNodeInfoDumper.java;l=115
    try {
      return await retry(() => this.#dump(['--windows'], signal), signal);
    } catch (error) {
      if (hasCode(error, 'DUMP_FAILED')) return [];
      throw error;
    }
  }

  async #dump(flags: string[], signal: AbortSignal | undefined): Promise<UiWindow[]> {
    // A failed dump exits with 0 and leaves any old file, so each gets a name of its own.
    // DumpCommand.run: https://cs.android.com/android/platform/superproject/+/android-15.0.0_r36:frameworks/base/cmds/uiautomator/cmds/uiautomator/src/com/android/commands/uiautomator/DumpCommand.java;l=102
    const path = `/data/local/tmp/thumbwright-${randomUUID()}.xml`;
    let ended = false;
    try {
      const argv = ['uiautomator', 'dump', ...flags, path];
      const dump = await runReadOnly(this.#device, argv, { signal, timeoutMs: DUMP_TIMEOUT_MS });
      ended = true;
      checkDump(dump);
      const file = await runReadOnly(this.#device, ['cat', path], { signal });
      if (file.exitCode === 0 && file.stdout.length > 0) return parseDump(file.stdout);
      throw new ThumbwrightError(
        'DUMP_FAILED',
        `uiautomator wrote no file, and said ${summarizeFailure(dump)}`,
        'Check that the device has free storage, then retry or take a screenshot.',
      );
    } finally {
      this.#toRemove.add(path);
      void this.#remove();
      // A dump that was cut off may yet write its file, so the next removal names it again.
      if (!ended) this.#toRemove.add(path);
    }
  }

  #remove(): Promise<unknown> {
    const paths = [...this.#toRemove].slice(0, MAX_REMOVED_AT_ONCE);
    for (const path of paths) this.#toRemove.delete(path);
    const removal: Promise<unknown> = this.#device
      .shell(['rm', '-f', ...paths], { timeoutMs: REMOVE_TIMEOUT_MS })
      .catch(() => paths.map((path) => this.#toRemove.add(path)))
      .then(() => this.#removals.delete(removal));
    this.#removals.add(removal);
    return removal;
  }
}

/** Retries once: a window in transition has no root yet, and another tool's dump is soon over. */
async function retry<T>(work: () => Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!hasCode(error, 'DUMP_FAILED', 'AUTOMATION_BUSY')) throw error;
    await sleep(RETRY_MS, signal);
    return work();
  }
}

function checkDump(result: ShellResult): void {
  const said = outputOf(result);
  if (said.includes('could not get idle state')) {
    throw new ThumbwrightError(
      'SCREEN_NOT_IDLE',
      'the screen keeps changing, so uiautomator cannot read it',
      'Take a screenshot and act on its points, or pause the animation or video.',
    );
  }
  if (result.exitCode === KILLED || /already registered|^Killed\b/m.test(said)) {
    throw new ThumbwrightError(
      'AUTOMATION_BUSY',
      "another tool holds the device's one UI automation connection",
      'Stop it (Appium, Maestro, uiautomator2, an instrumented test or another agent), then retry.',
    );
  }
  if (said.includes('null root node')) {
    throw new ThumbwrightError(
      'DUMP_FAILED',
      'uiautomator found no window to read',
      'Wake the screen or wait for the app to open, then retry.',
    );
  }
}
