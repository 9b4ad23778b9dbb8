import type { AdbDevice } from '@thumbwright/adb';
import { badArgument, quote, ThumbwrightError } from '@thumbwright/core';
import type { Device } from '@thumbwright/device';
import { outputOf, reportsFailure, summarizeFailure } from '../commands.ts';

const START_TIMEOUT_MS = 20_000;

/** Keeps the digits and a leading +. Codes with * or # reconfigure the line, so are refused. */
export function plainNumber(phone: string): string {
  const number = phone.replace(/[ ().-]/g, '');
  if (/^\+?\d{3,17}$/.test(number)) return number;
  const hint = 'Give one number, such as +1 202 555 0143.';
  throw badArgument(`${quote(phone, 40)} is not a phone number`, hint);
}

/**
 * Starts whichever activity takes an intent, after any queued input. Gives its component, if
 * Android names one.
 */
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
    if (reportsFailure(result)) {
      const cause = `no app started to ${purpose}: ${summarizeFailure(result)}`;
      const hint = 'Check that the device has a SIM and an app for it.';
      throw new ThumbwrightError('LAUNCH_FAILED', cause, hint, { delivery: 'not_sent' });
    }
    component = /^Activity: (\S+)/m.exec(outputOf(result))?.[1];
    return { summary: `started an app to ${purpose}` };
  };
  await device.perform(start, { readBack: false, signal });
  return component;
}
