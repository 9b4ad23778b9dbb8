import type { AdbDevice, ShellOptions } from '@thumbwright/adb';
import { readText, runReadOnly } from './commands.ts';
import { SHARED_SERIAL } from './duplicates.ts';

/**
 * Gives a lasting identity. Over Wi-Fi a phone comes back under another serial, and another phone
 * may get its old one.
 */
export async function readIdentity(device: AdbDevice, options: ShellOptions): Promise<string> {
  const hardware = (await readText(device, ['getprop', 'ro.serialno'], options)).trim();
  if (!SHARED_SERIAL.test(hardware)) return hardware;
  // Each emulator that is started takes the port of the last, but has an Android ID of its own.
  const { stdout } = await runReadOnly(
    device,
    ['settings', 'get', 'secure', 'android_id'],
    options,
  );
  return `${hardware} ${stdout.toString().trim()} at ${device.serial}`;
}
