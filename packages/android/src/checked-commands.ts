import type { AdbDevice, ShellOptions, ShellResult } from '@thumbwright/adb';
import { quote, ThumbwrightError } from '@thumbwright/core';
import {
  commandFailed,
  outputOf,
  restrictedUserHint,
  runReadOnly,
  summarizeFailure,
} from './commands.ts';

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
  // These makers take rights from the shell user until a developer option gives them back.
  const limited =
    /GRANT_RUNTIME_PERMISSIONS|REVOKE_RUNTIME_P|CLEAR_APP_USER_DATA|WRITE_\w*SETTINGS/;
  throw new ThumbwrightError(
    'COMMAND_FAILED',
    `${quote(argv.join(' '), 120)} failed: ${summarizeFailure(result)}`,
    limited.test(outputOf(result))
      ? 'In Developer options, turn on "USB debugging (Security settings)" (Xiaomi) or "Disable permission monitoring" (Oppo, OnePlus, realme).'
      : (restrictedUserHint(result) ?? hint),
  );
}

export function unreadable(what: string, output: string): ThumbwrightError {
  return new ThumbwrightError(
    'COMMAND_FAILED',
    `the device gave no data on its ${what}; it says ${quote(output.trim(), 120)}`,
    'Check that the device has finished booting, then retry.',
  );
}
