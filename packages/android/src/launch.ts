import type { AdbDevice } from '@thumbwright/adb';
import { quote, ThumbwrightError } from '@thumbwright/core';
import { commandFailed, outputOf } from './commands.ts';
import { findPackage, listEntrances, MAIN } from './packages.ts';

/** An activity to start. Only one that a launcher shows has a category. */
export interface LaunchTarget {
  app: string;
  activity: string;
  category?: string;
}

export async function findLaunchTarget(
  device: AdbDevice,
  given: string,
  signal?: AbortSignal,
): Promise<LaunchTarget> {
  const entrances = await listEntrances(device, signal);
  const app = await findPackage(device, given, entrances, signal);
  const own = entrances.filter((entrance) => entrance.app === app);
  const named = /\/(.+)/.exec(given.trim())?.[1];
  if (named) {
    const short = named.startsWith(`${app}.`) ? named.slice(app.length) : named;
    const activity = short.includes('.') ? short : `.${short}`;
    return own.find((entrance) => entrance.activity === activity) ?? { app, activity };
  }
  if (own[0]) return own[0];
  throw new ThumbwrightError(
    'LAUNCH_FAILED',
    `${app} is installed, but is disabled or has no launcher activity`,
    'Enable it, or name an activity as package/activity.',
  );
}

/** Uses `am start`, because monkey releases the rotation lock. It does not wait for the app. */
export async function startActivity(
  device: AdbDevice,
  { app, activity, category }: LaunchTarget,
  display: number,
  signal?: AbortSignal,
): Promise<void> {
  // An activity may refuse an action that its intent filters do not list.
  const intent = category ? ['-a', MAIN, '-c', category] : [];
  const component = `${app}/${activity}`;
  const argv = ['am', 'start', '--display', String(display), ...intent, '-n', component];
  const result = await device.shell(argv, { signal });
  // Before Android 15, am exits with 0 after an error.
  const faults = outputOf(result).match(/^(Error\b|Security exception|[\w.]*Exception\b).*/gm);
  if (!faults && result.exitCode === 0) return;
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
