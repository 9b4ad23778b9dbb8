import type { AdbDevice } from '@thumbwright/adb';
import { runReadOnly } from '../commands.ts';
import { millisOf, SAME_CRASH_MS, type Crash } from './crash.ts';
import { ownFrames } from './java-trace.ts';

const TAGS = ['data_app_anr', 'system_app_anr'];

/** Where the main thread was stuck. The shell may not read /data/anr, but DropBox keeps a copy. */
export async function readAnrFrames(
  device: AdbDevice,
  anr: Crash,
  signal?: AbortSignal,
): Promise<string[]> {
  // ProcessErrorStateRecord.appNotResponding: https://cs.android.com/android/platform/superproject/+/android-15.0.0_r36:frameworks/base/services/core/java/com/android/server/am/ProcessErrorStateRecord.java;l=646
  for (const tag of TAGS) {
    const argv = ['dumpsys', 'dropbox', '--print', anr.time.slice(0, 10), tag];
    const { stdout } = await runReadOnly(device, argv, { signal });
    const frames = mainThreadOf(stdout.toString(), anr);
    if (frames.length > 0) return ownFrames([frames], anr.process);
  }
  return [];
}

function mainThreadOf(dump: string, { pid, time }: Crash): string[] {
  const [nearest] = dump
    .split(/^(?=----- pid )/m)
    .flatMap((trace) => {
      const [, traced, at = ''] = /^----- pid (\d+) at (\S+ [\d:]{8})/.exec(trace) ?? [];
      const distance = Math.abs(millisOf(at) - millisOf(time));
      return Number(traced) === pid && distance < SAME_CRASH_MS ? [{ trace, distance }] : [];
    })
    .sort((a, b) => a.distance - b.distance);
  const main = nearest?.trace.split(/^(?=")/m).find((thread) => thread.startsWith('"main" '));
  return Array.from(main?.matchAll(/^ +at (\S.*)/gm) ?? [], ([, frame = '']) => frame);
}
