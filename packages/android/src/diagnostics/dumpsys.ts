import type { AdbDevice, ShellResult } from '@thumbwright/adb';
import { commandFailed, runReadOnly } from '../commands.ts';

// dumpsys exits with 0 after each of these.
// Dumpsys::main: https://github.com/LineageOS/android_frameworks_native/blob/7034776/cmds/dumpsys/dumpsys.cpp#L278
const REFUSAL =
  /^\s*(Can't find service|Permission Denial|Bad \w+ command|Unknown command|Error dumping service|\*\*\* SERVICE .* DUMP TIMEOUT)/;

export function isRefusal({ stdout, stderr, exitCode }: ShellResult): boolean {
  const starts = [stdout, stderr].map((stream) => stream.toString('utf8', 0, 200));
  return exitCode !== 0 || starts.some((start) => REFUSAL.test(start));
}

export async function dumpsys(
  device: AdbDevice,
  args: readonly string[],
  signal?: AbortSignal,
): Promise<string> {
  const argv = ['dumpsys', ...args];
  const result = await runReadOnly(device, argv, { signal });
  if (isRefusal(result)) throw commandFailed(argv, result);
  return result.stdout.toString();
}

/** The number that a pattern's first group finds. Some dumps group their digits with commas. */
export function numberIn(text: string, pattern: RegExp): number | undefined {
  const digits = pattern.exec(text)?.[1];
  return digits === undefined ? undefined : Number(digits.replaceAll(',', ''));
}
