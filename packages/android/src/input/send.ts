import { sh, type AdbDevice, type ShellResult } from '@thumbwright/adb';
import { ThumbwrightError, unsupported } from '@thumbwright/core';
import { commandFailed, outputOf } from '../commands.ts';
import type { InputCapabilities } from './help.ts';

// Injection waits for the app to handle each event, which a busy app may put off for seconds.
// InputShellCommand.injectMotionEvent: https://cs.android.com/android/platform/superproject/+/android-15.0.0_r36:frameworks/base/services/core/java/com/android/server/input/InputShellCommand.java;l=241
const TIMEOUT_MS = 20_000;
const SEPARATOR = 'thumbwright: input has ended';

/** Runs `input` once. `lastsMs` is how long the action itself takes. */
export async function sendInput(
  device: AdbDevice,
  args: readonly string[],
  signal: AbortSignal | undefined,
  lastsMs = 0,
): Promise<void> {
  const options = { signal, timeoutMs: TIMEOUT_MS + lastsMs, maxBytes: 256 * 1024 };
  checkResult(await device.shell(['input', ...args], options));
}

/** Runs `input` and then a read-only command, in one round trip. Gives what that command printed. */
export async function sendInputThenRead(
  device: AdbDevice,
  args: readonly string[],
  command: readonly string[],
  signal: AbortSignal | undefined,
): Promise<Buffer> {
  const { argv } = sh`input ${args} && echo ${SEPARATOR} && ${command} 2>/dev/null`;
  const result = await device.shell(argv, { name: 'input', signal, timeoutMs: TIMEOUT_MS });
  const end = result.stdout.indexOf(SEPARATOR);
  checkResult(
    end < 0 ? result : { ...result, stdout: result.stdout.subarray(0, end), exitCode: 0 },
  );
  const isWhole = end >= 0 && result.exitCode === 0;
  return isWhole ? result.stdout.subarray(end + SEPARATOR.length) : Buffer.alloc(0);
}

function checkResult(result: ShellResult): void {
  const said = outputOf(result);
  if (/INJECT_EVENTS?\b/.test(said)) {
    throw new ThumbwrightError(
      'INPUT_DENIED',
      'the device does not let adb inject input (INJECT_EVENTS)',
      'In Developer options turn on "USB debugging (Security settings)" (Xiaomi, Redmi, POCO) or ' +
        '"Disable permission monitoring" (OPPO, realme, OnePlus), then reboot the device.',
      { delivery: 'not_sent' },
    );
  }
  // `input` can exit with 0 after rejecting its arguments, as it does for an unknown command.
  // InputShellCommand.onCommand: https://cs.android.com/android/platform/superproject/+/android-15.0.0_r36:frameworks/base/services/core/java/com/android/server/input/InputShellCommand.java;l=310
  const rejected = /^(Usage:|Error:|Unknown command)|Can't find service/m.test(said);
  if (rejected || result.exitCode !== 0 || said.includes('Exception')) {
    // The arguments stay out of the message, as they may spell a password.
    throw commandFailed(['input'], result, rejected ? 'not_sent' : 'maybe_sent');
  }
}

export function displayArgs(input: InputCapabilities, display: number | undefined): string[] {
  if (display === undefined) return [];
  if (input.displays) return ['-d', String(display)];
  if (display === 0) return [];
  throw unsupported(
    `this device's input command cannot reach display ${display}`,
    'Use display 0.',
  );
}
