import type { AndroidDriver } from '@thumbwright/android';
import { centerOf, containsPoint } from '@thumbwright/core';
import { Device } from '@thumbwright/device';
import { describe, expect, test, vi } from 'vitest';
import { needs } from '#testing';
import { direct, displaysOf, dumpOf, nodesOf, statesOf, throughAdb } from './rig.ts';
import { scripted } from './scripted-device.ts';

const DEMO = 'dev.thumbwright.demo';
const focused = { everyWindow: false };
const point = { x: 500, y: 500 };

async function pointOf(driver: AndroidDriver, id: string) {
  const nodes = nodesOf(await dumpOf(driver, { everyWindow: true }));
  return centerOf(nodes.find((node) => node.id.endsWith(`/${id}`))!.bounds);
}

async function tap(driver: AndroidDriver, id: string, display = 0) {
  const at = await pointOf(driver, id);
  await driver.touch.stroke?.({ display, from: at, to: at, durationMs: 0 });
}

async function journey({ driver, device }: Awaited<ReturnType<typeof direct>>, api: number) {
  const displays = await displaysOf(driver);
  expect(displays.map(({ id }) => id)).toEqual([0, 2]);
  expect(driver.touch.slow).toBe(api === 30);
  for (const display of displays) {
    const { width, height } = display;
    expect(await driver.frame(display)).toMatchObject({ width, height });
  }

  await driver.apps.launch('demo', { display: 0, restart: true });
  const hidden = await pointOf(driver, 'forgot');
  await tap(driver, 'email');
  const [state] = await statesOf(driver);
  expect(state).toMatchObject({ app: DEMO, activity: '.MainActivity', keyboard: true });
  const coverAt = (at: typeof point) =>
    state?.covers.find(({ bounds }) => containsPoint(bounds, at));
  expect(coverAt(hidden)?.kind).toBe('keyboard');
  expect(coverAt(await pointOf(driver, 'password'))).toBeUndefined();

  const text = `-d 100%s "$(id)" it's #1 \\ a@b`;
  await driver.keys.type(text, 0);
  expect(device.demo.email).toBe(text);
  await driver.keys.erase(text, 0);
  await driver.keys.type('a@b.example', 0);
  await tap(driver, 'password');
  await driver.keys.type('secret\n', 0);
  expect(device.demo).toMatchObject({ email: 'a@b.example', signedIn: true });
  expect((await driver.readLogs({ app: 'demo', filter: 'signed in' })).lines).toEqual([
    expect.stringContaining('Signed in as a@b.example'),
  ]);

  await driver.apps.launch('panel', { display: 2, restart: false });
  await tap(driver, 'warmer', 2);
  expect(device.panel.temperature).toBe(21);
  expect(await statesOf(driver)).toMatchObject([
    { display: 0, app: DEMO, focused: false, keyboard: false },
    { display: 2, app: 'dev.thumbwright.panel', focused: true },
  ]);

  expect(await driver.apps.stop('demo')).toBe(DEMO);
  expect(device.demo.screen).toBeUndefined();
  await driver.close();
  expect((await device.shell('ls /data/local/tmp')).stdout.toString()).toBe('');
}

test.each([30, 31, 34, 36])('signs in and works a second display on API %i', async (api) => {
  await journey(await direct({ api }), api);
});

test.skipIf(!needs.adb)('does the same through a real adb server', async () => {
  await journey(await throughAdb({ api: 35 }), 35);
});

test('follows rotation, overrides and a virtual display', async () => {
  const { driver, device } = await direct();
  await displaysOf(driver);
  expect(device.commandLines.join()).not.toContain('SurfaceFlinger');
  await device.shell('wm size 540x1200; wm density 210');
  device.rotate(3);
  device.faults.virtualDisplay = true;
  const [main, , cast] = await displaysOf(driver);
  expect(main).toMatchObject({ width: 1200, height: 540, rotation: 3, density: 210 });
  expect(await driver.frame(main!)).toMatchObject({ width: 1200, height: 540 });
  expect(BigInt(cast!.physicalId!)).toBeGreaterThan(2n ** 63n);
  expect(await driver.frame(cast!)).toMatchObject({ width: cast!.width });
});

test('sees a popup, a dialog and the lock screen', async () => {
  const { driver, device } = await direct();
  device.open('dialog');
  expect((await statesOf(driver))[0]).toMatchObject({ dialog: false, locked: false });
  const under = await pointOf(driver, 'share_file');
  await tap(driver, 'show_popup');
  const { covers } = (await statesOf(driver))[0]!;
  expect(covers.filter(({ bounds }) => containsPoint(bounds, under))).toMatchObject([
    { kind: 'window' },
  ]);
  await tap(driver, 'delete_file');
  expect((await statesOf(driver))[0]).toMatchObject({ app: DEMO, dialog: true });
  device.faults.locked = true;
  expect((await statesOf(driver))[0]).toMatchObject({ app: 'com.android.systemui', locked: true });
});

describe('reading the tree', () => {
  test.each([
    ['dumpNullRoot', 'DUMP_FAILED'],
    ['dumpTruncated', 'DUMP_FAILED'],
    ['dumpWriteFails', 'DUMP_FAILED'],
    ['dumpBusy', 'AUTOMATION_BUSY'],
  ] as const)('%s is retried once, then is %s', async (fault, code) => {
    const { driver, device } = await direct();
    device.faults[fault] = 1;
    expect(nodesOf(await dumpOf(driver, focused)).length).toBeGreaterThan(1);
    device.faults[fault] = 2;
    await expect(dumpOf(driver, focused)).rejects.toMatchObject({ code, delivery: undefined });
    await driver.close();
    expect((await device.shell('ls /data/local/tmp')).stdout.toString()).toBe('');
  });

  test('a screen that never goes idle is not tried twice', async () => {
    const { driver, calls } = scripted({
      uiautomator: { stderr: 'ERROR: could not get idle state.' },
    });
    await expect(dumpOf(driver, { everyWindow: true })).rejects.toMatchObject({
      code: 'SCREEN_NOT_IDLE',
    });
    expect(calls('uiautomator')).toHaveLength(1);
  });

  test('falls back to the focused window when --windows writes nothing', async () => {
    const { driver, device } = await direct();
    device.faults.windowsDumpEmpty = true;
    const windows = await dumpOf(driver, { everyWindow: true });
    expect(windows.map(({ display }) => display)).toEqual([undefined]);
  });

  test('a dump waits for the one before, and a cancelled one is cleaned up', async () => {
    const { driver, device } = await direct();
    const names = () => device.commands.map(([name]) => name);
    device.faults.hang.uiautomator = 1;
    const cancel = new AbortController();
    const [first, second] = [dumpOf(driver, focused, cancel.signal), dumpOf(driver, focused)];
    await vi.waitFor(() => expect(names()).toContain('uiautomator'), 10_000);
    await statesOf(driver);
    expect(names().filter((name) => name === 'uiautomator')).toHaveLength(1);
    cancel.abort();
    await expect(first).rejects.toMatchObject({ code: 'CANCELLED' });
    expect(await second).toHaveLength(1);
    await driver.close();
    const removed = device.commands.filter(([name]) => name === 'rm').flat();
    for (const dump of device.commands.filter(([name]) => name === 'uiautomator')) {
      expect(removed).toContain(dump.at(-1));
    }
  });

  test('a file that a cancelled dump writes late is removed too', async () => {
    const { driver, device } = await direct();
    const sent = (wanted) => device.commands.find(([name]) => name === wanted);
    device.faults.hang.uiautomator = 1;
    const cancel = new AbortController();
    const dumping = dumpOf(driver, focused, cancel.signal);
    await vi.waitFor(() => expect(sent('uiautomator')).toBeDefined(), 10_000);
    cancel.abort();
    await expect(dumping).rejects.toMatchObject({ code: 'CANCELLED' });
    await vi.waitFor(() => expect(sent('rm')).toBeDefined(), 10_000);
    device.files.write(sent('uiautomator').at(-1), Buffer.from('<hierarchy/>'));
    await driver.close();
    expect(device.files.list('/data/local/tmp')).toEqual([]);
  });
});

test('a refused capture says why', async () => {
  const { driver, device } = await direct({ api: 33 });
  const [main] = await displaysOf(driver);
  device.faults.screencapTruncated = 1;
  await expect(driver.frame(main!)).rejects.toMatchObject({ code: 'CAPTURE_FAILED' });
  device.open('secure');
  await expect(driver.frame(main!)).rejects.toMatchObject({ code: 'SECURE_SCREEN' });
});

test('a finger stays down between calls', async () => {
  const { driver, device } = await direct();
  await driver.touch.send({ action: 'down', finger: 0, display: 0, point });
  expect(device.fingerDown).toBe(true);
  await driver.touch.send({ action: 'cancel', finger: 0, display: 0, point });
  expect(device.events).toMatchObject([{ action: 'down', ...point }, { action: 'cancel' }]);
});

test('failed input says how far it got', async () => {
  const { driver, device } = await direct();
  const stroke = { display: 0, from: point, to: point, durationMs: 0 };
  device.faults.inputDenied = true;
  await expect(driver.touch.stroke?.(stroke)).rejects.toMatchObject({
    code: 'INPUT_DENIED',
    hint: expect.stringMatching(/Security settings.*reboot/),
  });
  device.faults.inputDenied = false;
  device.faults.disconnectAfter['input tap'] = 1;
  await expect(driver.touch.stroke?.(stroke)).rejects.toMatchObject({
    code: 'CONNECTION_LOST',
    delivery: 'maybe_sent',
  });
});

test('a failed probe neither fails the displays nor is kept', async () => {
  const { driver, device } = await direct({ api: 30 });
  device.faults.disconnectDuring.input = 1;
  expect(await displaysOf(driver)).toHaveLength(2);
  expect(await driver.describe()).toMatchObject({ api: 30, release: '11' });
  await driver.describe();
  expect(device.commandLines.filter((line) => line === 'input')).toHaveLength(2);
});

test('a launch that fails with exit 0, or on a missing display, is an error', async () => {
  const { driver } = await direct({ api: 33 });
  await expect(
    driver.apps.launch(`${DEMO}/.Gone`, { display: 0, restart: false }),
  ).rejects.toMatchObject({
    code: 'UNKNOWN_APP',
  });
  await expect(driver.apps.launch(DEMO, { display: 9, restart: false })).rejects.toMatchObject({
    code: 'LAUNCH_FAILED',
  });
});

test("logs hold a dead app's crash", async () => {
  const { driver, device } = await direct();
  device.open('home');
  const row = nodesOf(await dumpOf(driver, focused)).find(({ text }) => text === 'Crash')!;
  const at = centerOf(row.bounds);
  await driver.touch.stroke?.({ display: 0, from: at, to: at, durationMs: 0 });
  const { lines } = await driver.readLogs({ app: DEMO, filter: 'onCrashClicked', since: '5m' });
  expect(lines[0]).toContain('E AndroidRuntime: FATAL EXCEPTION');
  expect(lines.at(-1)).toContain('at android.app.ActivityThread.main');
});

test('a dump that has finished is kept, though the screen then moves while its windows are read', async () => {
  const { driver, device } = await direct();
  device.faults.onRequest = (request) => {
    if (!/\bcat /.test(request)) return;
    device.faults.delayMs.dumpsys = 2000;
    device.open('ticker');
  };
  const screen = await new Device(driver, { idleTimeoutMs: 500 }).observe({ source: 'tree' });
  expect(screen.elements.map(({ label }) => label)).toContain('Sign in');
});
