import type { AdbDevice } from '@thumbwright/adb';
import { readChecked, readText, runChecked, unreadable } from '../commands.ts';
import { readDisplays } from '../screen.ts';

/** Something about the device that can be read, changed and restored. */
export interface Setting {
  /** The id is stored in the journal, so it must not change. */
  id: string;
  name: string;
  /** Reads the value exactly enough for `write` to restore it. */
  read(device: AdbDevice, signal?: AbortSignal): Promise<string>;
  write(device: AdbDevice, value: string, signal?: AbortSignal): Promise<unknown>;
  /** Describes a value to a person. Two values with the same words have the same effect. */
  describe(value: string): string;
}

const HINT = 'Change it in Settings instead.';

function run(
  device: AdbDevice,
  signal: AbortSignal | undefined,
  ...argv: string[]
): Promise<string> {
  return runChecked(device, argv, HINT, { signal });
}

async function systemSetting(
  device: AdbDevice,
  key: string,
  signal?: AbortSignal,
): Promise<string> {
  return (await readChecked(device, ['settings', 'get', 'system', key], { signal })).trim();
}

/** `on` or `off`. */
export const screen: Setting = {
  id: 'screen',
  name: 'screen',
  async read(device, signal) {
    // A folded phone shows display 0 on whichever panel is in use.
    return (await readDisplays(device, signal))[0]?.on ? 'on' : 'off';
  },
  // Unlike POWER, these two do nothing when the device is in that state already.
  // PhoneWindowManager.interceptKeyBeforeQueueing: https://cs.android.com/android/platform/superproject/+/android-15.0.0_r36:frameworks/base/services/core/java/com/android/server/policy/PhoneWindowManager.java;l=5525
  write: (device, value, signal) =>
    run(device, signal, 'input', 'keyevent', value === 'on' ? 'KEYCODE_WAKEUP' : 'KEYCODE_SLEEP'),
  describe: (value) => value,
};

/** `yes`, `no`, `auto`, or one of the scheduled modes. */
export const darkMode: Setting = {
  id: 'dark_mode',
  name: 'dark mode',
  async read(device, signal) {
    const said = await readChecked(device, ['cmd', 'uimode', 'night'], { signal });
    const mode = /^Night mode: (\w+)/m.exec(said)?.[1];
    if (mode === undefined) throw unreadable('dark mode', said);
    return mode;
  },
  write: (device, value, signal) => run(device, signal, 'cmd', 'uimode', 'night', value),
  describe: (value) => ({ yes: 'on', no: 'off' })[value] ?? value,
};

/** A number, or `null` on a device where it was never set. */
export const fontScale: Setting = {
  id: 'font_scale',
  name: 'font scale',
  read: (device, signal) => systemSetting(device, 'font_scale', signal),
  write: (device, value, signal) =>
    value === 'null'
      ? run(device, signal, 'settings', 'delete', 'system', 'font_scale')
      : run(device, signal, 'settings', 'put', 'system', 'font_scale', value),
  describe: (value) => String(Number(value) || 1),
};

/** `lock N`, `free`, or `free N`: Android keeps the last quarter turn while it rotates freely. */
export function rotation(display: number, api: number): Setting {
  // DisplayRotation.thawRotation: https://cs.android.com/android/platform/superproject/+/android-15.0.0_r36:frameworks/base/services/core/java/com/android/server/wm/DisplayRotation.java;l=988
  const on = ['-d', String(display)];
  // Android 11 has another name for the command.
  // WindowManagerShellCommand.onCommand: https://github.com/AndroidSDKSources/android-sdk-sources-for-api-level-30/blob/b1072b8/com/android/server/wm/WindowManagerShellCommand.java#L87
  const wm = (mode: string): string[] =>
    api > 30 ? ['wm', 'user-rotation', ...on, mode] : ['wm', 'set-user-rotation', mode, ...on];
  return {
    id: `rotation_${display}`,
    name: display === 0 ? 'rotation' : `rotation of display ${display}`,
    async read(device, signal) {
      if (display !== 0) return readOtherRotation(device, display, signal);
      const [auto, turns] = await Promise.all([
        systemSetting(device, 'accelerometer_rotation', signal),
        systemSetting(device, 'user_rotation', signal),
      ]);
      return `${auto === '1' ? 'free' : 'lock'} ${Number(turns) || 0}`;
    },
    async write(device, value, signal) {
      const [mode, turns] = value.split(' ');
      if (turns !== undefined) await run(device, signal, ...wm('lock'), turns);
      if (mode === 'free') await run(device, signal, ...wm('free'));
    },
    describe: (value) => (value.startsWith('free') ? 'auto' : `${Number(value.slice(-1)) * 90}°`),
  };
}

export function settingById(id: string, api: number): Setting | undefined {
  const display = /^rotation_(\d+)$/.exec(id)?.[1];
  if (display !== undefined) return rotation(Number(display), api);
  return [screen, darkMode, fontScale].find((setting) => setting.id === id);
}

/** Every setting that `configure` can change. */
export function settingsOf(displays: readonly { id: number }[], api: number): Setting[] {
  return [screen, darkMode, fontScale, ...displays.map(({ id }) => rotation(id, api))];
}

/** Only the first display keeps its rotation in the settings. */
async function readOtherRotation(
  device: AdbDevice,
  display: number,
  signal?: AbortSignal,
): Promise<string> {
  // DisplayRotation.setUserRotation: https://cs.android.com/android/platform/superproject/+/android-15.0.0_r36:frameworks/base/services/core/java/com/android/server/wm/DisplayRotation.java;l=940
  const dump = await readText(device, ['dumpsys', 'window', 'displays'], { signal });
  const block = dump
    .split(/^ *Display: mDisplayId=/m)
    .find((one) => Number.parseInt(one, 10) === display);
  const [, mode, degrees] =
    /mUserRotationMode=USER_ROTATION_(\w+) mUserRotation=ROTATION_(\d+)/.exec(block ?? '') ?? [];
  if (!mode) throw unreadable(`display ${display}`, block ?? '');
  return `${mode === 'FREE' ? 'free' : 'lock'} ${Number(degrees) / 90}`;
}
