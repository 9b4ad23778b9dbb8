import type { AdbDevice } from '@thumbwright/adb';
import { pollUntil } from '@thumbwright/core';
import { runChecked, withDelivery } from '../commands.ts';
import { isInstalled, readPids } from '../packages.ts';
import { readWindows } from '../screen.ts';

/** An app that has only just left the screen is spared until its activity has stopped. */
const LEAVE_MS = 5000;

/**
 * Ends an app's process as Android does to free memory. Android spares one that the user would
 * miss, and says nothing of it, so the notes do.
 */
export async function killInBackground(
  device: AdbDevice,
  app: string,
  signal?: AbortSignal,
): Promise<string[]> {
  const [old, windows] = await withDelivery('not_sent', () =>
    Promise.all([readPids(device, app, signal), readWindows(device, signal)]),
  );
  const kill = async (): Promise<boolean> => {
    await runChecked(device, ['am', 'kill', app], 'Force-stop it instead.', { signal });
    return !(await readPids(device, app, signal)).some((pid) => old.includes(pid));
  };
  const inFront = windows.some((window) => window.app === app);
  if (!(await (inFront ? kill() : pollUntil(kill, LEAVE_MS, signal)))) {
    const reason = inFront
      ? 'it is in front; press Home first'
      : 'Android spares an app with a foreground service, playback or an overlay';
    return [`${app} was not killed: ${reason}`];
  }
  if (old.length > 0) return [];
  return [
    `${app} ${(await isInstalled(device, app, signal)) ? 'was not running' : 'is not installed'}`,
  ];
}
