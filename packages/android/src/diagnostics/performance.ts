import type { AdbDevice } from '@thumbwright/adb';
import { sleep, ThumbwrightError } from '@thumbwright/core';
import { commandFailed, runReadOnly } from '../commands.ts';
import { ErrorCollector } from '../error-collector.ts';
import { findPackage, readPids } from '../packages.ts';
import { dumpsys } from './dumpsys.ts';
import { tenths, type FrameTiming } from './frame-timing.ts';
import { watchFrames } from './frames.ts';
import { parseBattery, parseMemory, type Battery, type Memory } from './readings.ts';
import type { MeasuredDevice } from './time-stats.ts';

/** /proc counts in hundredths of a second, whatever the kernel's own tick. */
const TICK_MS = 10;

/** A part is absent when the device gave no data for it. */
export interface Performance {
  app: string;
  pid: number;
  seconds: number;
  /** An entry for each way in which the app drew. Empty when it drew nothing. */
  frames?: FrameTiming[];
  /** A share of one core, so it can pass 100. */
  cpuPercent?: number;
  memory?: Memory;
  battery?: Battery;
  notes: string[];
}

/** Watches an app's main process for a period. */
export async function measurePerformance(
  device: MeasuredDevice,
  name: string,
  seconds: number,
  signal?: AbortSignal,
): Promise<Performance> {
  const app = await findPackage(device, name, signal);
  const [pid] = await readPids(device, app, signal);
  if (pid === undefined) {
    throw new ThumbwrightError('NOT_FOUND', `${app} is not running`, 'Start it with launch_app.');
  }
  const collector = new ErrorCollector(signal);
  const periodMs = seconds * 1000;
  // Both must settle first: a cancelled call must not return before the statistics are off.
  const watching = [
    watchFrames(device, app, periodMs, collector, signal),
    collector.attempt('CPU time', watchCpu(device, pid, periodMs, signal)),
  ] as const;
  await Promise.allSettled(watching);
  const [frames, cpuPercent] = await Promise.all(watching);
  if (!(await readPids(device, app, signal)).includes(pid)) {
    const cause = `${app} ended while it was being measured`;
    throw new ThumbwrightError('NOT_FOUND', cause, 'Use get_crashes to see why.');
  }
  // Memory is read last: meminfo makes the app collect its garbage, which would cost it frames.
  // ActivityThread.dumpMemInfo: https://cs.android.com/android/platform/superproject/+/android-15.0.0_r36:frameworks/base/core/java/android/app/ActivityThread.java;l=1675
  const [memory, battery] = await Promise.all([
    collector.attempt('memory', dumpsys(device, ['meminfo', app], signal).then(parseMemory)),
    collector.attempt('the battery', dumpsys(device, ['battery'], signal).then(parseBattery)),
  ]);
  return { app, pid, seconds, frames, cpuPercent, memory, battery, notes: collector.notes };
}

/** Reads /proc, because `dumpsys cpuinfo` reports on some earlier period. */
async function watchCpu(
  device: AdbDevice,
  pid: number,
  periodMs: number,
  signal?: AbortSignal,
): Promise<number> {
  // AppProfiler.CpuBinder: https://cs.android.com/android/platform/superproject/+/android-15.0.0_r36:frameworks/base/services/core/java/com/android/server/am/AppProfiler.java;l=2340
  const readMs = async (): Promise<number> => {
    const argv = ['cat', `/proc/${pid}/stat`];
    const result = await runReadOnly(device, argv, { signal });
    // The name in brackets may hold spaces. After it, user and system time are fields 12 and 13.
    const [, user, system] = /.*\) (?:\S+ ){11}(\d+) (\d+)/.exec(result.stdout.toString()) ?? [];
    if (!user) throw commandFailed(argv, result);
    return (Number(user) + Number(system)) * TICK_MS;
  };
  const before = await readMs();
  const start = performance.now();
  await sleep(periodMs, signal);
  const used = (await readMs()) - before;
  return tenths((100 * used) / (performance.now() - start));
}
