import type { AdbDevice, ShellResult } from '@thumbwright/adb';
import { throwIfAborted, ThumbwrightError, type Display, type Frame } from '@thumbwright/core';
import { runReadOnly, summarizeFailure } from './commands.ts';
import type { DeviceInfoCache } from './device-info.ts';
import { readWindows } from './screen.ts';
import { decodeScreencap } from './screencap.ts';

// Room for an 8K panel, and time for a large frame over poor Wi-Fi.
const CAPTURE = { maxBytes: 160 * 1024 * 1024, timeoutMs: 30_000 };
const LAST_API_WITH_LAYER_STACK = 31;

/** Captures raw pixels, as encoding a PNG on the device takes longer than sending them. */
export async function captureFrame(
  device: AdbDevice,
  info: DeviceInfoCache,
  display: Display,
  signal?: AbortSignal,
): Promise<Frame> {
  const argv = ['screencap', ...(await displayArgs(info, display, signal))];
  const result = await runReadOnly(device, argv, { ...CAPTURE, signal });
  const frame = result.exitCode === 0 ? decodeScreencap(result.stdout) : undefined;
  if (frame) return frame;

  await refuseIfSecure(device, display, signal);
  throw new ThumbwrightError(
    'CAPTURE_FAILED',
    `screencap gave no picture of display ${display.id}: ${describeOutput(result)}`,
    display.on ? 'Retry, or use observe.' : 'Turn the display on, then retry.',
  );
}

export async function refuseIfSecure(
  device: AdbDevice,
  display: Display,
  signal?: AbortSignal,
): Promise<void> {
  const windows = await readWindows(device, signal).catch(() => []);
  throwIfAborted(signal);
  if (windows.some((state) => state.display === display.id && state.secure)) {
    throw new ThumbwrightError(
      'SECURE_SCREEN',
      'a window on screen forbids capture (FLAG_SECURE)',
      'Use observe, which can still read it.',
    );
  }
}

async function displayArgs(
  info: DeviceInfoCache,
  display: Display,
  signal?: AbortSignal,
): Promise<string[]> {
  if (display.physicalId !== undefined) return ['-d', display.physicalId];
  if (display.id === 0) return [];
  // A display's layer stack has the same number as its logical id.
  // SurfaceFlinger::captureDisplay: https://github.com/LineageOS/android_frameworks_native/blob/76821db/services/surfaceflinger/SurfaceFlinger.cpp#L6013
  if ((await info.api(signal)) <= LAST_API_WITH_LAYER_STACK) return ['-d', String(display.id)];
  throw new ThumbwrightError(
    'CAPTURE_FAILED',
    `display ${display.id} is virtual, and this device gives screencap no id for it`,
    'Use observe on that display.',
  );
}

function describeOutput(result: ShellResult): string {
  const { stdout } = result;
  if (!stdout.includes(0)) return summarizeFailure(result);
  return `its ${stdout.length} bytes are cut short or in an unknown pixel format`;
}
