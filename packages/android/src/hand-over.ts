import type { AdbDevice } from '@thumbwright/adb';
import type { HandOverRequest } from '@thumbwright/core';
import { parseActivities, type ActivityRecord } from './activities.ts';
import { readText } from './commands.ts';
import { dumpsys } from './diagnostics/dumpsys.ts';
import { ErrorCollector } from './error-collector.ts';
import { parseEntry } from './logs/entry.ts';
import { FIRST_APP_UID, readAppId, UIDS_PER_USER } from './packages.ts';

const TAG = 'ActivityTaskManager';
const START = /^START u\d+ \{.*\bcmp=([\w.]+)\/.* from uid (\d+)/;

/**
 * Whether the package in front is there because an app was launched. It takes two sources: the back
 * stacks do not say who brought forward an activity that existed already, and some phones ship with
 * the log switched off. Throws if the back stacks cannot be read and the log shows nothing.
 */
export async function handedOver(
  device: AdbDevice,
  request: HandOverRequest,
  signal?: AbortSignal,
): Promise<boolean> {
  const { app, launchedAt, front, display, since, frontChanged } = request;
  const opened = await new ErrorCollector(signal).attempt(
    'the log',
    readOpened(device, app, launchedAt, signal),
  );
  if (opened?.includes(front)) return true;

  const records = parseActivities(await dumpsys(device, ['activity', 'activities'], signal));
  const top = records.find((record) => record.display === display && record.app === front);
  if (!top) return false;
  // Launching an app brings its task forward, with whatever was left on top of it.
  const root = records.findLast(({ task }) => task === top.task);
  if (root?.app === app || top.taskOwner === app) return true;

  // An activity that the app opened on an earlier run says nothing of this one.
  const elapsedMs = performance.now() - since;
  const isNew = ({ ageMs }: ActivityRecord): boolean =>
    ageMs === undefined ? frontChanged : ageMs <= elapsedMs;
  const openers = new Set([app, ...(opened ?? [])]);
  const wasOpened = (record: ActivityRecord): boolean =>
    isNew(record) && openers.has(record.launchedFrom ?? '');
  // From the bottom up, to follow a chain in which each package opens the next.
  for (const record of records.toReversed()) if (wasOpened(record)) openers.add(record.app);
  return wasOpened(top);
}

/** The packages whose activities the app has started since its launch. Going home does not count. */
async function readOpened(
  device: AdbDevice,
  app: string,
  launchedAt: string | undefined,
  signal?: AbortSignal,
): Promise<string[]> {
  if (launchedAt === undefined) return [];
  const time = Number(launchedAt).toFixed(3);
  const argv = ['logcat', '-d', '-v', 'threadtime', '-t', time, '-s', `${TAG}:I`];
  const [log, appId] = await Promise.all([
    readText(device, argv, { signal }),
    readAppId(device, app, signal),
  ]);
  if (appId < FIRST_APP_UID) return [];
  return log.split('\n').flatMap((line) => {
    const entry = parseEntry(line);
    if (entry?.tag !== TAG || entry.message.includes('android.intent.category.HOME')) return [];
    const [, target, uid] = START.exec(entry.message) ?? [];
    return target && Number(uid) % UIDS_PER_USER === appId ? [target] : [];
  });
}
