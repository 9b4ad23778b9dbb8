// Moves the location over time, and keeps reporting it.
import { sh, type AdbDevice } from '@thumbwright/adb';
import { sleep } from '@thumbwright/core';
import type { Android } from '../android.ts';
import { runChecked, unreadable } from '../commands.ts';
import { readDisplays } from '../screen.ts';
import type { SettingChanges } from './changes.ts';
import { configure } from './configure.ts';
import { gpsWithoutProviders, location, pointOf, PROVIDERS, sendFix } from './location.ts';

export interface Waypoint {
  latitude: number;
  longitude: number;
  /** When to be there, counted from the start. */
  atMs: number;
}

const MOVE_EVERY_MS = 250;
/** As often as a GPS receiver reports. */
const REPEAT_EVERY_MS = 1000;

/** Every waypoint is reported, however late, and points between them as time allows. Gives notes. */
export async function followRoute(
  android: Android,
  serial: string,
  changes: SettingChanges,
  [first, ...rest]: readonly Waypoint[],
  signal: AbortSignal,
): Promise<string[]> {
  const [display] = await readDisplays(android.adb.device(serial), signal);
  if (!display) throw unreadable('displays', '');
  if (!first) return [];
  const { api } = await android.driver(serial).describe(signal);
  const gps = api < 31 ? gpsWithoutProviders(android.adb, serial) : undefined;
  const notes: string[] = [];
  const wanted = { display, location: pointOf(first.latitude, first.longitude) };
  for await (const { note } of configure(android, serial, changes, wanted, signal)) {
    if (gps && note) notes.push(note);
  }
  // Each point goes through the journal, so the real location comes back wherever the route is cut.
  const moveTo = (point: string): Promise<unknown> =>
    gps ? sendFix(point, gps, signal) : changes.set(serial, location, point, { signal });

  const start = performance.now();
  const elapsed = (): number => performance.now() - start;
  let from = first;
  for (const to of rest) {
    while (elapsed() + MOVE_EVERY_MS < to.atMs) {
      await sleep(MOVE_EVERY_MS, signal);
      const share = Math.min(1, (elapsed() - from.atMs) / (to.atMs - from.atMs));
      const between = (axis: 'latitude' | 'longitude'): number =>
        from[axis] + share * (to[axis] - from[axis]);
      await moveTo(pointOf(between('latitude'), between('longitude')));
    }
    await sleep(Math.max(0, to.atMs - elapsed()), signal);
    await moveTo(pointOf(to.latitude, to.longitude));
    from = to;
  }
  return notes;
}

/**
 * Repeats whichever location `changes` has set last, since a test provider reports a fix only once.
 * An emulator's GPS repeats its own, and needs nothing.
 */
export async function repeatLocation(
  device: AdbDevice,
  changes: SettingChanges,
  stop: AbortSignal,
  signal: AbortSignal,
): Promise<void> {
  const report = (point: string): Promise<string> => {
    const { argv } = PROVIDERS.map(
      (name) =>
        sh`cmd location providers set-test-provider-location ${name} --location ${point} --accuracy 5`,
    ).reduce((earlier, next) => sh`${earlier} && ${next}`);
    return runChecked(device, argv, 'Set the location again.', { name: 'cmd', signal });
  };
  const ended = AbortSignal.any([stop, signal]);
  for (;;) {
    await sleep(REPEAT_EVERY_MS, ended).catch(() => undefined);
    if (ended.aborted) return;
    await changes.withValue(device.serial, location, report);
  }
}
