// On plain adb a native screen is judged by checksums of its rows, and frames stay on the phone.
import { describe, expect, test } from 'vitest';
import { serve } from '#harness';
import { button, column, editText, row, showOwnScreen, text } from '../../../test/own-app.ts';

const SMALL = { size: { width: 412, height: 916 }, density: 160, displays: 1 };

const count = (phone, program) => phone.commands.filter(([name]) => name === program).length;
const dot = (x, color) => [{ x, y: 4, width: 12, height: 12, radius: 0, color }];

test('a look and two taps take three dumps and no frame', async () => {
  const { ok, phone } = await serve({ backend: 'adb', screen: 'sign-in', devices: [SMALL] });
  await ok('observe');
  expect(await ok('tap', { target: 'Remember me' })).toMatch(/: changed/);
  expect(await ok('tap', { target: 'Remember me' })).toMatch(/: changed/);
  expect(count(phone, 'uiautomator')).toBe(3);
  expect(count(phone, 'screencap')).toBeGreaterThan(0);
  await expect.poll(() => count(phone, 'screencap') - count(phone, 'md5sum')).toBe(0);
  await expect.poll(() => phone.files.list('/data/local/tmp')).toEqual([]);
});

describe.each([
  ['checksums', {}],
  ['frames, on a phone that has no split', { split: 'split: inaccessible or not found' }],
])('by %s', (_, complain) => {
  test('a change of colour alone is a change, beside a blinking caret too', async () => {
    const { ok, phone } = await serve({ backend: 'adb', devices: [SMALL] });
    phone.faults.complain = complain;
    const app = { color: 0x336699, captures: 0 };
    phone.faults.onRequest = (request) => (app.captures += Number(request.startsWith('screencap')));
    const caret = () =>
      app.captures % 2 ? [{ x: 150, y: 4, width: 2, height: 20, radius: 0, color: 0 }] : [];
    const field = { name: 'name', value: '' };
    showOwnScreen(phone, () => ({
      content: column([
        row([
          editText('Name', field, { width: 250, art: caret }),
          text('Lamp', { width: 100, art: () => dot(80, app.color) }),
        ]),
        button('Paint', () => (app.color ^= 0xffffff)),
        button('Rest', () => {}),
      ]),
    }));
    await ok('tap', { target: 'Name' });
    await ok('observe');
    const dumps = count(phone, 'uiautomator');
    expect(await ok('tap', { target: 'Rest' })).toMatch(/: unchanged/);
    expect(await ok('tap', { target: 'Paint' })).toMatch(/: changed/);
    expect(count(phone, 'uiautomator') - dumps).toBe(2);
  });
});

test('a change of colour beside an animation is told from the animation', async () => {
  const { ok, phone } = await serve({ backend: 'adb', devices: [SMALL] });
  const app = { color: 0x336699, captures: 0 };
  phone.faults.onRequest = (request) => (app.captures += Number(request.startsWith('screencap')));
  const art = () => [...dot(200, app.color), ...dot(350, 0x101010 * (app.captures % 15))];
  showOwnScreen(phone, () => ({
    content: column([
      text('Lamps', { art }),
      button('Paint', () => (app.color ^= 0xffffff)),
      button('Rest', () => {}),
    ]),
  }));
  expect(await ok('tap', { target: 'Rest' })).toMatch(/: unchanged/);
  expect(await ok('tap', { target: 'Paint' })).toMatch(/: changed/);
});

test('a dump that began before the windows were known keeps the rotation lock', async () => {
  const { ok, phone } = await serve({ backend: 'adb', screen: 'sign-in', devices: [SMALL] });
  phone.faults.delayMs.uiautomator = 1100;
  phone.rotate(0);
  await ok('observe');
  phone.open('video');
  // The windows are not answered until the dump has begun.
  const begun = Promise.withResolvers();
  phone.faults.onRequest = (request) => request.startsWith('uiautomator') && begun.resolve();
  phone.phone.programs.set('dumpsys', (_args, _io, builtIn) => begun.promise.then(builtIn));
  await ok('observe', { source: 'tree' });
  expect(phone.phone.main).toMatchObject({ rotation: 1, settings: { rotation: 0 } });
});

test('frames are gzipped once the link has proved slow', async () => {
  const { ok, phone } = await serve({
    backend: 'adb',
    devices: [{ displays: 1, latency: 'wifi' }],
  });
  await ok('screenshot');
  phone.commands.length = 0;
  await ok('screenshot');
  expect(phone.commands.map(([name]) => name)).toEqual(
    expect.arrayContaining(['screencap', 'gzip']),
  );
  expect(count(phone, 'screencap')).toBe(1);
});
