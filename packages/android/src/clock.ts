import type { AdbDevice } from '@thumbwright/adb';
import { commandFailed, runReadOnly } from './commands.ts';

/** The device's time as logcat takes it: seconds since 1970, with three decimals. */
export async function readClock(device: AdbDevice, signal?: AbortSignal): Promise<string> {
  const argv = ['date', '+%s.%N'];
  const result = await runReadOnly(device, argv, { signal });
  // An old `date` leaves %N as it is.
  const [, seconds, fraction = ''] = /^(\d+)\.(\d{0,3})/.exec(result.stdout.toString()) ?? [];
  if (!seconds) throw commandFailed(argv, result);
  return `${seconds}.${fraction.padEnd(3, '0')}`;
}
