import type { AdbDevice, ShellResult } from '@thumbwright/adb';
import { quote, ThumbwrightError } from '@thumbwright/core';
import type { Device } from '@thumbwright/device';
import { complaintOf, outputOf } from '../commands.ts';
import { complains } from '../strict.ts';

const START_TIMEOUT_MS = 20_000;

/** Digits, after a + if there is one. Codes with * and # reconfigure the line, so they are refused. */
export function plainNumber(phone: string): string {
  const number = phone.replace(/[ ().-]/g, '');
  if (/^\+?\d{3,17}$/.test(number)) return number;
  const hint = 'Give one number, such as +1 202 555 0143.';
  throw new ThumbwrightError('BAD_ARGUMENT', `${quote(phone, 40)} is not a phone number`, hint);
}

/** Starts whichever activity takes an intent, after any input that is queued. Gives its component, if Android names one. */
export async function startIntent(
  device: Device,
  adb: AdbDevice,
  intent: readonly string[],
  purpose: string,
  signal: AbortSignal,
): Promise<string | undefined> {
  const argv = ['am', 'start', '-W', '--display', '0', ...intent];
  let component: string | undefined;
  const start = async (): Promise<{ summary: string }> => {
    const result = await adb.shell(argv, { signal, timeoutMs: START_TIMEOUT_MS });
    if (complains(result)) throw notStarted(purpose, result);
    component = /^Activity: (\S+)/m.exec(outputOf(result))?.[1];
    return { summary: `started an app to ${purpose}` };
  };
  await device.perform(start, { readBack: false, signal });
  return component;
}

function notStarted(purpose: string, result: ShellResult): ThumbwrightError {
  return new ThumbwrightError(
    'LAUNCH_FAILED',
    `no app started to ${purpose}: ${complaintOf(result)}`,
    'Check that the device has a SIM and an app for it.',
    { delivery: 'not_sent' },
  );
}
