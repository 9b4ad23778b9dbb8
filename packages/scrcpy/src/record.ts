import { randomUUID } from 'node:crypto';
import type { AdbDevice, ShellResult } from '@thumbwright/adb';
import {
  asError,
  badArgument,
  hasCode,
  polls,
  quote,
  sleep,
  throwIfAborted,
  ThumbwrightError,
} from '@thumbwright/core';
import { isWholeMp4 } from './mp4.ts';
import { checkWhole } from './options.ts';

export interface RecordOptions {
  /** The compositor's id for the display. By default, the main display. */
  physicalId?: string;
  /** Up to 180, or 1800 from Android 14. */
  seconds: number;
  /** The bit rate is chosen to fit. 128 MiB by default. */
  maxBytes?: number;
  /** Ends the recording early, and keeps it. */
  stop?: AbortSignal;
  signal?: AbortSignal;
}

const MAX_SECONDS = 1800;
const MAX_SECONDS_BEFORE_API_34 = 180;
const MIN_BIT_RATE = 100_000;
const MAX_BIT_RATE = 8_000_000;
/** Encoders overshoot. */
const BUDGET_SHARE = 0.7;
// While it starts, screenrecord creates its file twice, and a hang-up does not stop that.
// main and recordScreen: https://github.com/LineageOS/android_frameworks_av/blob/34fa5d1/cmds/screenrecord/screenrecord.cpp#L1394
const START_UP_MS = 1500;
const SMALL_OUTPUT = 64 * 1024;
/** How long screenrecord may take to finish its file after it was stopped. */
const FINISH_MS = 10_000;

/** In seconds. */
export const longestRecording = (api: number): number =>
  api >= 34 ? MAX_SECONDS : MAX_SECONDS_BEFORE_API_34;

/** Records a display with the device's own `screenrecord`, and gives the MP4. */
export async function recordScreen(device: AdbDevice, options: RecordOptions): Promise<Buffer> {
  const { physicalId, seconds, maxBytes = 128 * 1024 * 1024, stop, signal } = options;
  checkWhole('the length in seconds', seconds, 1, MAX_SECONDS);
  checkWhole('the size limit in bytes', maxBytes, 1, 2 ** 31 - 1);
  if (physicalId !== undefined && !/^\d{1,20}$/.test(physicalId)) {
    const cause = `${quote(physicalId, 40)} is not a physical display id`;
    throw badArgument(cause, 'Give it in decimal digits.');
  }
  if (seconds > MAX_SECONDS_BEFORE_API_34) await checkLongRecording(device, signal);
  throwIfAborted(signal);

  const fitting = Math.floor((maxBytes * 8 * BUDGET_SHARE) / seconds);
  const path = `/data/local/tmp/thumbwright-${randomUUID()}.mp4`;
  const bitRate = Math.max(MIN_BIT_RATE, Math.min(MAX_BIT_RATE, fitting));
  const limits = ['--bit-rate', String(bitRate), '--time-limit', String(seconds)];
  const display = physicalId === undefined ? [] : ['--display-id', physicalId];
  const argv = ['screenrecord', ...display, ...limits, path];
  const startedAt = performance.now();
  let result: ShellResult | undefined;
  try {
    // Cancelling closes the connection, and screenrecord stops on the SIGHUP.
    // signalCatcher: https://github.com/LineageOS/android_frameworks_av/blob/34fa5d1/cmds/screenrecord/screenrecord.cpp#L144
    const timeoutMs = seconds * 1000 + 20_000;
    const either = AbortSignal.any([signal, stop].filter((each) => each !== undefined));
    result = await device
      .shell(argv, { signal: either, timeoutMs, maxBytes: SMALL_OUTPUT })
      .catch((error: unknown) => {
        if (!stop?.aborted || signal?.aborted) throw error;
        return undefined;
      });
    if (result && result.exitCode !== 0) throw refused(result);
    return await fetchRecording(device, path, maxBytes, result ? 0 : FINISH_MS, signal);
  } catch (error) {
    // Recording is not an action, so there is no delivery to report.
    throw Object.assign(asError(error), { delivery: undefined });
  } finally {
    if (!result) await sleep(startedAt + START_UP_MS - performance.now());
    const removal = device.shell(['rm', '-f', path], { timeoutMs: 5000, maxBytes: SMALL_OUTPUT });
    await removal.catch(() => undefined);
  }
}

async function checkLongRecording(device: AdbDevice, signal?: AbortSignal): Promise<void> {
  const options = { signal, maxBytes: SMALL_OUTPUT };
  const { stdout } = await device.shell(['getprop', 'ro.build.version.sdk'], options);
  if (longestRecording(Number(stdout.toString())) === MAX_SECONDS) return;
  const cause = `before Android 14 a recording lasts at most ${MAX_SECONDS_BEFORE_API_34} s`;
  throw new ThumbwrightError('UNSUPPORTED', cause, 'Record it in parts.');
}

async function fetchRecording(
  device: AdbDevice,
  path: string,
  maxBytes: number,
  waitMs: number,
  signal?: AbortSignal,
): Promise<Buffer> {
  const options = { signal, maxBytes, timeoutMs: 180_000 };
  let length = 0;
  for await (const _last of polls(waitMs, signal)) {
    const { stdout } = await device.shell(['cat', path], options).catch((error: unknown) => {
      if (!hasCode(error, 'TOO_LARGE')) throw error;
      const cause = `the recording is over ${maxBytes} bytes`;
      throw new ThumbwrightError('TOO_LARGE', cause, 'Record for a shorter time.');
    });
    if (isWholeMp4(stdout)) return stdout;
    length = stdout.length;
  }
  throw new ThumbwrightError(
    'CAPTURE_FAILED',
    `screenrecord left ${length} bytes that are not a whole MP4`,
    'Check that the screen is on and that the device has free storage, then retry.',
  );
}

function refused({ stdout, stderr, exitCode }: ShellResult): ThumbwrightError {
  const said = `${stderr.toString()}\n${stdout.toString()}`.trim();
  const cause = `screenrecord failed with exit code ${exitCode}: ${quote(said, 300)}`;
  if (exitCode === 127) {
    return new ThumbwrightError(
      'UNSUPPORTED',
      'this device has no screenrecord',
      'Take screenshots.',
    );
  }
  if (/display id|display (config|state)/i.test(said)) {
    const hint = 'It records physical displays only. Take screenshots of a virtual one.';
    return new ThumbwrightError('UNSUPPORTED', cause, hint);
  }
  const hint = 'Check that the screen is on and that nothing else is recording it, then retry.';
  return new ThumbwrightError('CAPTURE_FAILED', cause, hint);
}
