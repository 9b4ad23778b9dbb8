import type { AdbDevice } from '@thumbwright/adb';
import { abortable, withDeadline, type DeviceEvent, type EventRequest } from '@thumbwright/core';
import { readAnrFrames } from './anr-trace.ts';
import { mergeEvidence, type Crash } from './crash.ts';
import { readCrashLog, readExits, readWallClock } from './crashes.ts';
import { evidenceOf } from './exit-info.ts';
import { shortFrame } from './java-trace.ts';

const MAX_REPORTED = 100;
const TRACE_TIMEOUT_MS = 1000;
/** A read that is made ahead does not know when its action began, and goes back this far. */
const AHEAD_SPAN_MS = 5000;

/** Crashes since some moment, and the device's time for a moment on `performance.now()`. */
interface Findings {
  evidence: Parameters<typeof mergeEvidence>[0];
  timeAt(moment: number): Crash['time'];
}

/** Reports each crash and ANR on a device once. */
export class CrashWatcher {
  readonly #device: AdbDevice;
  #reported: string[] = [];
  #ahead: { app: string; since: number; findings: Promise<Findings> } | undefined;

  constructor(device: AdbDevice) {
    this.#device = device;
  }

  /** Begins the read that an action will ask for, while the app's new window settles. */
  readAhead(app: string): void {
    const since = performance.now() - AHEAD_SPAN_MS;
    this.#ahead = { app, since, findings: this.#find(since, app) };
    this.#ahead.findings.catch(() => undefined);
  }

  /** With `windowHolds`, the app has kept its window since `readAhead`, so it has not crashed since. */
  async read(
    { since, suspect, app }: EventRequest,
    windowHolds: boolean,
    signal?: AbortSignal,
  ): Promise<DeviceEvent[]> {
    const ahead = windowHolds ? this.#ahead : undefined;
    this.#ahead = undefined;
    if (!suspect) return [];
    const findings = await (ahead && ahead.app === app && ahead.since <= since
      ? abortable(ahead.findings, signal)
      : this.#find(since, app, signal));
    const fresh = mergeEvidence(findings.evidence).filter(
      (crash) => crash.time >= findings.timeAt(since) && !this.#reported.includes(keyOf(crash)),
    );
    this.#reported = [...this.#reported, ...fresh.map(keyOf)].slice(-MAX_REPORTED);
    return Promise.all(fresh.map((crash) => this.#eventOf(crash, signal)));
  }

  async #find(since: number, app: string | undefined, signal?: AbortSignal): Promise<Findings> {
    const device = this.#device;
    const clock = await readWallClock(device, signal);
    const answeredAt = performance.now();
    // This errs early, by the time that the clock's answer took to arrive, and never late.
    const epochAt = (moment: number): number => Math.floor(clock.epoch - (answeredAt - moment));
    const [logged, exits] = await Promise.all([
      readCrashLog(device, clock, epochAt(since), signal),
      // Some phones ship with the log switched off. On others, the exit records add nothing.
      app ? readExits(device, app, signal).catch(() => []) : [],
    ]);
    // The record of an ANR dates from when its dialog was closed.
    // AppErrors.killAppAtUserRequestLocked: https://cs.android.com/android/platform/superproject/+/android-15.0.0_r36:frameworks/base/services/core/java/com/android/server/am/AppErrors.java;l=465
    const ended = exits.flatMap((exit) => evidenceOf(exit) ?? []).filter((e) => e.kind !== 'anr');
    return { evidence: [...logged, ...ended], timeAt: (moment) => clock.timeAt(epochAt(moment)) };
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
