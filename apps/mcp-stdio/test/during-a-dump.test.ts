// What an app does while a dump runs, which takes seconds on a phone.
import { expect, test } from 'vitest';
import { serve } from '#harness';
import { defineScreen } from '../../../packages/simulator/src/apps/app.ts';
import { fill } from '../../../packages/simulator/src/ui/shapes.ts';
import { button, column, row, showOwnScreen, stack, text } from '../../../test/own-app.ts';

const SMALL = { size: { width: 412, height: 916 }, density: 160, displays: 1 };
const dot = (x, color) => [{ x, y: 4, width: 12, height: 12, radius: 0, color }];
const appOf = (packageName, screens) => ({
  packageName,
  activity: '.MainActivity',
  label: 'Own',
  uid: 10290,
  color: 0x2457c5,
  screens,
});
const show = (phone, render, ...more) =>
  phone.phone.tasks.launch(
    appOf('com.example.own', [defineScreen('own', {}, (_s, host) => render(host)), ...more]),
    0,
  );

test('a colour that changes late in the dump is a change', async () => {
  const { ok, phone } = await serve({ backend: 'adb', devices: [SMALL] });
  phone.faults.delayMs.uiautomator = 1400;
  let color = 0x336699;
  showOwnScreen(phone, () => ({
    content: column([
      text('Lamp', { art: () => dot(200, color) }),
      button('Paint', () => setTimeout(() => (color ^= 0xffffff), 1150)),
    ]),
  }));
  await ok('observe');
  expect(await ok('tap', { target: 'Paint' })).toMatch(/: changed/);
});

test('a tap that leads to a landscape activity during the dump keeps the rotation lock', async () => {
  const { ok, phone } = await serve({ backend: 'adb', devices: [{ ...SMALL, latency: 'usb' }] });
  Object.assign(phone.phone.timings, { dumpStartMs: 100, dumpQuietMs: 1000 });
  phone.rotate(0);
  const wide = {
    ...defineScreen('wide', {}, () => ({ content: column([text('Film')]) })),
    landscape: true,
    activity: '.Film',
  };
  show(
    phone,
    (host) => ({
      content: column([button('Play', () => setTimeout(() => host.open(wide), 500))]),
    }),
    wide,
  );
  await ok('observe');
  await ok('tap', { target: 'Play' });
  expect([phone.phone.main.rotation, phone.phone.main.settings.rotation]).toEqual([1, 0]);
});

test.each(['adb', 'agent'])(
  'on %s, a crash in a game’s first frames is reported',
  async (backend) => {
    const { ok, call, phone } = await serve({
      backend,
      devices: [{ ...SMALL, latency: backend === 'agent' ? 'usb' : 'none' }],
    });
    phone.phone.timings.coldStartMs = 0;
    const state = { n: 0 };
    const game = {
      ...defineScreen('game', {}, (_s, host) => ({
        content: stack(
          [
            {
              className: 'android.view.SurfaceView',
              id: 'unitySurfaceView',
              description: 'Game view',
              height: 'rest',
            },
          ],
          { height: 'rest' },
        ),
        surface: {
          draw: () => {
            state.crash ??= setTimeout(
              () => host.crash('java.lang.IllegalStateException: boom\n\tat a.B.c(B.java:1)'),
              backend === 'agent' ? 900 : 700,
            );
            return [
              fill({ left: 0, top: 0, right: 412, bottom: 916 }, 0x111111 * ((state.n++ * 4) % 15)),
            ];
          },
          touch() {},
          key() {},
          moveStick() {},
          back: () => false,
        },
      })),
      activity: '.Game',
    };
    show(phone, (host) => ({ content: column([button('Play', () => host.open(game))]) }), game);
    await ok('observe');
    const reply = (await call('tap', { target: 'Play' })).text;
    expect(reply).toMatch(/crash/i);
  },
);

test('a lamp that steps by itself in each dump is not called the effect of a tap', async () => {
  const { ok, phone } = await serve({ backend: 'adb', devices: [SMALL] });
  phone.faults.delayMs.uiautomator = 1400;
  let color = 0x101010;
  // One step in each dump, after its early checksum.
  phone.faults.onRequest = (r) =>
    r.startsWith('uiautomator') && setTimeout(() => (color += 0x303030), 1150);
  showOwnScreen(phone, () => ({
    content: column([
      text('Lamp', { art: () => dot(200, color) }),
      text('x'),
      button('Rest', () => {}),
    ]),
  }));
  await ok('observe');
  expect(await ok('tap', { target: 'Rest' })).toMatch(/: unknown/);
});

test('a tap waits for an app whose window takes several dumps to come', async () => {
  const { ok, call, phone } = await serve({
    backend: 'adb',
    devices: [{ ...SMALL, latency: 'usb' }],
  });
  Object.assign(phone.phone.timings, { dumpStartMs: 100, coldStartMs: 0 });
  const other = appOf('com.example.slow', [
    defineScreen('slow', {}, () => ({ content: column([button('Welcome', () => {})]) })),
  ]);
  show(phone, (host) => ({ content: column([button('Go', () => host.launch(other))]) }));
  await ok('observe');
  phone.phone.timings.coldStartMs = 3500;
  const reply = (await call('tap', { target: 'Go' })).text;
  expect(reply).toMatch(/button "Welcome"/);
});

test.each(['diff', 'none'])(
  'buttons that swap beside a spinner get no wrong touch (reply %s)',
  async (reply) => {
    const { ok, phone } = await serve({ backend: 'adb', devices: [SMALL] });
    const app = { captures: 0, dumps: 0, swapped: false, pressed: [] };
    phone.faults.onRequest = (request) => {
      if (request.startsWith('screencap')) app.captures++;
      // The spinner makes the tap find its target twice. The swap follows the second tree.
      if (/^cat .*xml/.test(request) && ++app.dumps === 2) app.swapped = true;
    };
    const choice = (label) => button(label, () => app.pressed.push(label), { width: 150 });
    const art = () => dot(50, 0x101010 * (app.captures % 15));
    showOwnScreen(phone, () => ({
      content: column([
        row([choice(app.swapped ? 'Delete' : 'Keep'), text('.', { width: 100, art })]),
        row([choice(app.swapped ? 'Keep' : 'Delete')]),
      ]),
    }));
    await ok('tap', { target: 'Keep', reply });
    expect(app).toMatchObject({ swapped: true, pressed: ['Keep'] });
  },
);

test('a display that turns just after the last capture gets no touch at the old place', async () => {
  const { ok, phone } = await serve({ backend: 'adb', devices: [SMALL] });
  let pressed = 0;
  showOwnScreen(phone, () => ({ content: column([button('Keep', () => pressed++)]) }));
  phone.faults.delayMs.md5sum = 400;
  await ok('tap', { target: 'Keep' });
  phone.faults.onRequest = (request) => request.startsWith('md5sum') && phone.rotate(1);
  await ok('tap', { target: 'Keep' });
  expect(pressed).toBe(2);
});
