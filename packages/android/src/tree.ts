import type { AdbDevice, ShellResult } from '@thumbwright/adb';
import { hasCode, Queue, sleep, ThumbwrightError, type UiWindow } from '@thumbwright/core';
import { parseDump } from '@thumbwright/ui-tree';
import { outputOf, runReadOnly, summarizeFailure } from './commands.ts';
import { readJoined } from './joined-commands.ts';
import type { TempFiles } from './temp-files.ts';

// uiautomator starts a JVM, then waits up to 10 s for the screen to go idle.
// DumpCommand.run: https://cs.android.com/android/platform/superproject/+/android-15.0.0_r36:frameworks/base/cmds/uiautomator/cmds/uiautomator/src/com/android/commands/uiautomator/DumpCommand.java;l=91
const DUMP_TIMEOUT_MS = 25_000;
const RETRY_MS = 300;
const KILLED = 137;

export interface TreeRequest {
  everyWindow: boolean;
  /** Commands to run after the dump, in the round trip that fetches its file. */
  commands: readonly (readonly string[])[];
  /** Called as soon as a dump has ended. */
  onDumped?: () => void;
}

export interface DumpedTree {
  windows: UiWindow[];
  /** What the request's commands printed. */
  texts: Buffer[];
}

/** Reads the tree with `uiautomator dump`. */
export class TreeDumper {
  readonly #device: AdbDevice;
  readonly #files: TempFiles;
  // Android serves one automation client at a time, and kills the second.
  // UiAutomationManager.registerUiTestAutomationServiceLocked: https://cs.android.com/android/platform/superproject/+/android-15.0.0_r36:frameworks/base/services/accessibility/java/com/android/server/accessibility/UiAutomationManager.java;l=110
  readonly #queue = new Queue();

  constructor(device: AdbDevice, files: TempFiles) {
    this.#device = device;
    this.#files = files;
  }

  read(request: TreeRequest, signal?: AbortSignal): Promise<DumpedTree> {
    return this.#queue.run(async () => {
      const all = request.everyWindow ? await this.#dumpEveryWindow(request, signal) : undefined;
      if (all?.windows.some(({ roots }) => roots.length > 0)) return all;
      return retry(() => this.#dump([], request, signal), signal);
    }, signal);
  }

  /** `--windows` is undocumented, and writes nothing when the window list is not ready. */
  async #dumpEveryWindow(
    request: TreeRequest,
    signal: AbortSignal | undefined,
  ): Promise<DumpedTree | undefined> {
    // AccessibilityNodeInfoDumper.dumpWindowsToFile: https://cs.android.com/android/platform/superproject/+/android-15.0.0_r36:frameworks/base/cmds/uiautomator/library/core-src/com/android/uiautomator/core/AccessibilityNodeInfoDumper.java;l=115
    try {
      return await retry(() => this.#dump(['--windows'], request, signal), signal);
    } catch (error) {
      if (hasCode(error, 'DUMP_FAILED')) return undefined;
      throw error;
    }
  }

  #dump(
    flags: string[],
    { commands, onDumped }: TreeRequest,
    signal: AbortSignal | undefined,
  ): Promise<DumpedTree> {
    // A failed dump exits with 0 and leaves any old file, so each gets a name of its own.
    // DumpCommand.run: https://cs.android.com/android/platform/superproject/+/android-15.0.0_r36:frameworks/base/cmds/uiautomator/cmds/uiautomator/src/com/android/commands/uiautomator/DumpCommand.java;l=102
    return this.#files.use('.xml', async (path) => {
      // The dump is a command of its own, since a hang-up would not reach it inside a script.
      const argv = ['uiautomator', 'dump', ...flags, path];
      const dump = await runReadOnly(this.#device, argv, { signal, timeoutMs: DUMP_TIMEOUT_MS });
      checkDump(dump);
      onDumped?.();
      const [xml, ...texts] = await readJoined(this.#device, commands, { takeFile: path, signal });
      if (xml?.length) return { windows: parseDump(xml), texts };
      throw new ThumbwrightError(
        'DUMP_FAILED',
        `uiautomator wrote no file, and said ${summarizeFailure(dump)}`,
        'Check that the device has free storage, then retry or take a screenshot.',
      );
    });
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
