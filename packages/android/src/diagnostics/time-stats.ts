import type { AdbDevice } from '@thumbwright/adb';
import { sleep, withDeadline } from '@thumbwright/core';
import type { Journal } from '../journal/journal.ts';
import { dumpsys, numberIn } from './dumpsys.ts';
import {
  pacingOf,
  parseHistogram,
  subtract,
  tenths,
  type FrameTiming,
  type Histogram,
} from './frame-timing.ts';

const SWITCH_TIMEOUT_MS = 3000;

/** How many measurements need time statistics on, by serial. A device has just one switch. */
const users = new Map<string, number>();

/** A device, with the journal that records when time statistics are on. */
export type MeasuredDevice = AdbDevice & { journal?: Journal };

/** This takes no cancel signal: an abandoned "-enable" could still land after the "-disable". */
export function switchTimeStats(device: AdbDevice, flag: '-enable' | '-disable'): Promise<string> {
  return withDeadline({ what: `timestats ${flag}`, timeoutMs: SWITCH_TIMEOUT_MS }, (signal) =>
    dumpsys(device, ['SurfaceFlinger', '--timestats', flag], signal),
  );
}

/** Has SurfaceFlinger keep statistics for a period, and switches that off again. */
export async function watchTimeStats(
  device: MeasuredDevice,
  layers: readonly string[],
  periodMs: number,
  signal?: AbortSignal,
): Promise<FrameTiming[]> {
  const dump = (): Promise<string> =>
    dumpsys(device, ['SurfaceFlinger', '--timestats', '-dump'], signal);
  const count = (change: number): number => {
    const now = (users.get(device.serial) ?? 0) + change;
    users.set(device.serial, now);
    return now;
  };
  count(1);
  try {
    await device.journal?.record({ kind: 'timestats' });
    await switchTimeStats(device, '-enable');
    const before = await dump();
    const start = performance.now();
    await sleep(periodMs, signal);
    const after = await dump();
    const seconds = (performance.now() - start) / 1000;
    return layers.map((layer) => {
      const [from, to] = [layerIn(before, layer), layerIn(after, layer)];
      const frames = to.frames - from.frames;
      const pacing = pacingOf(subtract(to.gaps, from.gaps));
      // The dump's own averageFPS comes from whole milliseconds, and reads 62 for 60.
      // msBetween: https://github.com/LineageOS/android_frameworks_native/blob/7034776/services/surfaceflinger/TimeStats/TimeStats.cpp#L368
      return { source: 'timestats', layer, frames, fps: tenths(frames / seconds), ...pacing };
    });
  } finally {
    if (count(-1) === 0) {
      await switchTimeStats(device, '-disable');
      await device.journal?.erase('timestats');
    }
  }
}

/** A layer has a block for each refresh rate that it ran at. */
function layerIn(dump: string, layer: string): { frames: number; gaps: Histogram } {
  const blocks = dump.split(/^layerName = /m).filter((block) => block.startsWith(`${layer}\n`));
  const gaps = blocks.map((block) => /^present2present histogram.*\n(.*)/m.exec(block)?.[1] ?? '');
  return {
    frames: blocks.reduce((sum, block) => sum + (numberIn(block, /^totalFrames = (\d+)/m) ?? 0), 0),
    gaps: parseHistogram(gaps.join(' ')),
  };
}
