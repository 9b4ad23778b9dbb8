// Airplane mode and dark mode, as the switches in Settings show them.
import type { AdbDevice } from '@thumbwright/adb';
import { pollUntil, unsupported } from '@thumbwright/core';
import { ifAvailable, readText, unreadable } from '../commands.ts';
import { readAdbLink } from './adb-link.ts';
import type { SettingChanges } from './changes.ts';
import { airplaneMode } from './network-settings.ts';
import { DISCONNECT_MS, isOnline } from './network.ts';
import { darkMode } from './settings.ts';

/** Changes only the switch, so a network may outlast it. The notes say so. */
export async function setAirplaneMode(
  device: AdbDevice,
  changes: SettingChanges,
  wanted: boolean | 'toggle',
  signal?: AbortSignal,
): Promise<string[]> {
  const wasOn = (await airplaneMode.read(device, signal)) === 'enabled';
  const on = wanted === 'toggle' ? !wasOn : wanted;
  const risk = on && !wasOn ? (await readAdbLink(device, signal)).risk : undefined;
  if (risk) {
    const hint = 'Use an emulator, or a phone on USB alone with wireless debugging off.';
    throw unsupported(`airplane mode could cut adb off, as ${risk}`, hint);
  }
  await changes.set(device.serial, airplaneMode, on ? 'enabled' : 'disabled', { signal });
  if (!on) return [];
  const isOffline = async (): Promise<boolean> => !(await isOnline({ device, signal }));
  if ((await ifAvailable(pollUntil(isOffline, DISCONNECT_MS, signal))) !== false) return [];
  return ['the device still has a network, such as Wi-Fi that stays on in airplane mode'];
}

export async function isDarkMode(device: AdbDevice, signal?: AbortSignal): Promise<boolean> {
  const mode = await darkMode.read(device, signal);
  if (mode === 'yes' || mode === 'no') return mode === 'yes';
  // The mode follows a schedule, and only the dump says what that has come to.
  const dump = await readText(device, ['dumpsys', 'uimode'], { signal });
  const computed = /\bmComputedNightMode=(true|false)/.exec(dump)?.[1];
  if (computed === undefined) throw unreadable('dark mode', dump);
  return computed === 'true';
}
