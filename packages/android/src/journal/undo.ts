import type { AdbDevice } from '@thumbwright/adb';
import { quote, ThumbwrightError } from '@thumbwright/core';
import type { RoutedKeys } from '../backends/keys.ts';
import type { RoutedTouch } from '../backends/touch.ts';
import { putBack } from '../device/put-back.ts';
import { screen, settingById } from '../device/settings.ts';
import { switchTimeStats } from '../diagnostics/time-stats.ts';
import type { Probe } from '../probe.ts';
import type { Change } from './format.ts';

/** Android acts on these as they come up, so an `up` too many would be a press. */
const ACTS_ON_RELEASE =
  /^(HOME|BACK|MENU|APP_SWITCH|ALL_APPS|POWER|SLEEP|WAKEUP|CALL|ENDCALL|SEARCH|(VOICE_)?ASSIST|NOTIFICATION|HEADSETHOOK|MEDIA_\w+)$/;

export interface DriverParts {
  device: AdbDevice;
  probe: Probe;
  touch: RoutedTouch;
  keys: RoutedKeys;
}

/** Undoes a change that another process made. Says what it did, if anything. */
export async function undoChange(
  change: Change,
  { device, probe, touch, keys }: DriverParts,
  signal?: AbortSignal,
): Promise<string | undefined> {
  switch (change.kind) {
    case 'touch':
      await touch.cancelLeftover(change.display, change.point, signal);
      return `its touch on display ${change.display} is cancelled`;
    case 'key': {
      // The agent lets go when its client is killed, so its keys are down only if it was killed too.
      const probablyUp = change.backend === 'agent';
      if (probablyUp && ACTS_ON_RELEASE.test(change.key)) return undefined;
      if (await keys.releaseLeftover(change, signal)) return `${change.key} is released`;
      return probablyUp ? undefined : `${change.key} may still be down; press it once`;
    }
    case 'axis':
      return (await keys.centreLeftover(change, signal)) ? `${change.axis} is centred` : undefined;
    case 'timestats':
      await switchTimeStats(device, '-disable');
      return "SurfaceFlinger's time statistics are off again";
    case 'setting':
      return undoSetting(change, device, await probe.api(signal), signal);
  }
}

async function undoSetting(
  change: Extract<Change, { kind: 'setting' }>,
  device: AdbDevice,
  api: number,
  signal?: AbortSignal,
): Promise<string | undefined> {
  const setting = settingById(change.id, api);
  if (!setting) {
    const cause = `there is no setting ${quote(change.id, 40)}`;
    throw new ThumbwrightError('UNSUPPORTED', cause, 'Change it in Settings.');
  }
  // Turning the screen off would lock out the session that is starting, and it times out by itself.
  if (setting === screen && change.first === 'off') return undefined;
  const wrote = await putBack(device, setting, change, signal);
  return wrote ? `${setting.name} is back to ${setting.words(change.first)}` : undefined;
}
