import type { AdbDevice } from '@thumbwright/adb';

/** The device's clock showed `device` no sooner than the host's showed `host`. In milliseconds. */
interface Anchor {
  host: number;
  device: number;
}

/** How far two crystals may drift apart. */
const DRIFT = 2e-4;
const FIRST_READINGS = 3;
const READING_LIFE_MS = 10_000;
// On a still screen the encoder sends its last picture again, stamped exactly this much later.
// SurfaceEncoder.createFormat: https://github.com/Genymobile/scrcpy/blob/v4.1/server/src/main/java/com/genymobile/scrcpy/video/SurfaceEncoder.java#L322
const REPEAT_US = 100_000;

const earliest = (anchor: Anchor, device: number): number =>
  anchor.host + (device - anchor.device) - DRIFT * Math.abs(device - anchor.device);

/**
 * Gives the earliest host time at which a frame can have been captured. Arrival times do not show
 * that, since a frame may have sat in any buffer on the way. Two other facts do: the device read
 * its clock after we asked for it, and captured the first frame after we asked for a stream.
 */
export class CaptureClock {
  readonly #startedAt: number;
  #first?: Anchor;
  #reading?: Anchor;
  #askedAt = -Infinity;
  #last?: { pts: number; capturedAt: number };

  constructor(startedAt: number) {
    this.#startedAt = startedAt;
  }

  /** Reads the device's uptime, which frames are stamped with, unless that was done lately. */
  async refresh(device: AdbDevice, signal?: AbortSignal): Promise<void> {
    if (performance.now() - this.#askedAt < READING_LIFE_MS) return;
    this.#askedAt = performance.now();
    // A slow answer makes every frame look older by its delay, so the quickest is kept.
    for (let left = this.#reading ? 1 : FIRST_READINGS; left > 0; left--) {
      const reading = await readUptime(device, signal);
      if (!reading) return;
      if (!this.#reading || reading.host > earliest(this.#reading, reading.device)) {
        this.#reading = reading;
      }
    }
  }

  /** Call it for every frame, in order. A repeat is as old as the picture that it repeats. */
  capturedAt(pts: number, arrivedAt: number): number {
    const last = this.#last;
    const repeated = last !== undefined && Math.abs(pts - last.pts - REPEAT_US) <= 1;
    const capturedAt = repeated ? last.capturedAt : this.#bound(pts / 1000, arrivedAt);
    this.#last = { pts, capturedAt };
    return capturedAt;
  }

  #bound(device: number, arrivedAt: number): number {
    this.#first ??= { host: this.#startedAt, device };
    // A capture after its own arrival means that the host slept, or that this is another clock.
    if (this.#reading && earliest(this.#reading, device) > arrivedAt) this.#reading = undefined;
    if (earliest(this.#first, device) > arrivedAt) this.#first = { host: this.#startedAt, device };
    const anchors = this.#reading ? [this.#first, this.#reading] : [this.#first];
    return Math.max(...anchors.map((anchor) => earliest(anchor, device)));
  }
}

/** Reads the uptime from `dumpsys power`, because /proc/uptime also counts deep sleep. */
async function readUptime(device: AdbDevice, signal?: AbortSignal): Promise<Anchor | undefined> {
  // PowerManagerService.dumpInternal: https://cs.android.com/android/platform/superproject/+/android-15.0.0_r36:frameworks/base/services/core/java/com/android/server/power/PowerManagerService.java;l=4715
  const host = performance.now();
  const options = { signal, timeoutMs: 2000, maxBytes: 4 * 1024 * 1024 };
  const result = await device.shell(['dumpsys', 'power'], options).catch(() => undefined);
  const [, then, since] =
    /mLastWakeTime=(\d+) \((\d+) ms ago\)/.exec(result?.stdout.toString() ?? '') ?? [];
  // The reading is rounded down.
  return then && since ? { host, device: Number(then) + Number(since) + 1 } : undefined;
}
