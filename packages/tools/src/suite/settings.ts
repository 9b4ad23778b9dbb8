// Keeps what one case does to a device's settings from reaching the next.
import { settingsOf, type Setting } from '@thumbwright/android/device';
import { hasCode, sleep, type Display } from '@thumbwright/core';
import type { Context, DeviceContext } from '@thumbwright/runtime';
import { changesOf, RESET_TIMEOUT_MS, UNDO_TIMEOUT_MS } from '../device/changes.ts';
import { adbOf } from '../shared.ts';

const ROTATION_POLLS = 8;
const ROTATION_POLL_MS = 150;

interface SavedSetting {
  setting: Setting;
  value: string;
  /** The session changed the setting before the run, and still has to undo that. */
  temporary: boolean;
}

/** Gives a function that restores the settings to their present values, and lists those that had changed. */
export async function saveSettings(
  context: Context,
  device: string,
): Promise<() => Promise<string[]>> {
  const read = { name: 'read_settings', effect: 'read', device } as const;
  const { saved, displays, id } = await context.onDevice(read, readAll);
  return async () => {
    if (saved.length === 0) return [];
    const changed = await context.onDevice(read, (inner) => changedOf(saved, inner));
    const added = (await changesOf(context)).pendingOn(id).filter((one) => !isIn(saved, one));
    if (changed.length + added.length === 0) return [];
    const write = { name: 'restore', effect: 'change', device } as const;
    return context.onDevice(write, (inner) => restore(changed, added, displays, inner));
  };
}

/**
 * Gives a function that undoes what the session changes on a device from now on. It works after a
 * cancel too, and leaves what it cannot undo to the end of the session.
 */
export async function undoFromNow(
  context: Context,
  device: string,
): Promise<() => Promise<unknown>> {
  const changes = await changesOf(context);
  const earlier = new Set(changes.differingOn(device).map(({ id }) => id));
  return () => changes.undoOn(device, UNDO_TIMEOUT_MS, ({ id }) => !earlier.has(id));
}

const isIn = (saved: SavedSetting[], { id }: Setting): boolean =>
  saved.some(({ setting }) => setting.id === id);

async function readAll(
  context: DeviceContext,
): Promise<{ saved: SavedSetting[]; displays: Display[]; id: string }> {
  const { device, signal } = context;
  const { id } = device.driver;
  // A browser or a WebDriver session has no adb behind it, and no step can change its settings.
  const android = await context.android().catch((error: unknown) => {
    if (!hasCode(error, 'UNSUPPORTED')) throw error;
  });
  if (!android) return { saved: [], displays: [], id };
  const changes = await changesOf(context);
  const displays = await device.displays({ signal });
  const { api } = await android.driver(id).describe(signal);
  const saved: SavedSetting[] = [];
  // Only the session changes the other settings, so those that it has not changed need no reading.
  for (const setting of [...settingsOf(displays, api), ...changes.pendingOn(id)]) {
    if (isIn(saved, setting)) continue;
    try {
      const value = await setting.read(android.adb.device(id), signal);
      // A case that wakes the screen has done the next one no harm.
      if (setting.name === 'screen' && value === 'off') continue;
      // Setting the present value writes nothing, and tells whether the session will undo it.
      const { backTo } = await changes.set(id, setting, value, { signal });
      // A step may reset what a single command left in place, and putting it back must not make it last.
      const left = await android.driver(id).journal.hasSet(setting.id, setting.describe(value));
      saved.push({ setting, value, temporary: backTo !== undefined || left });
    } catch (error) {
      // What this device does not report, configure_device cannot change either.
      if (!hasCode(error, 'COMMAND_FAILED', 'UNSUPPORTED')) throw error;
    }
  }
  return { saved, displays, id };
}

async function changedOf(saved: SavedSetting[], context: DeviceContext): Promise<SavedSetting[]> {
  const phone = await adbOf(context);
  const checks = saved.map(async (each) => {
    const { setting, value } = each;
    const now = await setting.read(phone, context.signal).catch((error: unknown) => {
      // A display that has gone has no rotation to put back.
      if (!hasCode(error, 'COMMAND_FAILED', 'UNSUPPORTED')) throw error;
      return value;
    });
    return setting.describe(now) === setting.describe(value) ? [] : [each];
  });
  return (await Promise.all(checks)).flat();
}

async function restore(
  changed: SavedSetting[],
  added: Setting[],
  displays: Display[],
  context: DeviceContext,
): Promise<string[]> {
  const { device, signal } = context;
  const changes = await changesOf(context);
  const isAdded = (setting: Setting): boolean => added.includes(setting);
  const undone = await changes.undoOn(device.driver.id, RESET_TIMEOUT_MS, isAdded);
  const failure = undone.find(({ error }) => error)?.error;
  if (failure) throw failure;
  const lines = undone.map(({ name, backTo }) => `${name} went back to ${backTo}`);
  for (const { setting, value, temporary } of changed) {
    const { to } = await changes.set(device.driver.id, setting, value, {
      keep: !temporary,
      signal,
    });
    lines.push(`${setting.name} went back to ${to}`);
  }
  // A display rotates a moment after its setting changes, unless the app in front locks it.
  const rotated = ({ id, rotation }: Display): boolean =>
    displays.some((before) => before.id === id && before.rotation !== rotation);
  for (let tries = 0; tries < ROTATION_POLLS; tries++) {
    if (!(await device.displays({ signal })).some(rotated)) break;
    await sleep(ROTATION_POLL_MS, signal);
  }
  return lines;
}
