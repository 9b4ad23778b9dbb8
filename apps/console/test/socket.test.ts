import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { agentOn, eventually, socketTo, startRig, TOKENS, viewerOn } from './support.ts';

const place = { device: 'simulator', display: 0 };
const down = { type: 'touch', action: 'down', x: 500, y: 300, ...place };
const sms = { phone: '5550101', message: 'Late', device: 'simulator' };

function statusOf(socket) {
  return new Promise((resolve) => {
    socket.on('upgrade', ({ statusCode }) => resolve(statusCode));
    socket.on('unexpected-response', (_request, { statusCode }) => resolve(statusCode));
  });
}

test('the socket is held to Host, Origin and an operator’s token', async () => {
  const { url, printed } = await startRig();
  const { operator, agent } = TOKENS;
  for (const [status, token, headers] of [
    [101, operator, { Origin: url }],
    [101, undefined, { Authorization: `Bearer ${operator}` }],
    [401, undefined],
    [401, 'wrong'],
    [403, agent],
    [403, operator, { Origin: 'http://other.example' }],
    [403, operator, { Origin: 'null' }],
    [403, operator, { Host: 'other.example' }],
  ]) {
    expect(await statusOf(socketTo(url, token, headers)), JSON.stringify(headers)).toBe(status);
  }
  const page = await fetch(url);
  expect(page.headers.get('content-security-policy')).toContain("frame-ancestors 'none'");
  expect(await page.text()).toContain('<title>Thumbwright</title>');

  for (const [code, message] of [
    [1008, '{'],
    [1008, JSON.stringify({ type: 'watch', view: 1, fps: 1000, ...place })],
    [1009, 'x'.repeat(300_000)],
  ]) {
    const { socket } = await viewerOn(url, operator);
    socket.send(message);
    expect((await once(socket, 'close'))[0]).toBe(code);
  }
  const viewer = await viewerOn(url, operator);
  expect(await viewer.run({ type: 'take', device: 'nothing' })).toBe('NO_DEVICE');
  expect(await viewer.run({ type: 'key', key: 'NO_SUCH_KEY', ...place })).toBe('UNKNOWN_KEY');
  expect(await viewer.run({ type: 'answer', approval: 'x', approve: true })).toBe('NOT_FOUND');
  expect(printed()).not.toContain(operator);
});

test('an operator sees and answers only for the devices of the token', async () => {
  const { url, home, phone } = await startRig({ devices: [{}, {}] });
  const call = await agentOn(url);
  await call('send_sms', sms);
  await call('press_key', { key: 'HOME', device: 'simulator-2' });
  const [full, narrow] = [await viewerOn(url, TOKENS.operator), await viewerOn(url, TOKENS.narrow)];
  await eventually(() => full.last('approvals')?.approvals).toHaveLength(1);
  const answer = {
    type: 'answer',
    approval: full.last('approvals').approvals[0].id,
    approve: true,
  };

  expect(await narrow.run(answer)).toBe('NOT_FOUND');
  expect(await narrow.run({ type: 'take', device: 'simulator' })).toBe('NO_DEVICE');
  narrow.send({ type: 'watch', view: 1, fps: 30, ...place });
  await eventually(() => narrow.last('view')?.problem.code).toBe('NO_DEVICE');
  await eventually(() => narrow.last('devices')?.devices).toMatchObject([{ id: 'simulator-2' }]);
  await eventually(narrow.steps).toMatchObject([{ tool: 'press_key' }]);
  expect([narrow.frames, narrow.last('approvals').approvals]).toEqual([[], []]);

  expect(await full.run(answer)).toBe('done');
  await call('send_sms', sms);
  expect(phone.telephony.messages).toHaveLength(1);
  expect(readFileSync(join(home, 'audit.jsonl'), 'utf8')).toMatch(/"granted".*"operator":"lab"/);
});

test('a viewer that does not keep up misses frames, and costs the device nothing', async () => {
  const { url, phone } = await startRig({ backend: 'adb' });
  phone.open('game');
  const captures = () => phone.commandLines.filter((line) => line.includes('screencap')).length;
  const watch = { type: 'watch', view: 7, fps: 30, ...place };
  const slow = await viewerOn(url, TOKENS.operator);
  slow.send(watch);
  await eventually(() => slow.frames).toHaveLength(1);
  expect(slow.frames[0].subarray(0, 6).toString('hex')).toBe('00000007ffd8');
  slow.socket.pause();

  const taken = captures();
  const call = await agentOn(url);
  for (let count = 0; count < 10; count++) {
    expect(await call('press_key', { key: 'BUTTON_A', reply: 'none' })).toMatch(/^pressed/);
  }
  expect(captures()).toBe(taken);

  const quick = await viewerOn(url, TOKENS.operator);
  quick.socket.on('message', (_data, binary) => binary && quick.send({ type: 'drawn', view: 7 }));
  quick.send(watch);
  await eventually(() => quick.frames.length).toBeGreaterThan(3);
  slow.socket.resume();
  await eventually(slow.steps).toHaveLength(10);
  expect(slow.frames).toHaveLength(1);
  slow.send({ type: 'drawn', view: 7 });
  await eventually(() => slow.frames).toHaveLength(2);
});

test('one person drives at a time, and a tab that closes lifts its finger and hands back', async () => {
  const { url, phone } = await startRig();
  const call = await agentOn(url);
  const press = () => call('press_key', { key: 'HOME', reply: 'none' });
  await press();
  const [first, second] = [
    await viewerOn(url, TOKENS.operator),
    await viewerOn(url, TOKENS.operator),
  ];
  expect(await first.run(down)).toBe('DEVICE_BUSY');
  expect(await first.run({ type: 'read', ...place })).toBe('DEVICE_BUSY');
  expect(await first.run({ type: 'take', device: 'simulator' })).toBe('done');
  expect(await first.run(down)).toBe('done');

  expect(await second.run({ type: 'take', device: 'simulator' })).toBe('DEVICE_TAKEN_OVER');
  await second.run({ type: 'give', device: 'simulator' });
  await eventually(() => second.last('devices')?.devices[0].driver).toBe('other');
  expect(await press()).toMatch(/^DEVICE_TAKEN_OVER/);
  expect(phone.fingerDown).toBe(true);

  // The end of a drag or of a wheel's stroke can come after the hand-back.
  expect(await first.run({ type: 'give', device: 'simulator' })).toBe('done');
  await call('end_session');
  expect(await first.run({ ...down, action: 'cancel' })).toBe('done');
  expect(first.last('devices').devices[0].driver).toBeUndefined();
  expect(await first.run(down)).toBe('done');

  first.socket.terminate();
  await eventually(press).toMatch(/^pressed/);
  expect(phone.fingerDown).toBe(false);
});

test('a person who walks away hands back', async () => {
  const { url, phone, printed } = await startRig({
    tokens: false,
    flags: ['--lease-idle-ms', '1000'],
  });
  expect(await statusOf(socketTo(url))).toBe(403);
  const viewer = await viewerOn(url, /#token=(\w+)/.exec(printed())[1]);
  expect(await viewer.run(down)).toBe('done');
  const call = await agentOn(url);
  await eventually(() => call('press_key', { key: 'HOME', reply: 'none' })).toMatch(/^pressed/);
  expect(phone.fingerDown).toBe(false);
  await eventually(() => viewer.last('devices')?.devices[0].ended).toBe('idle');
});

test('with --read-only, a person can only watch', async () => {
  const { url, phone } = await startRig({ flags: ['--read-only'] });
  const viewer = await viewerOn(url, TOKENS.operator);
  expect(await viewer.run(down)).toBe('POLICY_DENIED');
  expect(await viewer.run({ type: 'take', device: 'simulator' })).toBe('POLICY_DENIED');
  expect(await viewer.run({ type: 'read', ...place })).toBe('done');
  expect(phone.events).toEqual([]);
});
