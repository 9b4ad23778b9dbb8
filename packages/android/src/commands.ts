import type { AdbDevice, ShellOptions, ShellResult } from '@thumbwright/adb';
import { asError, quote, ThumbwrightError, type Delivery } from '@thumbwright/core';

/** Runs a command that changes nothing, so its errors say nothing about delivery. */
export function runReadOnly(
  device: AdbDevice,
  argv: readonly string[],
  options: ShellOptions,
): Promise<ShellResult> {
  return withDelivery(undefined, () => device.shell(argv, options));
}

/** The output of a command that must succeed. */
export async function readText(
  device: AdbDevice,
  argv: readonly string[],
  options: ShellOptions,
): Promise<string> {
  const result = await runReadOnly(device, argv, options);
  if (result.exitCode !== 0) throw commandFailed(argv, result);
  return result.stdout.toString();
}

/** Sets `delivery` on any error from `work`, in place of what the layer below reported. */
export async function withDelivery<T>(
  delivery: Delivery | undefined,
  work: () => Promise<T>,
): Promise<T> {
  try {
    return await work();
  } catch (thrown) {
    const { code, message, hint, details, cause } = asError(thrown);
    // The error is copied, because calls that wait for one cached query share it.
    throw new ThumbwrightError(code, message, hint, { details, cause, delivery });
  }
}

// MIUI prints a stack trace about its theme whenever a Java command starts, and linkers warn.
const NOISE = /theme_config|ErrnoException: open failed: ENOENT|^WARNING: linker|^\s+(at |\.\.\. )/;

/** A command's output on both streams, without stack frames and start-up noise. */
export function outputOf({ stdout, stderr }: ShellResult): string {
  return `${stderr.toString()}\n${stdout.toString()}`
    .split(/\r?\n/)
    .filter((line) => line.trim() !== '' && !NOISE.test(line))
    .join('\n');
}

/** The gist of a failure, fit for an error message. */
export function summarizeFailure(result: ShellResult): string {
  const said = outputOf(result);
  return said ? quote(said.replaceAll('\n', ' '), 240) : `exit code ${result.exitCode}`;
}

/** Android refuses a user that forbids debugging, as Secure Folder and most work profiles do. */
export function restrictedUserHint(result: ShellResult): string | undefined {
  // PackageManagerServiceUtils.enforceShellRestriction: https://cs.android.com/android/platform/superproject/+/android-15.0.0_r36:frameworks/base/services/core/java/com/android/server/pm/PackageManagerServiceUtils.java;l=346
  return outputOf(result).includes('Shell does not have permission to access user')
    ? 'That user is closed to adb, as a Secure Folder or a managed work profile is. Choose another user.'
    : undefined;
}

export function commandFailed(
  argv: readonly string[],
  result: ShellResult,
  delivery?: Delivery,
): ThumbwrightError {
  return new ThumbwrightError(
    'COMMAND_FAILED',
    `${quote(argv.join(' '), 80)} failed: ${summarizeFailure(result)}`,
    restrictedUserHint(result) ?? 'Check that the device has finished booting, then retry.',
    { delivery },
  );
}
