import type { AdbDevice, ShellOptions, ShellResult } from '@thumbwright/adb';
import { quote, ThumbwrightError } from '@thumbwright/core';
import { closedUserHint, commandFailed, complaintOf, outputOf, read } from './commands.ts';

// Many commands print one of these and still exit with 0.
const COMPLAINT =
  /^(Error\b|Failure\b|Failed\b|Security exception|Exception occurred|java\.[\w.]+(Exception|Error)\b|Unknown command|(cmd: )?Can't find service|No shell command implementation|Permission Denial)/m;

export const complains = (result: ShellResult): boolean =>
  result.exitCode !== 0 || COMPLAINT.test(outputOf(result));

/** The output of a command that changes nothing, and whose lines hold no free text. */
export async function ask(
  device: AdbDevice,
  argv: readonly string[],
  options: ShellOptions,
): Promise<string> {
  const result = await read(device, argv, options);
  if (complains(result)) throw commandFailed(argv, result);
  return result.stdout.toString();
}

/** Runs a command that changes the device. `hint` says what to do if Android refuses. */
export async function change(
  device: AdbDevice,
  argv: readonly string[],
  hint: string,
  options: ShellOptions,
): Promise<string> {
  const result = await device.shell(argv, options);
  if (!complains(result)) return result.stdout.toString();
  // These makers take rights from the shell user until a developer option gives them back.
  const limited =
    /GRANT_RUNTIME_PERMISSIONS|REVOKE_RUNTIME_P|CLEAR_APP_USER_DATA|WRITE_\w*SETTINGS/;
  throw new ThumbwrightError(
    'COMMAND_FAILED',
    `${quote(argv.join(' '), 120)} failed: ${complaintOf(result)}`,
    limited.test(outputOf(result))
      ? 'In Developer options, turn on "USB debugging (Security settings)" (Xiaomi) or "Disable permission monitoring" (Oppo, OnePlus, realme).'
      : (closedUserHint(result) ?? hint),
  );
}

export function unreadable(what: string, output: string): ThumbwrightError {
  return new ThumbwrightError(
    'COMMAND_FAILED',
    `the device gave no data on its ${what}; it says ${quote(output.trim(), 120)}`,
    'Check that the device has finished booting, then retry.',
  );
}
