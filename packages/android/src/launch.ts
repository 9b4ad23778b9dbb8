import type { AdbDevice } from '@thumbwright/adb';
import { parseExtra, quote, ThumbwrightError, type LaunchRequest } from '@thumbwright/core';
import { extrasArgs, withFloatsForDoubles } from './apps/extras.ts';
import { commandFailed, outputOf, readChecked } from './commands.ts';
import type { ErrorCollector } from './error-collector.ts';
import {
  findPackage,
  LAUNCHER,
  LEANBACK_LAUNCHER,
  listLauncherActivities,
  MAIN,
  type LauncherActivity,
} from './packages.ts';

const TV_FEATURE = /^feature:android\.(software\.leanback(_only)?|hardware\.type\.television)\s*$/m;

/** An activity to start. Only one that a launcher shows has a category. */
export interface LaunchTarget {
  app: string;
  activity: string;
  category?: string;
}

/** Finds the activity to start. `collector` gets a note if the check for a TV fails. */
export async function findLaunchTarget(
  device: AdbDevice,
  given: string,
  collector: ErrorCollector,
  signal?: AbortSignal,
): Promise<LaunchTarget> {
  const launchers = await listLauncherActivities(device, signal);
  const app = await findPackage(device, given, signal, launchers);
  const own = launchers.filter((launcher) => launcher.app === app);
  // `pick` gives the entry that this device's own launcher would show, or else the only kind there is.
  const pick = async (entries: LauncherActivity[]): Promise<LauncherActivity | undefined> => {
    const phone = entries.find(({ category }) => category === LAUNCHER);
    const tv = entries.find(({ category }) => category === LEANBACK_LAUNCHER);
    if (!phone || !tv) return phone ?? tv;
    const reading = readChecked(device, ['pm', 'list', 'features'], { signal });
    const features = await collector.attempt("the device's features", reading);
    return TV_FEATURE.test(features ?? '') ? tv : phone;
  };
  const named = /\/(.+)/.exec(given.trim())?.[1];
  if (named) {
    const short = named.startsWith(`${app}.`) ? named.slice(app.length) : named;
    const activity = short.includes('.') ? short : `.${short}`;
    const listed = own.filter((launcher) => launcher.activity === activity);
    return (await pick(listed)) ?? { app, activity };
  }
  // Debug builds often carry LeakCanary, which adds a phone and a TV entry of its own to the package.
  const proper = own.filter(({ activity }) => !activity.includes('leakcanary'));
  const chosen = await pick(proper.length > 0 ? proper : own);
  if (chosen) return chosen;
  throw new ThumbwrightError(
    'LAUNCH_FAILED',
    `${app} is installed, but is disabled or has no launcher activity`,
    'Enable it, or name an activity as package/activity.',
  );
}

/**
 * Uses `am start`, because monkey releases the rotation lock. It does not wait for the app. `resumed`
 * says that Android found the activity there already, and only brought it forward.
 * Monkey.run: https://github.com/aosp-mirror/platform_development/blob/88f7870/cmds/monkey/src/com/android/commands/monkey/Monkey.java#L737
 */
export async function startActivity(
  device: AdbDevice,
  { app, activity, category }: LaunchTarget,
  { display, extras = [] }: Pick<LaunchRequest, 'display' | 'extras'>,
  signal?: AbortSignal,
): Promise<{ resumed: boolean; note?: string }> {
  // An activity may refuse an action that its intent filters do not list.
  const intent = category ? ['-a', MAIN, '-c', category] : [];
  const component = `${app}/${activity}`;
  // A task that exists is only brought forward, and the extras are dropped, unless it is cleared.
  // ActivityStarter.complyActivityFlags: https://cs.android.com/android/platform/superproject/main/+/main:frameworks/base/services/core/java/com/android/server/wm/ActivityStarter.java
  if (extras.length > 0) intent.push('--activity-clear-task', ...extrasArgs(extras));
  const argv = ['am', 'start', '--display', String(display), ...intent, '-n', component];
  const result = await device.shell(argv, { signal });
  const hasDoubles = extras.some((extra) => parseExtra(extra).type === 'double');
  if (hasDoubles && /^\S+Exception: Unknown option: --ed$/m.test(outputOf(result))) {
    const request = { display, extras: withFloatsForDoubles(extras) };
    const note =
      'each double was sent as a float, since Android takes doubles only from version 13';
    return { ...(await startActivity(device, { app, activity, category }, request, signal)), note };
  }
  // Before Android 15, am exits with 0 after an error.
  // ActivityManagerShellCommand.runStartActivity: https://cs.android.com/android/platform/superproject/+/android-13.0.0_r84:frameworks/base/services/core/java/com/android/server/am/ActivityManagerShellCommand.java;l=643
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

/** Stops the app for every user, even one that forbids debugging, as Android acts as itself. */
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
