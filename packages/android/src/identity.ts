import type { AdbDevice, ShellOptions } from '@thumbwright/adb';
import { read, readText } from './commands.ts';
import { SHARED_SERIAL } from './merge.ts';

/** Names a device for good. Over Wi-Fi a phone comes back under another serial, and another phone may get its old one. */
export async function readIdentity(device: AdbDevice, options: ShellOptions): Promise<string> {
  const hardware = (await readText(device, ['getprop', 'ro.serialno'], options)).trim();
  if (!SHARED_SERIAL.test(hardware)) return hardware;
  // Each emulator that is started takes the port of the last, but has an Android ID of its own.
  const { stdout } = await read(device, ['settings', 'get', 'secure', 'android_id'], options);
  return `${hardware} ${stdout.toString().trim()} at ${device.serial}`;
}
