// What a phone does between one screen and the next, and what it keeps from accessibility.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cli, rig, serve } from '#harness';
import { column, editText, scroller, showOwnScreen, text } from '../../../test/own-app.ts';

const SMALL = { size: { width: 412, height: 916 }, density: 160 };

describe.each(['auto', 'adb'])('on %s', (backend) => {
  test('a fade in Compose is waited out by a tap, and by a wait that begins in it', async () => {
    const { ok, phone } = await serve({ backend, screen: 'compose', devices: [SMALL] });
    const reply = await ok('tap', { target: 'Go to checkout', reply: 'full' });
    expect(phone.inTransition()).toBe(false);
    expect(reply).toMatch(/: changed/);
    expect(reply).toContain('Place order');
    expect(reply).not.toContain('Add apple');

    await ok('tap', { target: 'Back to basket', reply: 'none' });
    await ok('wait_for', { target: 'Place order', state: 'gone', timeout_ms: 0 });
    expect(phone.inTransition()).toBe(false);
  });

  test('what lies under the keyboard is covered, and not gone', async () => {
    const { ok, fails, phone } = await serve({ backend, screen: 'sign-in' });
    await ok('tap', { target: 'Email' });
    const wait = { target: 'Forgot password', state: 'gone', timeout_ms: 0 };
    expect(await fails('EXPECT_FAILED', 'wait_for', wait)).toContain('still there');
    expect(await ok('observe', { all_displays: true })).toMatch(/"Forgot password".* covered/);
    phone.events.length = 0;
    await fails('COVERED', 'tap', { target: 'Forgot password' });
    expect(phone.events).toEqual([]);
  });

  test('a view that is only redrawn has changed, and a field that keeps some text is not cleared', async () => {
    const { ok, fails, phone } = await serve({ backend, devices: [SMALL] });
    let [background, value] = [0xeeeeee, 'Guest user'];
    const format = (typed) => (typed.length < 9 ? 'Guest use' : typed);
    showOwnScreen(phone, () => ({
      content: column([
        text('Paint', { height: 48, background, onClick: () => (background = 0x3366cc) }),
        editText('Name', { name: 'name', value, format, onChange: (typed) => (value = typed) }),
      ]),
    }));
    expect(await ok('tap', { target: 'Paint' })).toMatch(/: changed/);
    expect(await ok('tap', { target: 'Paint' })).toMatch(/: unchanged/);
    await fails('TEXT_MISMATCH', 'type_text', { target: '#name', text: '' });
  });

  test('reading a landscape app leaves the rotation lock as the user set it', async () => {
    const { ok, phone, home } = await serve({ backend, devices: [SMALL] });
    phone.rotate(0);
    phone.open('video');
    await ok('observe', { source: 'tree' });
    await ok('observe', { source: 'tree' });
    phone.killAgent();
    expect(phone.phone.main).toMatchObject({ rotation: 1, settings: { rotation: 0 } });
    if (backend === 'adb') expect(readdirSync(join(home, 'journal'))).toEqual([]);
  });
});

test('with phone timings, a launch waits for a window, and a tap for its activity', async () => {
  const devices = [{ ...SMALL, latency: 'usb', displays: 1 }];
  const { ok, phone } = await serve({ devices });
  expect(await ok('launch_app', { app: 'dev.thumbwright.demo', restart: true })).toContain(
    'Welcome',
  );
  phone.open('orders');
  expect(await ok('tap', { target: 'Refresh' })).toMatch(/: unchanged/);
  expect(await ok('tap', { target: 'Order 2' })).toMatch(/: changed[^]*Order 2 details/);
  expect(phone.inTransition()).toBe(false);
});

test('a read that the agent gives up on is reported once, and by doctor', async () => {
  const [{ ok, phone }, other] = await Promise.all([
    serve({ devices: [SMALL] }),
    rig({ devices: [SMALL] }),
  ]);
  for (const { faults } of [phone, other.phone]) {
    // The app hangs for as long as the agent's read asks for it.
    faults.onRequest = (request) => {
      faults.frozenApp = request === 'agent read' ? 'dev.thumbwright.demo' : undefined;
    };
  }
  const [reply, { stdout }] = await Promise.all([ok('observe'), cli(['doctor'], other.env)]);
  expect(reply).toContain('"Welcome"');
  expect(reply).toContain('agent could not read the screen (an app on the screen does not answer)');
  expect(stdout).toMatch(/tree.*adb.*an app on the screen does not answer/);
  phone.faults.onRequest = phone.faults.frozenApp = undefined;
  expect(await ok('observe')).not.toContain('could not read');
});

test('on plain adb, a scroll bar that shows at a touch is no change', async () => {
  const { ok, phone } = await serve({ backend: 'adb', devices: [SMALL] });
  let touchedAt = -Infinity;
  const row = (at) => text(`Row ${at}`, { height: 80, onClick: () => (touchedAt = Date.now()) });
  // Android's scroll bar is gone after 650 ms.
  const art = (width) =>
    Date.now() < touchedAt + 650
      ? [{ x: width - 4, y: 0, width: 4, height: 90, radius: 0, color: 0x555555 }]
      : [];
  const rows = Array.from({ length: 20 }, (_, at) => row(at));
  showOwnScreen(phone, () => ({ content: scroller(rows, { art }) }));
  expect(await ok('tap', { target: 'Row 3' })).toMatch(/: unchanged/);
  expect(touchedAt).toBeGreaterThan(0);
});
