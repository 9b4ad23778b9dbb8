import type { AdbDevice } from '@thumbwright/adb';
import {
  hasCode,
  quote,
  ThumbwrightError,
  type Display,
  type WindowState,
} from '@thumbwright/core';
import { parseDisplays, parseSurfaceFlingerDisplays, parseWindows } from '@thumbwright/display';
import { readText, runReadOnly } from './commands.ts';

export async function readDisplays(device: AdbDevice, signal?: AbortSignal): Promise<Display[]> {
  const dump = await readText(device, ['dumpsys', 'display'], { signal });
  const displays = parseDisplays(dump);
  if (displays.length === 0) throw unreadable('displays', dump);
  if (!displays.some(({ virtual }) => virtual)) return displays;
  try {
    const ids = await runReadOnly(device, ['dumpsys', 'SurfaceFlinger', '--display-id'], {
      signal,
    });
    return parseDisplays(dump, parseSurfaceFlingerDisplays(ids.stdout));
  } catch (error) {
    // Only the capture of a virtual display depends on this.
    if (hasCode(error, 'TOO_LARGE')) return displays;
    throw error;
  }
}

export async function readWindows(device: AdbDevice, signal?: AbortSignal): Promise<WindowState[]> {
  const [displays, windows] = await Promise.all([
    runReadOnly(device, ['dumpsys', 'window', 'displays'], { signal }),
    runReadOnly(device, ['dumpsys', 'window', 'windows'], { signal }),
  ]);
  const states = parseWindows(displays.stdout, windows.stdout);
  if (states.length > 0) return states;
  throw unreadable('windows', displays.stderr.toString() + displays.stdout.toString());
}

function unreadable(what: string, dump: string): ThumbwrightError {
  return new ThumbwrightError(
    'COMMAND_FAILED',
    `dumpsys lists no ${what}; it says ${quote(dump.trim(), 120)}`,
    'Check that the device has finished booting, then retry.',
  );
}
