import type { AdbDevice } from '@thumbwright/adb';
import { messageOf, type WarningListener } from '@thumbwright/core';
import { restoreSetting } from './device/restore.ts';
import { rotation } from './device/settings.ts';
import type { Journal } from './journal/journal.ts';
import type { OverruledRotation } from './screen.ts';

interface Parts {
  device: AdbDevice;
  api: number;
  journal: Journal;
  warn: WarningListener;
}

/**
 * Runs a dump, and puts the user's rotation lock back. As `uiautomator` ends, it locks the rotation
 * that the display had, so a dump of a landscape game would leave the phone in landscape. See
 * UiAutomationConnection.restoreRotationStateLocked:
 * https://cs.android.com/android/platform/superproject/+/android-15.0.0_r36:frameworks/base/core/java/android/app/UiAutomationConnection.java
 */
export async function keepingRotation<T>(
  { locked, shown }: OverruledRotation,
  { device, api, journal, warn }: Parts,
  dump: () => Promise<T>,
): Promise<T> {
  const setting = rotation(0, api);
  const first = `lock ${locked}`;
  const change = { id: setting.id, first, ours: [setting.describe(`lock ${shown}`)] };
  // The change is its own key, so that it replaces no record of a rotation that was configured.
  await journal.record({ kind: 'setting', ...change }, change);
  try {
    return await dump();
  } finally {
    try {
      await restoreSetting(device, setting, change);
      await journal.erase(change);
    } catch (error) {
      const wanted = setting.describe(first);
      warn(`the rotation lock was not put back to ${wanted} after a dump (${messageOf(error)})`);
    }
  }
}
