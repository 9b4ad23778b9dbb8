import { pollUntil, ThumbwrightError } from '@thumbwright/core';
import { parseActivities, type ActivityRecord } from '../activities.ts';
import { readText } from '../commands.ts';
import { readPids } from '../packages.ts';
import { readWindows } from '../screen.ts';
import type { ConditionContext, Outcome } from './condition.ts';
import { run } from './settings.ts';

/** Android gives an activity up to 10 s to go idle before it stops the one behind it. */
const STOP_MS = 12_000;
const KILL_MS = 3000;
const RETURN_MS = 10_000;

/** Kills an app in the background, as Android does to free memory, and returns to its task. */
export async function killAndRestore(context: ConditionContext): Promise<Outcome> {
  const { device, signal } = context;
  const app = await context.app();
  const activities = async (): Promise<ActivityRecord[]> =>
    parseActivities(await readText(device, ['dumpsys', 'activity', 'activities'], { signal }));
  const [old, records] = await Promise.all([readPids(device, app, signal), activities()]);
  const top = records.find((record) => record.app === app);
  if (!top || old.length === 0) {
    throw new ThumbwrightError('COMMAND_FAILED', `${app} has no screen open`, 'Launch it first.');
  }
  const { display, task } = top;
  const isSaved = async (): Promise<boolean> =>
    (await activities()).every(
      (record) =>
        record.app !== app || /^(STOPPED|DESTROYED|INITIALIZING)$/.test(record.state ?? ''),
    );
  // Unlike a force-stop, `am kill` keeps the task. It spares a process that still matters to the
  // user, and a process that has just left the screen does for a moment.
  const isKilled = async (): Promise<boolean> => {
    await run(device, signal, 'am', 'kill', app);
    return !(await readPids(device, app, signal)).some((pid) => old.includes(pid));
  };

  let [saved, killed] = [false, false];
  try {
    await run(device, signal, 'input', '-d', String(display), 'keyevent', 'KEYCODE_HOME');
    // An activity that is killed before it has stopped has saved nothing, and Android drops it.
    saved = await pollUntil(isSaved, STOP_MS, signal);
    killed = saved && (await pollUntil(isKilled, KILL_MS, signal));
  } finally {
    // A launcher's intent would put a new activity on a task that a link began. This runs after a
    // cancel too, so that the app is not left in the background.
    await run(device, undefined, 'am', 'task', 'focus', String(task));
  }
  if (!saved) {
    const hint = 'It may be pinned, in picture-in-picture or the home app; leave that first.';
    throw new ThumbwrightError('COMMAND_FAILED', `${app} did not leave the screen`, hint);
  }
  if (!killed) {
    const hint = 'Stop its foreground service, playback or overlay first.';
    throw new ThumbwrightError('COMMAND_FAILED', `Android would not kill ${app}`, hint);
  }

  let fresh: number[] = [];
  const isBack = async (): Promise<boolean> => {
    const [pids, windows] = await Promise.all([
      readPids(device, app, signal),
      readWindows(device, signal),
    ]);
    fresh = pids;
    return pids.length > 0 && windows.some((one) => one.display === display && one.app === app);
  };
  if (!(await pollUntil(isBack, RETURN_MS, signal))) {
    const cause = `${app} was killed, and did not come back to the screen`;
    throw new ThumbwrightError('LAUNCH_FAILED', cause, 'Use read_logs to see why.');
  }
  return { name: `process of ${app}`, from: `pid ${old.join(' ')}`, to: `pid ${fresh.join(' ')}` };
}
