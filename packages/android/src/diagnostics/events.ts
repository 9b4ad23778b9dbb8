import type { AdbDevice } from '@thumbwright/adb';
import { withDeadline, type DeviceEvent, type EventRequest } from '@thumbwright/core';
import { readAnrFrames } from './anr-trace.ts';
import { mergeEvidence, type Crash } from './crash.ts';
import { readCrashLog, readExits, readWallClock } from './crashes.ts';
import { evidenceOf } from './exit-info.ts';
import { shortFrame } from './java-trace.ts';

const MAX_REPORTED = 100;
const TRACE_TIMEOUT_MS = 1000;

/** Reports each crash and ANR on a device once. */
export class CrashWatcher {
  readonly #device: AdbDevice;
  #reported: string[] = [];

  constructor(device: AdbDevice) {
    this.#device = device;
  }

  async read({ since, suspect, app }: EventRequest, signal?: AbortSignal): Promise<DeviceEvent[]> {
    if (!suspect) return [];
    const device = this.#device;
    const clock = await readWallClock(device, signal);
    // This errs early, by the time that the clock's answer took to arrive, and never late.
    const began = Math.floor(clock.epoch - (performance.now() - since));
    const [logged, exits] = await Promise.all([
      readCrashLog(device, clock, began, signal),
      // Some phones ship with the log switched off. On others, the exit records add nothing.
      app ? readExits(device, app, signal).catch(() => []) : [],
    ]);
    // The record of an ANR dates from when its dialog was closed.
    // AppErrors.killAppAtUserRequestLocked: https://cs.android.com/android/platform/superproject/+/android-15.0.0_r36:frameworks/base/services/core/java/com/android/server/am/AppErrors.java;l=465
    const ended = exits.flatMap((exit) => evidenceOf(exit) ?? []).filter((e) => e.kind !== 'anr');
    const fresh = mergeEvidence([...logged, ...ended]).filter(
      (crash) => crash.time >= clock.timeAt(began) && !this.#reported.includes(keyOf(crash)),
    );
    this.#reported = [...this.#reported, ...fresh.map(keyOf)].slice(-MAX_REPORTED);
    return Promise.all(fresh.map((crash) => this.#eventOf(crash, signal)));
  }

  async #eventOf(crash: Crash, signal: AbortSignal | undefined): Promise<DeviceEvent> {
    const { kind, app, cause: text } = crash;
    if (kind !== 'anr') return { kind: 'crash', app, text, frames: crash.frames.map(shortFrame) };
    // The reason is worth reporting without the trace, which may be slow to come or not written
    // yet.
    const deadline = { what: 'DropBox', timeoutMs: TRACE_TIMEOUT_MS, signal };
    const frames = await withDeadline(deadline, (scoped) =>
      readAnrFrames(this.#device, crash, scoped),
    ).catch(() => []);
    return { kind, app, text, frames: frames.map(shortFrame) };
  }
}

const keyOf = ({ pid, time }: Crash): string => `${pid} ${time}`;
