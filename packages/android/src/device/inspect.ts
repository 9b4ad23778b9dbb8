import type { AdbDevice } from '@thumbwright/adb';
import { readUsers, type User } from '../apps/users.ts';
import { ifAvailable, readChecked, readText, runReadOnly, unreadable } from '../commands.ts';
import { controlsOf, parseEventDevices, parseInputDevices, type Control } from './input-devices.ts';
import { buildOf, parseProperties, type Build } from './properties.ts';

/** A part is absent when the device would not give it. */
export interface DeviceFacts {
  build: Build;
  properties: Map<string, string>;
  users?: User[];
  /** Feature names, without their `android.hardware.` or `android.software.`. */
  features?: string[];
  controls?: Control[];
}

export async function inspectDevice(device: AdbDevice, signal?: AbortSignal): Promise<DeviceFacts> {
  const output = async (...argv: string[]): Promise<Buffer> =>
    (await runReadOnly(device, argv, { signal })).stdout;
  const [dump, users, features, input = '', events = ''] = await Promise.all([
    readText(device, ['getprop'], { signal }),
    ifAvailable(readUsers(device, signal)),
    ifAvailable(readChecked(device, ['pm', 'list', 'features'], { signal })),
    ifAvailable(output('dumpsys', 'input')),
    ifAvailable(output('getevent', '-lp')),
  ]);
  const properties = parseProperties(dump);
  if (properties.size === 0) throw unreadable('properties', dump);
  const [devices, eventDevices] = [parseInputDevices(input), parseEventDevices(events)];
  const names = features?.match(/(?<=^feature:android\.(hardware|software)\.)[\w.]+/gm);
  return {
    build: buildOf(properties),
    properties,
    users,
    features: names ?? undefined,
    controls:
      devices.length + eventDevices.length > 0 ? controlsOf(devices, eventDevices) : undefined,
  };
}
