import { createReadStream } from 'node:fs';
import type { AdbDevice, ShellOptions } from '@thumbwright/adb';
import { quote, throwIfAborted, ThumbwrightError } from '@thumbwright/core';
import { reportsFailure, withDelivery } from '../commands.ts';
import type { Apk } from './apk.ts';
import { requireApp } from './inspect.ts';
import { installFailure } from './install-failure.ts';
import type { AppDetails } from './package-dump.ts';

export interface InstallOptions {
  user: number;
  grantPermissions?: boolean;
  allowDowngrade?: boolean;
  /** Reports the bytes sent. Android's own work begins when all are sent. */
  onProgress?: (sent: number, total: number) => void;
  signal?: AbortSignal;
}

/** Poor Wi-Fi still carries 100 KB a second. */
const SLOWEST_BYTES_PER_MS = 100;
/** Android compiles the app, and may wait for a person to answer a prompt. */
const COMMIT_TIMEOUT_MS = 300_000;
const ABANDON_TIMEOUT_MS = 2000;

/** Installs or updates the app that `readApks` gave, and reads it back. */
export async function installApp(
  device: AdbDevice,
  apks: readonly [Apk, ...Apk[]],
  { user, grantPermissions, allowDowngrade, onProgress, signal }: InstallOptions,
): Promise<AppDetails> {
  const [{ app }] = apks;
  const pm = async (args: (string | number)[], options: ShellOptions): Promise<string> => {
    const result = await device.shell(['cmd', 'package', ...args.map(String)], options);
    const said = result.stdout.toString();
    if (reportsFailure(result) || !/^Success/m.test(said)) throw installFailure(app, result);
    return said;
  };
  const total = apks.reduce((sum, { bytes }) => sum + bytes, 0);
  // -t admits the test-only builds that Android Studio makes.
  const flags = [
    '-r',
    '-t',
    ...(grantPermissions ? ['-g'] : []),
    ...(allowDowngrade ? ['-d'] : []),
  ];
  throwIfAborted(signal);
  // This call cannot be cancelled: a session whose number never arrives could not be abandoned.
  const created = await pm(['install-create', ...flags, '--user', user, '-S', total], {});
  const session = /session \[(\d+)\]/.exec(created)?.[1] ?? '';

  let sent = 0;
  const count = (bytes: number): void => onProgress?.((sent += bytes), total);
  try {
    await withDelivery('not_sent', async () => {
      for (const [index, apk] of apks.entries()) {
        const timeoutMs = 60_000 + Math.ceil(apk.bytes / SLOWEST_BYTES_PER_MS);
        const write = ['install-write', '-S', apk.bytes, session, `${index}.apk`, '-'];
        await pm(write, { stdin: contentsOf(apk, count), timeoutMs, signal });
      }
    });
    await pm(['install-commit', session], { timeoutMs: COMMIT_TIMEOUT_MS, signal });
  } catch (error) {
    // An open session holds its storage for three days.
    // PackageInstallerService.MAX_AGE_MILLIS: https://cs.android.com/android/platform/superproject/+/android-15.0.0_r36:frameworks/base/services/core/java/com/android/server/pm/PackageInstallerService.java;l=171
    await pm(['install-abandon', session], { timeoutMs: ABANDON_TIMEOUT_MS }).catch(() => '');
    throw error;
  }
  return (await withDelivery('sent', () => requireApp(device, app, user, signal))).details;
}

async function* contentsOf(
  { path, bytes }: Apk,
  count: (bytes: number) => void,
): AsyncGenerator<Buffer> {
  const changed = (cause?: unknown): ThumbwrightError =>
    new ThumbwrightError(
      'BAD_APK',
      `${quote(path, 200)} changed while it was being sent`,
      'Wait for the build to end, then retry.',
      { cause },
    );
  let left = bytes;
  try {
    for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
      if ((left -= chunk.length) < 0) break;
      yield chunk;
      count(chunk.length);
    }
  } catch (error) {
    throw changed(error);
  }
  if (left !== 0) throw changed();
}
