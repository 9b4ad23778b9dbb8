import type { AdbDevice, ShellOptions, ShellResult } from '@thumbwright/adb';
import { asError, hasCode, quote, ThumbwrightError, type Delivery } from '@thumbwright/core';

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

// Many commands print one of these and still exit with 0.
const FAILURE_LINE =
  /^(Error\b|Failure\b|Failed\b|Security exception|Exception occurred|java\.[\w.]+(Exception|Error)\b|Unknown command|(cmd: )?Can't find service|No shell command implementation|Permission Denial)/m;

export const reportsFailure = (result: ShellResult): boolean =>
  result.exitCode !== 0 || FAILURE_LINE.test(outputOf(result));

/**
 * Runs a read-only command, and throws if its output reports a failure. The output must hold no
 * free text, which could be mistaken for one.
 */
export async function readChecked(
  device: AdbDevice,
  argv: readonly string[],
  options: ShellOptions,
): Promise<string> {
  const result = await runReadOnly(device, argv, options);
  if (reportsFailure(result)) throw commandFailed(argv, result);
  return result.stdout.toString();
}

/** Runs a command that changes the device. `hint` says what to do if Android refuses. */
export async function runChecked(
  device: AdbDevice,
  argv: readonly string[],
  hint: string,
  options: ShellOptions,
): Promise<string> {
  const result = await device.shell(argv, options);
  if (!reportsFailure(result)) return result.stdout.toString();
  throw new ThumbwrightError(
    'COMMAND_FAILED',
    `${quote(argv.join(' '), 120)} failed: ${summarizeFailure(result)}`,
    refusalHint(result) ?? hint,
  );
}

/** What to do if the output shows that the shell user lacks a right. */
export function refusalHint(result: ShellResult): string | undefined {
  // These makers take rights from the shell user until a developer option gives them back.
  const limited =
    /GRANT_RUNTIME_PERMISSIONS|REVOKE_RUNTIME_P|CLEAR_APP_USER_DATA|WRITE_\w*SETTINGS/;
  return limited.test(outputOf(result))
    ? 'In Developer options, turn on "USB debugging (Security settings)" (Xiaomi) or "Disable permission monitoring" (Oppo, OnePlus, realme).'
    : restrictedUserHint(result);
}

export function unreadable(what: string, output: string): ThumbwrightError {
  return new ThumbwrightError(
    'COMMAND_FAILED',
    `the device gave no data on its ${what}; it says ${quote(output.trim(), 120)}`,
    'Check that the device has finished booting, then retry.',
  );
}

/** Gives undefined if the command fails. A lost device or a cancelled call still throws. */
export function ifAvailable<T>(part: Promise<T>): Promise<T | undefined> {
  return part.catch((error: unknown) => {
    if (hasCode(error, 'COMMAND_FAILED', 'TIMEOUT', 'TOO_LARGE')) return undefined;
    throw error;
  });
}
