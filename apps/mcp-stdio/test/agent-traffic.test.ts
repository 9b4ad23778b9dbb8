// What a tap costs on the link with the on-device agent, and what an earlier tree may not do.
import { expect, test } from 'vitest';
import { serve } from '#harness';
import { button, column, showOwnScreen, text } from '../../../test/own-app.ts';

/** Records each request to the device, and each reply of the agent with its size. */
function watch({ phone, faults }) {
  const seen = { requests: [], replies: [], bytes: 0 };
  faults.onRequest = (request) => seen.requests.push(request);
  const listen = phone.sockets.set.bind(phone.sockets);
  phone.sockets.set = (name, accept) =>
    listen(name, (stream) => {
      const write = stream.write.bind(stream);
      stream.on('data', (chunk) => (seen.bytes += chunk.length));
      stream.write = (frame) => {
        seen.bytes += frame.length;
        seen.replies.push(JSON.parse(frame.subarray(8, 8 + frame.readUInt32BE(0))).ok);
        return write(frame);
      };
      accept(stream);
    });
  return async (call) => {
    Object.assign(seen, { requests: [], replies: [], bytes: 0 });
    return { reply: await call(), ...seen };
  };
}

test('a native tap takes two round trips, one walk and a few kilobytes', async () => {
  const { ok, phone } = await serve({ screen: 'sign-in' });
  const cost = watch(phone);
  await ok('observe');
  const tap = await cost(() => ok('tap', { target: 'Remember me' }));
  expect(tap.reply).toMatch(/: changed[^]*"Remember me" on/);
  // The last two leave in one packet.
  expect(tap.requests).toEqual(['agent read', 'agent gesture', 'agent read']);
  expect(tap.replies.map(({ reused }) => reused)).toEqual([true, undefined, false]);
  expect(tap.bytes).toBeLessThan(5000);

  // An id is not drawn, so only a new tree can name it.
  const byId = await cost(() => ok('tap', { target: '#remember' }));
  const before = byId.replies.slice(0, byId.requests.indexOf('agent gesture'));
  expect(before.at(-1).reused).toBe(false);
});

test('views that send no events and have swapped places are read again before a touch', async () => {
  const { ok, phone } = await serve();
  const app = { names: ['Keep', 'Discard'], pressed: [] };
  showOwnScreen(phone, () => ({
    silent: true,
    content: column([
      text('Draft'),
      ...app.names.map((name) => button(name, () => app.pressed.push(name))),
    ]),
  }));
  await ok('observe');
  app.names.reverse();
  await ok('tap', { target: 'Keep', reply: 'none' });
  expect(app.pressed).toEqual(['Keep']);
});

test('a game tap takes four frames, and sends whole only the one of a new scene', async () => {
  const { ok, phone } = await serve({ screen: 'game', devices: [{ displays: 1 }] });
  const cost = watch(phone);
  await ok('observe');
  const tap = await cost(() => ok('tap', { target: 'Shop' }));
  expect(tap.reply).toMatch(/: changed[^]*Coins: 100/);
  const frames = ['agent patches', 'agent patches'];
  const [first, second] = [tap.requests.slice(0, 5), tap.requests.slice(5)];
  expect(first).toEqual(['agent read', ...frames, 'agent gesture', 'agent read']);
  // A busy machine takes frames so far apart that the idle animation may need a second pair.
  expect([frames, [...frames, ...frames]]).toContainEqual(second);
  const pixels = tap.replies
    .flatMap(({ patches = [] }) => patches)
    .reduce((sum, [left, top, right, bottom]) => sum + (right - left) * (bottom - top), 0);
  expect(pixels).toBeLessThan(1.3 * 1080 * 2400);
  expect(tap.bytes).toBeLessThan(250_000);
});

test('on plain adb, a game tap takes four frames', async () => {
  const devices = [{ displays: 1, size: { width: 720, height: 1600 }, density: 280 }];
  const { ok, phone } = await serve({ backend: 'adb', screen: 'game', devices });
  await ok('observe');
  phone.commands.length = 0;
  expect(await ok('tap', { target: 'Shop' })).toMatch(/: changed[^]*Coins: 100/);
  // The fifth is for a busy machine, as above.
  expect([4, 5]).toContain(phone.commands.filter(([name]) => name === 'screencap').length);
});
