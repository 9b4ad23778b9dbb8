import { sh, type AdbDevice, type ShellResult } from '@thumbwright/adb';
import {
  throwIfAborted,
  ThumbwrightError,
  withScope,
  type Display,
  type Frame,
} from '@thumbwright/core';
import { runReadOnly, summarizeFailure } from './commands.ts';
import type { DeviceInfoCache } from './device-info.ts';
import { gunzipOutput } from './joined-commands.ts';
import { readWindows } from './screen.ts';
import { decodeScreencap } from './screencap.ts';
import { ScreencapReader } from './screencap-reader.ts';

// Room for an 8K panel, and time for a large frame over poor Wi-Fi.
const CAPTURE = { name: 'screencap', maxBytes: 160 * 1024 * 1024, timeoutMs: 30_000 };
const LAST_API_WITH_LAYER_STACK = 31;
/** A phone's `gzip -1` takes about 20 MB a second, so it pays on a link that is slower than that. */
const SLOW_BYTES_PER_MS = 12_000;
const MEASURE_MS = 250;

/** Captures raw pixels, as a phone is slow to encode a PNG. It gzips them once the link proves slow. */
export class FrameCapturer {
  /** Found out during a raw frame, which is then given up. */
  linkIsSlow = false;
  readonly #device: AdbDevice;
  readonly #info: DeviceInfoCache;

  constructor(device: AdbDevice, info: DeviceInfoCache) {
    this.#device = device;
    this.#info = info;
  }

  /** A frame `forEncoding` is likely to be shown or saved, and not compared. */
  async capture(display: Display, forEncoding: boolean, signal?: AbortSignal): Promise<Frame> {
    const argv = await screencapCommand(this.#info, display, signal);
    const reader = new ScreencapReader(forEncoding);
    const raw = this.linkIsSlow ? undefined : await this.#rawUnlessSlow(argv, reader, signal);
    const result = raw ?? (await this.#gzipped(argv, display, signal));
    const frame = raw ? reader.frame() : decodeScreencap(result.stdout);
    if (frame && result.exitCode === 0) return frame;

    await refuseIfSecure(this.#device, display, signal);
    throw new ThumbwrightError(
      'CAPTURE_FAILED',
      `screencap gave no picture of display ${display.id}: ${describeOutput(result, raw && reader)}`,
      display.on ? 'Retry, or use observe.' : 'Turn the display on, then retry.',
    );
  }

  #rawUnlessSlow(
    argv: string[],
    reader: ScreencapReader,
    signal?: AbortSignal,
  ): Promise<ShellResult | undefined> {
    return withScope([signal], async (scope, abort) => {
      let firstAt: number | undefined;
      let givenUp = false;
      const onStdout = (chunk: Buffer): void => {
        reader.add(chunk);
        const { bytes } = reader;
        // A warning may come long before the picture does.
        if (bytes < 4096) return;
        const ms = performance.now() - (firstAt ??= performance.now());
        if (ms < MEASURE_MS || bytes / ms > SLOW_BYTES_PER_MS) return;
        this.linkIsSlow = givenUp = true;
        abort();
      };
      try {
        const options = { ...CAPTURE, onStdout, lendStdout: true, signal: scope };
        return await runReadOnly(this.#device, argv, options);
      } catch (error) {
        if (givenUp) return undefined;
        throw error;
      }
    });
  }

  async #gzipped(argv: string[], display: Display, signal?: AbortSignal): Promise<ShellResult> {
    const script = sh`${argv} | gzip -1`;
    const result = await runReadOnly(this.#device, script.argv, { ...CAPTURE, signal });
    const expectedBytes = 4 * display.width * display.height + 4096;
    const stdout = await gunzipOutput(result, CAPTURE.maxBytes, expectedBytes);
    return { ...result, stdout: stdout ?? result.stdout };
  }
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

export async function screencapCommand(
  info: DeviceInfoCache,
  display: Display,
  signal?: AbortSignal,
): Promise<string[]> {
  if (display.physicalId !== undefined) return ['screencap', '-d', display.physicalId];
  if (display.id === 0) return ['screencap'];
  // A display's layer stack has the same number as its logical id.
  // SurfaceFlinger::captureDisplay: https://github.com/LineageOS/android_frameworks_native/blob/76821db/services/surfaceflinger/SurfaceFlinger.cpp#L6013
  if ((await info.api(signal)) <= LAST_API_WITH_LAYER_STACK)
    return ['screencap', '-d', String(display.id)];
  throw new ThumbwrightError(
    'CAPTURE_FAILED',
    `display ${display.id} is virtual, and this device gives screencap no id for it`,
    'Use observe on that display.',
  );
}

function describeOutput(result: ShellResult, reader?: ScreencapReader): string {
  const stdout = reader ? reader.unread : result.stdout;
  if (stdout && !stdout.includes(0)) return summarizeFailure({ ...result, stdout });
  return `its ${stdout?.length ?? reader?.bytes} bytes are cut short or in an unknown pixel format`;
}
