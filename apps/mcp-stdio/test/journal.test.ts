import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from '@thumbwright/android';
import { describe, expect, test } from 'vitest';
import { cli, mcpClient, rig, serve } from '#harness';

const flags = ['--profile', 'device,game,session,diagnostics'];
const USUAL = { night: 'no', fontScale: 'null' };

const journals = (home) =>
  readdirSync(join(home, 'journal')).map((name) => join(home, 'journal', name));

/** Resolves once the server's process has gone. */
function kill({ client, pid }) {
  const closed = new Promise((resolve) => (client.onclose = resolve));
  process.kill(pid, 'SIGKILL');
  return closed;
}

describe.each(['adb', 'agent'])('on %s', (backend) => {
  test('the next session lifts the finger and restores the settings of a killed one', async () => {
    const first = await serve({ backend, flags, screen: 'controls' });
    const { phone, home, env } = first;
    await first.ok('configure_device', { dark_mode: true, font_scale: 1.3, rotation: '90' });
    await first.ok('configure_device', { font_scale: 1.5 });
    await first.ok('touch', { action: 'down', target: '50%,50%' });
    // A killed agent cannot let go by itself.
    phone.killAgent();
    await kill(first);
    expect(phone.fingerDown).toBe(true);

    const next = await mcpClient(env, { flags });
    const reply = await next.ok('touch', { action: 'cancel' });
    expect(reply).toMatch(/^the touch that an earlier process left down is cancelled/);
    expect(reply).toContain('without cleaning up: dark mode is back to off');
    expect(phone.fingerDown).toBe(false);
    expect(phone.events.map(({ action }) => action)).toEqual(['down', 'cancel']);
    expect(phone.phone.preferences).toEqual(USUAL);
    expect(phone.phone.main.settings.rotation).toBe(0);
    expect(journals(home)).toEqual([]);

    await next.ok('touch', { action: 'down', target: '50%,50%' });
    await next.ok('touch', { action: 'cancel' });
    await next.fails('FINGER_NOT_DOWN', 'touch', { action: 'cancel' });
    await next.ok('configure_device', { dark_mode: true });
    await next.ok('touch', { action: 'down', target: '50%,50%' });
    await next.ok('end_session');
    expect(journals(home)).toEqual([]);
  });
});

test('keys and sticks are released, but not those that would act again', async () => {
  const first = await serve({ backend: 'agent', flags, screen: 'controls' });
  const { phone, home, env } = first;
  await first.ok('press_key', { key: 'BACK', action: 'down' });
  await first.ok('gamepad', { buttons: 'A', action: 'down', left_x: 1 });
  phone.killAgent();
  await kill(first);

  phone.events.length = 0;
  await (await mcpClient(env, { flags })).ok('start_session');
  expect(phone.events).toHaveLength(2);
  expect(phone.events).toContainEqual(expect.objectContaining({ key: 'BUTTON_A', action: 'up' }));
  expect(phone.events).toContainEqual(expect.objectContaining({ axes: { 0: 0 } }));
  expect(journals(home)).toEqual([]);
});

test('a swipe that a kill cuts short on Android 11 is ended', async () => {
  const first = await serve({ backend: 'adb', flags, devices: [{ api: 30 }] });
  const swipe = first.call('swipe', { from: '50%,70%', to: '50%,30%', duration_ms: 9000 });
  await expect.poll(() => first.phone.fingerDown, { timeout: 20_000 }).toBe(true);
  await Promise.allSettled([swipe, kill(first)]);
  expect(first.phone.fingerDown).toBe(true);
  const warnings = [];
  const onWarning = (warning) => warnings.push(warning);
  const device = await connect({ env: first.env, backend: 'adb', onWarning });
  expect(first.phone.fingerDown).toBe(false);
  expect(warnings.join()).toContain('its touch on display 0 is cancelled');
  await device.close();
});

test('what is kept, what a person has changed since, and other devices are left alone', async () => {
  const first = await serve({ flags, devices: [{}, {}] });
  const { phones, home, env } = first;
  const [device, other] = phones.map(({ serial }) => serial);
  await first.ok('configure_device', { device, dark_mode: true, font_scale: 1.3, rotation: '90' });
  await first.ok('configure_device', { device, dark_mode: true, keep: true });
  await kill(first);
  phones[0].phone.preferences.fontScale = '2.0';
  phones[1].rotate(1);

  const run = async (...args) => expect((await cli(args, env)).code).toBe(0);
  await run('call', 'observe', `device=${other}`);
  await run('call', '--read-only', 'observe', `device=${device}`);
  expect(phones.map(({ phone }) => phone.main.settings.rotation)).toEqual([1, 1]);
  await run('call', 'observe', `device=${device}`);
  expect(phones.map(({ phone }) => phone.main.settings.rotation)).toEqual([0, 1]);
  expect(phones[0].phone.preferences).toEqual({ night: 'yes', fontScale: '2.0' });
  expect(journals(home)).toEqual([]);
});

test("a running session's changes stay, with its lease and after it", async () => {
  const first = await serve({ flags: [...flags, '--lease-idle-ms', '1000'] });
  const { phone, env } = first;
  const second = await mcpClient(env, { flags });
  await first.ok('configure_device', { dark_mode: true });
  await second.ok('observe');
  await second.ok('start_session');
  await second.ok('configure_device', { font_scale: 1.3 });
  expect(phone.phone.preferences).toEqual({ night: 'yes', fontScale: '1.3' });

  await kill(second);
  await first.ok('observe');
  expect(phone.phone.preferences).toEqual({ night: 'yes', fontScale: 'null' });
});

test('a journal that is damaged, or cannot be written, stops nothing', async () => {
  const first = await serve({ backend: 'adb', flags });
  const { phone, home, env } = first;
  await first.ok('touch', { action: 'down', target: '50%,50%' });
  await kill(first);
  const [path] = journals(home);
  writeFileSync(path, readFileSync(path).subarray(0, 30));
  expect(await (await mcpClient(env)).ok('observe')).toContain('is damaged');
  expect(phone.fingerDown).toBe(false);
  expect(journals(home)).toEqual([]);

  const blocked = await rig();
  writeFileSync(join(blocked.home, 'journal'), '');
  const { ok } = await mcpClient(blocked.env);
  expect(await ok('touch', { action: 'down', target: '50%,50%' })).toContain('cannot be written');
  expect(await ok('touch', { action: 'up' })).not.toContain('cannot be written');
});
