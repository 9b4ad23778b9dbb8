import { describe, expect, test } from 'vitest';
import { mcpClient, refOf, rig } from '#harness';
import { needs } from '#testing';
import { eventually, httpRig, INITIALIZE } from './http-rig.ts';

const TAP = { target: '50%,90%', reply: 'none' };
const DOWN = { action: 'down', target: '50%,90%' };
const taps = ({ events }) => events.filter(({ action }) => action === 'down').length;
const fontScale = async (phone) =>
  String((await phone.shell('settings get system font_scale')).stdout);

test.each(['adb', 'agent'])(
  'on %s, a first action leases, and the queue is served in order',
  async (backend) => {
    const { connect, phone, metric } = await httpRig({ backend, flags: ['--profile', 'device'] });
    const [ann, bob, cat] = [await connect({ name: 'ann' }), await connect(), await connect()];
    const before = await fontScale(phone);
    const ref = refOf(await ann.ok('observe'), 'Remember me');
    expect(await metric('leases')).toBe(0);
    await ann.ok('configure_device', { font_scale: 1.3 });
    await ann.ok('touch', DOWN);

    const busy = /held by "local #1 \(ann\)", and is free in \d+ s/;
    expect(await bob.fails('DEVICE_BUSY', 'tap', TAP)).toMatch(busy);
    await bob.fails('DEVICE_BUSY', 'screenshot');
    await bob.fails('DEVICE_BUSY', 'batch', { steps: [{ tool: 'tap', ...TAP }] });
    expect(await bob.fails('DEVICE_BUSY', 'start_session', { timeout_ms: 50 })).toMatch(busy);
    expect(await bob.ok('list_devices')).toContain('held by "local #1 (ann)"');
    expect(phone.events).toHaveLength(1);

    const second = bob.ok('start_session');
    await eventually(() => metric('queued')).toBe(1);
    const third = cat.ok('start_session');
    await eventually(() => metric('queued')).toBe(2);
    expect(await ann.ok('end_session')).toMatch(/^released simulator/);
    await second;
    expect([phone.fingerDown, await fontScale(phone)]).toEqual([false, before]);
    await ann.fails('DEVICE_BUSY', 'tap', TAP);
    await bob.fails('STALE_REF', 'tap', { target: ref });

    await bob.ok('touch', DOWN);
    await bob.end();
    await third;
    expect(phone.fingerDown).toBe(false);
    expect(await cat.ok('tap', { target: 'Remember me' })).toContain('changed');
  },
);

test('start_session picks by requirement, and a cancelled wait leaves the queue', async () => {
  const { connect, phones, metric } = await httpRig({ devices: [{ api: 31 }, { api: 35 }] });
  const [ann, bob] = [await connect(), await connect()];
  await ann.fails('NO_DEVICE', 'start_session', { min_api: 36 });
  await ann.fails('BAD_ARGUMENT', 'start_session', { driver: 'none', capabilities: { a: 1 } });
  await ann.fails('BAD_ARGUMENT', 'start_session', { driver: 'appium', capabilities: '[1' });
  expect(await ann.ok('start_session', { min_api: 33, model: 'simulator' })).toMatch(
    /^leased simulator-2;/,
  );
  await ann.ok('tap', TAP);
  expect(phones.map(taps)).toEqual([0, 1]);

  const cancel = new AbortController();
  const waiting = bob.call('start_session', { device: 'simulator-2' }, { signal: cancel.signal });
  await eventually(() => metric('queued')).toBe(1);
  cancel.abort();
  await expect(waiting).rejects.toThrow();
  await eventually(() => metric('queued')).toBe(0);
  expect(await bob.ok('start_session')).toMatch(/^leased simulator;/);
});

test('start_session turns healing on until end_session', async () => {
  const { connect } = await httpRig();
  const { ok, fails } = await connect();
  await ok('start_session', { heal: true });
  expect(await ok('tap', { target: 'Remember me now' })).toMatch(/heal/i);
  await ok('end_session');
  await fails('NOT_FOUND', 'tap', { target: 'Remember me now', timeout_ms: 0 });
});

test('an idle lease ends, and its holder is told', async () => {
  const { connect, phone, metric } = await httpRig({ flags: ['--lease-idle-ms', '200'] });
  const { ok } = await connect();
  await ok('touch', DOWN);
  await eventually(() => metric('leases')).toBe(0);
  expect(phone.events.map(({ action }) => action)).toEqual([
    'down',
    expect.stringMatching(/up|cancel/),
  ]);
  expect(await ok('observe')).toContain('had ended while idle');
});

test('a client that vanishes loses its lease, and later its session', async () => {
  const { connect, phone, metric, post } = await httpRig({ flags: ['--session-idle-ms', '1500'] });
  const { ok, client } = await connect();
  await ok('touch', DOWN);
  await client.close();
  await post(INITIALIZE);
  await eventually(async () => [await metric('sessions'), await metric('leases')]).toEqual([0, 0]);
  expect(phone.fingerDown).toBe(false);
});

test('a device that was away when its lease ended is put right once it is back', async () => {
  const { connect, phone } = await httpRig({ backend: 'adb', flags: ['--profile', 'device'] });
  const { ok, end } = await connect();
  const before = await fontScale(phone);
  await ok('configure_device', { font_scale: 1.3 });
  await ok('touch', DOWN);
  phone.faults.state = 'offline';
  await end();
  expect(phone.fingerDown).toBe(true);
  phone.faults.state = 'device';
  await eventually(async () => [phone.fingerDown, await fontScale(phone)]).toEqual([false, before]);
});

test('stdio servers keep off a device that another has, but not off its namesake', async () => {
  const [here, there] = [await rig(), await rig()];
  const flags = ['--profile', 'session'];
  const first = await mcpClient(here.env, { flags });
  const sameServer = { ...there.env, ADB_SERVER_SOCKET: `tcp:localhost:${here.port}` };
  const second = await mcpClient(sameServer, { flags });
  await first.ok('tap', TAP);
  expect(await second.fails('DEVICE_BUSY', 'tap', TAP)).toContain(`process ${first.pid}`);
  await (await mcpClient(there.env)).ok('tap', TAP);
  expect([here.phone, there.phone].map(taps)).toEqual([1, 1]);

  await first.ok('end_session');
  await second.ok('start_session');
  const waiting = first.ok('start_session');
  process.kill(second.pid, 'SIGKILL');
  expect(await waiting).toMatch(/^leased simulator/);
});

describe.skipIf(!needs.adb)('with several adb servers', () => {
  test('each device keeps to its server, and a server that goes takes only its own', async () => {
    const [a, b] = [await rig(), await rig()];
    // Over the network and with the serial of another, it would be taken for that same phone.
    const c = await rig({ viaAdb: true, devices: [{ serial: 'third' }] });
    const flags = Object.entries({ a, b, c }).flatMap(([name, { port }]) => [
      '--adb-server',
      `${name}=127.0.0.1:${port}`,
    ]);
    const { connect } = await httpRig({ flags });
    const [ann, bob] = [await connect(), await connect()];
    const ids = (await ann.ok('list_devices')).match(/^\S+(?= ready)/gm);
    expect(ids).toEqual(['a/simulator', 'b/simulator', expect.stringMatching(/^c\/127/)]);
    await ann.ok('tap', { ...TAP, device: ids[1] });
    await bob.ok('tap', { ...TAP, device: ids[2], count: 2 });
    await bob.fails('NO_DEVICE', 'tap', { ...TAP, device: 'simulator' });
    expect([a, b, c].map(({ phone }) => taps(phone))).toEqual([0, 1, 2]);

    await a.simulator.close();
    await eventually(() => ann.ok('list_devices')).toMatch(
      /^a\/ unreachable.*\nb\/simulator ready/,
    );
    await ann.ok('tap', { ...TAP, device: ids[1] });
  });
});
