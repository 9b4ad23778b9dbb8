// Keeps what one case does to a device's settings from reaching the next.
import { settingsOf, type Setting } from '@thumbwright/android/device';
import { hasCode, sleep, type Display } from '@thumbwright/core';
import {
  deviceTool,
  type Context,
  type DeviceContext,
  type DeviceTool,
} from '@thumbwright/runtime';
import { changesOf } from '../device/changes.ts';

const TURN_TRIES = 8;
const TURN_MS = 150;

interface Saved {
  setting: Setting;
  value: string;
  /** The session itself set it before the run, and still has to undo that. */
  temporary: boolean;
}

/** Gives a function that puts the settings back as they are now, and says which had changed. */
export async function saveSettings(
  context: Context,
  device: string,
): Promise<() => Promise<string[]>> {
  // These pass the gate like any tool, but no step can name them.
  async function through<T>(
    name: string,
    effect: DeviceTool['effect'],
    work: (context: DeviceContext) => Promise<T>,
  ): Promise<T> {
    let result: T | undefined;
    const run = async (_: unknown, inner: DeviceContext): Promise<object> => {
      result = await work(inner);
      return {};
    };
    const tool = deviceTool({ name, description: name, effect, args: {}, run });
    const { error } = await context.run({ tool, args: { device } }, { heal: false });
    if (error) throw error;
    return result as T;
  }

  const { saved, displays } = await through('read_settings', 'read', readAll);
  return async () => {
    if (saved.length === 0) return [];
    const changed = await through('read_settings', 'read', (inner) => changedOf(saved, inner));
    if (changed.length === 0) return [];
    return through('restore', 'change', (inner) => putBack(changed, displays, inner));
  };
}

async function readAll(context: DeviceContext): Promise<{ saved: Saved[]; displays: Display[] }> {
  const { device, signal } = context;
  // A browser or a hub's session has no adb behind it, and no step can change its settings.
  const android = await context.android().catch((error: unknown) => {
    if (!hasCode(error, 'UNSUPPORTED')) throw error;
  });
  if (!android) return { saved: [], displays: [] };
  const { id } = device.driver;
  const changes = await changesOf(context);
  const [displays, { api }] = [
    await device.displays({ signal }),
    await android.driver(id).describe(signal),
  ];
  const saved: Saved[] = [];
  for (const setting of settingsOf(displays, api)) {
    try {
      const value = await setting.read(android.adb.device(id), signal);
      // A case that wakes the screen has done the next one no harm.
      if (setting.name === 'screen' && value === 'off') continue;
      // Setting the present value writes nothing, and tells whether the session will undo it.
      const { backTo } = await changes.set(id, setting, value, { signal });
      saved.push({ setting, value, temporary: backTo !== undefined });
    } catch (error) {
      // What this device does not report, configure_device cannot change either.
      if (!hasCode(error, 'COMMAND_FAILED', 'UNSUPPORTED')) throw error;
    }
  }
  return { saved, displays };
}

async function changedOf(saved: Saved[], context: DeviceContext): Promise<Saved[]> {
  const { device, signal } = context;
  const phone = (await context.android()).adb.device(device.driver.id);
  const checks = saved.map(async (each) => {
    const { setting, value } = each;
    const now = await setting.read(phone, signal).catch((error: unknown) => {
      // A display that has gone has no rotation to put back.
      if (!hasCode(error, 'COMMAND_FAILED', 'UNSUPPORTED')) throw error;
      return value;
    });
    return setting.words(now) === setting.words(value) ? [] : [each];
  });
  return (await Promise.all(checks)).flat();
}

async function putBack(
  changed: Saved[],
  displays: Display[],
  context: DeviceContext,
): Promise<string[]> {
  const { device, signal } = context;
  const changes = await changesOf(context);
  const lines: string[] = [];
  for (const { setting, value, temporary } of changed) {
    const { to } = await changes.set(device.driver.id, setting, value, {
      keep: !temporary,
      signal,
    });
    lines.push(`${setting.name} went back to ${to}`);
  }
  // A display turns a moment after its setting, unless the app in front holds it.
  const turned = ({ id, rotation }: Display): boolean =>
    displays.some((before) => before.id === id && before.rotation !== rotation);
  for (let tries = 0; tries < TURN_TRIES; tries++) {
    if (!(await device.displays({ signal })).some(turned)) break;
    await sleep(TURN_MS, signal);
  }
  return lines;
}
