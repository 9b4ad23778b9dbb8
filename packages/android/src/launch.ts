import type { AdbDevice } from '@thumbwright/adb';
import { quote, ThumbwrightError } from '@thumbwright/core';
import { commandFailed, outputOf } from './commands.ts';
import type { Attempts } from './diagnostics/attempt.ts';
import {
  findPackage,
  LAUNCHER,
  LEANBACK_LAUNCHER,
  listEntrances,
  MAIN,
  type Entrance,
} from './packages.ts';
import { ask } from './strict.ts';

const TV_FEATURE = /^feature:android\.(software\.leanback(_only)?|hardware\.type\.television)\s*$/m;

/** An activity to start. Only one that a launcher shows has a category. */
export interface LaunchTarget {
  app: string;
  activity: string;
  category?: string;
}

/** `attempts` gets a note if the device would not say whether it is a TV. */
export async function findLaunchTarget(
  device: AdbDevice,
  given: string,
  attempts: Attempts,
  signal?: AbortSignal,
): Promise<LaunchTarget> {
  const entrances = await listEntrances(device, signal);
  const app = await findPackage(device, given, entrances, signal);
  const own = entrances.filter((entrance) => entrance.app === app);
  const named = /\/(.+)/.exec(given.trim())?.[1];
  if (named) {
    const short = named.startsWith(`${app}.`) ? named.slice(app.length) : named;
    const activity = short.includes('.') ? short : `.${short}`;
    const listed = own.filter((entrance) => entrance.activity === activity);
    return (await pickForDevice(device, listed, attempts, signal)) ?? { app, activity };
  }
  // Debug builds often carry LeakCanary, which adds a phone and a TV entry of its own to the package.
  const proper = own.filter(({ activity }) => !activity.includes('leakcanary'));
  const chosen = await pickForDevice(device, proper.length > 0 ? proper : own, attempts, signal);
  if (chosen) return chosen;
  throw new ThumbwrightError(
    'LAUNCH_FAILED',
    `${app} is installed, but is disabled or has no launcher activity`,
    'Enable it, or name an activity as package/activity.',
  );
}

/** The entry that this device's own launcher would show, or else the only kind that there is. */
async function pickForDevice(
  device: AdbDevice,
  entrances: readonly Entrance[],
  attempts: Attempts,
  signal?: AbortSignal,
): Promise<Entrance | undefined> {
  const phone = entrances.find(({ category }) => category === LAUNCHER);
  const tv = entrances.find(({ category }) => category === LEANBACK_LAUNCHER);
  if (!phone || !tv) return phone ?? tv;
  const features = await attempts.of(
    "the device's features",
    ask(device, ['pm', 'list', 'features'], { signal }),
  );
  return TV_FEATURE.test(features ?? '') ? tv : phone;
}

/**
 * Uses `am start`, because monkey releases the rotation lock. It does not wait for the app. `resumed`
 * says that Android found the activity there already, and only brought it forward.
 */
export async function startActivity(
  device: AdbDevice,
  { app, activity, category }: LaunchTarget,
  display: number,
  signal?: AbortSignal,
): Promise<{ resumed: boolean }> {
  // An activity may refuse an action that its intent filters do not list.
  const intent = category ? ['-a', MAIN, '-c', category] : [];
  const component = `${app}/${activity}`;
  const argv = ['am', 'start', '--display', String(display), ...intent, '-n', component];
  const result = await device.shell(argv, { signal });
  // Before Android 15, am exits with 0 after an error.
  const faults = outputOf(result).match(/^(Error\b|Security exception|[\w.]*Exception\b).*/gm);
  if (!faults && result.exitCode === 0) {
    return { resumed: /^Warning: Activity not started/m.test(outputOf(result)) };
  }
  const said = faults?.join(' ') ?? outputOf(result);
  const more = { delivery: 'not_sent' } as const;
  if (/does not exist|unable to resolve/.test(said)) {
    const cause = `${app} has no activity ${quote(activity, 120)}`;
    throw new ThumbwrightError('UNKNOWN_APP', cause, 'Give the package name alone.', more);
  }
  throw new ThumbwrightError(
    'LAUNCH_FAILED',
    `${quote(component, 160)} did not start: ${quote(said, 300)}`,
    'Check that the activity is exported, and that the display accepts apps.',
    more,
  );
}

/** Stops the app for every user. Android does that as itself, so a user closed to adb is no obstacle. */
export async function forceStop(
  device: AdbDevice,
  app: string,
  signal?: AbortSignal,
): Promise<void> {
  const argv = ['am', 'force-stop', app];
  const result = await device.shell(argv, { signal });
  if (result.exitCode !== 0 || /^Error\b|Exception/m.test(outputOf(result))) {
    throw commandFailed(argv, result, 'maybe_sent');
  }
}
