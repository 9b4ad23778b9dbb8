import type { AdbDevice } from '@thumbwright/adb';
import * as fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { CaptureClock } from '../src/video/clock.ts';

afterEach(() => vi.restoreAllMocks());

/** A clock that was started at host time 0, and asked the device for its uptime at `askedAt`. */
async function clockWith(askedAt: number, uptime?: number) {
  vi.spyOn(performance, 'now').mockReturnValue(askedAt);
  const text = uptime === undefined ? '' : `  mLastWakeTime=7 (${Math.floor(uptime) - 7} ms ago)\n`;
  const device = { shell: () => Promise.resolve({ stdout: Buffer.from(text) }) };
  const clock = new CaptureClock(0);
  await clock.refresh(device as unknown as AdbDevice);
  return clock;
}

test('no frame is dated later than its capture, whatever the delays and the drift', async () => {
  const delay = fc.integer({ min: 0, max: 5000 });
  const frame = fc.record({ gap: fc.integer({ min: 1, max: 60_000 }), delay });
  const world = fc.record({
    boot: fc.integer({ min: 100, max: 1e9 }),
    drift: fc.integer({ min: -150, max: 150 }),
    readingDelay: fc.option(delay),
    frames: fc.array(frame, { minLength: 1 }),
  });
  await fc.assert(
    fc.asyncProperty(world, async ({ boot, drift, readingDelay, frames }) => {
      const uptime = (host: number) => boot + host * (1 + drift / 1e6);
      const clock = await clockWith(0, readingDelay === null ? undefined : uptime(readingDelay));
      let host = 0;
      for (const { gap, delay: late } of frames) {
        host += gap;
        const pts = Math.floor(uptime(host) * 1000);
        expect(clock.capturedAt(pts, host + late)).toBeLessThanOrEqual(host);
      }
    }),
  );
});

test('a reading dates a frame closely, however late it arrives', async () => {
  const clock = await clockWith(0, 50_000);
  expect(clock.capturedAt(51_000_000, 9000)).toBeCloseTo(999, 0);
});

test('a repeat keeps the date of the picture that it repeats', async () => {
  const clock = await clockWith(0, 50_000);
  const first = clock.capturedAt(51_000_000, 1010);
  expect(clock.capturedAt(51_100_000, 1110)).toBe(first);
  expect(clock.capturedAt(51_200_000, 1210)).toBe(first);
  expect(clock.capturedAt(51_216_667, 1230)).toBeCloseTo(first + 216.6, 0);
});

test.each([
  ['starts at zero', 0],
  ['runs ahead of the uptime', 900_000_000],
])('a stream whose clock %s is dated from its start', async (_name, base) => {
  const clock = await clockWith(0, 50_000);
  expect(clock.capturedAt(base, 700)).toBe(0);
  expect(clock.capturedAt(base + 2_000_000, 2700)).toBeCloseTo(1999.6, 1);
});
