import type { AdbDevice } from '@thumbwright/adb';
import { sleep, type Display } from '@thumbwright/core';
import type { Android } from '../android.ts';
import { readDisplays, readWindows } from '../screen.ts';
import type { Changed, SettingChanges } from './changes.ts';
import { darkMode, fontScale, rotation, screen, type Setting } from './settings.ts';

export interface Configuration {
  /** The display that `rotation` turns. */
  display: Display;
  wake?: boolean;
  rotation?: 'auto' | 'portrait' | 'landscape' | '0' | '90' | '180' | '270';
  darkMode?: boolean;
  fontScale?: number;
  keep?: boolean;
}

const POLL_TRIES = 8;
const POLL_MS = 150;

/** A tablet or a television may be wide at zero turns. */
function turnsFor(wanted: string, { width, height, rotation: turns }: Display): number {
  if (/^\d/.test(wanted)) return Number(wanted) / 90;
  const wideAtZero = turns % 2 === 0 ? width > height : height > width;
  return wideAtZero === (wanted === 'landscape') ? 0 : 1;
}

/** Yields each change once it has been read back, so that a failure does not hide those before it. */
export async function* configure(
  android: Android,
  serial: string,
  changes: SettingChanges,
  wanted: Configuration,
  signal?: AbortSignal,
): AsyncGenerator<Changed & { note?: string }> {
  const device = android.adb.device(serial);
  const { display, keep } = wanted;
  const set = (setting: Setting, value: string): Promise<Changed> =>
    changes.set(serial, setting, value, { keep, signal });

  if (wanted.wake !== undefined) {
    const changed = await set(screen, wanted.wake ? 'on' : 'off');
    const locked = wanted.wake && !(await unlock(device, signal));
    yield {
      ...changed,
      note: locked ? 'the device is still locked; unlock it by hand' : undefined,
    };
  }
  if (wanted.darkMode !== undefined) yield await set(darkMode, wanted.darkMode ? 'yes' : 'no');
  if (wanted.fontScale !== undefined) yield await set(fontScale, String(wanted.fontScale));
  if (wanted.rotation === undefined) return;

  const setting = rotation(display.id, (await android.driver(serial).describe(signal)).api);
  if (wanted.rotation === 'auto') return yield await set(setting, 'free');
  const turns = turnsFor(wanted.rotation, display);
  const changed = await set(setting, `lock ${turns}`);
  const turned = await pollUntil(async () => {
    const displays = await readDisplays(device, signal);
    return displays.some(({ id, rotation: now }) => id === display.id && now === turns);
  }, signal);
  const note = 'the display has not turned; the app in front may allow only one orientation';
  yield { ...changed, note: turned ? undefined : note };
}

/** Gets past a lock screen that needs only a swipe. */
async function unlock(device: AdbDevice, signal?: AbortSignal): Promise<boolean> {
  const open = async (): Promise<boolean> =>
    !(await readWindows(device, signal)).some(({ locked }) => locked);
  if (await open()) return true;
  await device.shell(['wm', 'dismiss-keyguard'], { signal });
  return pollUntil(open, signal);
}

async function pollUntil(holds: () => Promise<boolean>, signal?: AbortSignal): Promise<boolean> {
  for (let tries = 0; tries < POLL_TRIES; tries++) {
    if (await holds()) return true;
    await sleep(POLL_MS, signal);
  }
  return false;
}
