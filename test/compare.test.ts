import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { SimulatedDevice } from '@thumbwright/simulator';
import { rig } from '#harness';
import { needs } from '#testing';
import { frameOf, isOfScreen, pointOf, touch } from '../scripts/compare/screen.ts';

const compare = (...args) =>
  promisify(execFile)(process.execPath, ['scripts/compare/main.ts', ...args]);

describe.skipIf(!needs.adb)('through a real adb server', () => {
  test('the phone counts each command once, with the bytes that crossed', async () => {
    const { adb, phone } = await rig({ viaAdb: true, devices: [{ displays: 1 }] });
    const { traffic } = phone;
    const before = { ...traffic };
    phone.files.write('/sdcard/text', Buffer.alloc(500_000, 'x'));
    await adb('exec-out', 'cat', '/sdcard/text');
    await adb('shell', 'echo one; echo two');
    await vi.waitFor(() => expect(traffic.running).toBe(0));
    expect(traffic.trips - before.trips).toBe(2);
    expect(traffic.bytes - before.bytes).toBeGreaterThan(500_000);
    expect(traffic.bytes - before.bytes).toBeLessThan(501_000);
  });

  test('the comparison prints a row, and refuses one that it does not have', async () => {
    const row = ['--latency', 'none', '--backend', 'agent', '--runs', '1', '--think', '10'];
    const { stdout } = await compare(...row, '--only', 'tap-checkbox');
    expect(stdout).toMatch(/^agent +tap-checkbox( +[\d.]+){3}/m);
    await expect(compare('--only', 'swipe')).rejects.toThrow('"swipe" is none of observe');
  });
});

test('a picture that is one word out of date is not of the screen', async () => {
  const device = new SimulatedDevice({ displays: 1 });
  device.open('controls');
  await touch(device, 'Allow');
  const picture = await device.phone.screenCapture.capture(device.phone.main).png();
  expect(await isOfScreen(device, picture)).toBe(true);
  await touch(device, 'e4');
  expect(await isOfScreen(device, picture)).toBe(false);
});

test.each([
  ['orders', 'Refresh', 0, 0],
  ['orders', 'Order 2', 600, 850],
  ['compose', 'Go to checkout', 700, 700],
])('on %s, "%s" takes the app %i to %i ms', async (screen, label, least, most) => {
  vi.useFakeTimers({ toFake: ['Date', 'performance'] });
  onTestFinished(() => vi.useRealTimers());
  const device = new SimulatedDevice({ displays: 1, latency: 'usb' });
  device.open(screen);
  const { x, y } = pointOf(device, label);
  await device.shell(`input tap ${x} ${y}`);
  vi.advanceTimersByTime(300);
  expect(device.reactionMs).toBeGreaterThanOrEqual(least);
  expect(device.reactionMs).toBeLessThanOrEqual(most);
});

test("with a phone's timings, a field's cursor blinks", async () => {
  const device = new SimulatedDevice({ displays: 1, latency: 'usb' });
  await touch(device, 'Email');
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => vi.useRealTimers());
  const frames = [];
  for (let blink = 0; blink < 3; blink++, vi.advanceTimersByTime(500)) {
    frames.push(Buffer.from((await frameOf(device)).data));
  }
  expect([frames[0].equals(frames[1]), frames[0].equals(frames[2])]).toEqual([false, true]);
});
