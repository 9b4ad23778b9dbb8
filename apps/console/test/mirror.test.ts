import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { writeScrcpyServer } from '@thumbwright/simulator';
import { expect, test } from 'vitest';
import { CLI, cli, NODE, rig, scratch, serve } from '#harness';
import { needs } from '#testing';
import { eventually, launch, viewerOn } from './support.ts';

const place = { device: 'simulator', display: 0 };
const sms = { phone: '5550101', message: 'Late' };
const flags = ['--profile', 'comms'];

const viewerOf = ({ url }) => viewerOn(url, /token=(\w+)/.exec(url)[1]);

async function approve(viewer) {
  await eventually(() => viewer.last('approvals')?.approvals).toHaveLength(1);
  const [{ id }] = viewer.last('approvals').approvals;
  return viewer.run({ type: 'answer', approval: id, approve: true });
}

test('the mirror follows a stdio agent, with no lease and no reading of its own', async () => {
  const { env, home, phone, ok, fails, pid } = await serve({
    backend: 'adb',
    screen: 'sign-in',
    flags,
  });
  const mirror = await launch(NODE, ['--', CLI, 'mirror'], {
    ...env,
    THUMBWRIGHT_BACKEND: 'auto',
    THUMBWRIGHT_CONSOLE_TIMEOUT_MS: '120000',
  });
  expect((await fetch(new URL('/console/access', mirror.url))).status).toBe(401);
  const viewer = await viewerOf(mirror);
  viewer.send({ type: 'watch', view: 1, fps: 5, ...place });
  await eventually(() => viewer.frames).toHaveLength(1);
  const dumps = () => phone.commandLines.filter((line) => line.includes('uiautomator')).length;
  expect([dumps(), phone.agentRunning]).toEqual([0, false]);

  await ok('type_text', { target: 'Password', text: 'hunter2' });
  const seen = await ok('observe');
  await eventually(viewer.steps).toMatchObject([
    { tool: 'type_text', verdict: 'changed', caller: expect.stringContaining(String(pid)) },
    { tool: 'observe' },
  ]);
  await eventually(() => viewer.last('overlay')).toBeDefined();
  const email = viewer.last('overlay').overlay.elements.find(({ label }) => label === 'Email');
  expect(seen).toContain(`${email.ref} field "Email"`);
  await eventually(() => viewer.last('devices').devices[0].holder).toContain(String(pid));
  expect(JSON.stringify(viewer.messages)).not.toContain('hunter2');

  const read = dumps();
  const key = { type: 'key', key: 'HOME', ...place };
  expect(await viewer.run(key)).toBe('DEVICE_BUSY');
  expect(await viewer.run({ type: 'take', device: 'simulator' })).toBe('done');
  expect(await viewer.run(key)).toBe('done');
  expect(await viewer.run({ type: 'tap', x: 5, y: 900, ...place })).toBe('done');
  expect(await viewer.run({ type: 'text', text: 'a', ...place })).toBe('done');
  expect(await viewer.run({ type: 'read', ...place })).toBe('DEVICE_BUSY');
  expect([dumps(), phone.agentRunning]).toEqual([read, false]);
  await fails('DEVICE_TAKEN_OVER', 'press_key', { key: 'BACK' });
  await viewer.run({ type: 'tap', x: 5, y: 700, ...place, display: 2 });
  await viewer.run({ type: 'give', device: 'simulator' });
  expect(await ok('press_key', { key: 'BACK', reply: 'none' })).toContain(
    'took over and acted on display 0 and display 2',
  );
  expect(phone.events.at(-1)).toMatchObject({ key: 'BACK', display: 0 });

  // An agent could have started this one, so it cannot approve.
  await fails('APPROVAL_NEEDED', 'send_sms', sms);
  expect(await approve(viewer)).toBe('POLICY_DENIED');
  expect(viewer.last('approvals').approvals[0].lines.join()).toMatch(
    `client: "test",  session: process ${pid}`,
  );
  await fails('APPROVAL_NEEDED', 'send_sms', sms);

  await viewer.run({ type: 'take', device: 'simulator' });
  mirror.child.kill();
  await mirror.ended;
  await ok('press_key', { key: 'BACK' });
  expect(existsSync(join(home, 'sightings'))).toBe(process.platform === 'win32');
});

test.skipIf(!needs.script)('a mirror that was started in a terminal can approve', async () => {
  const { env, phone, ok, fails } = await serve({ flags });
  const command = `exec '${NODE}' '${CLI}' mirror --no-open`;
  const mirror = await launch(needs.script, ['-qec', command, '/dev/null'], env);
  await fails('APPROVAL_NEEDED', 'send_sms', sms);
  expect(await approve(await viewerOf(mirror))).toBe('done');
  await ok('send_sms', sms);
  expect(phone.telephony.messages).toHaveLength(1);

  const taken = await cli(['mirror', '--port', new URL(mirror.url).port], env);
  expect(taken).toMatchObject({ code: 3, stderr: expect.stringContaining('another --port') });
  mirror.child.stdin.write('\x03');
  await mirror.ended;
});

test('over scrcpy, text for display 0 goes there while another display has the focus', async () => {
  const { env, phone } = await rig({ backend: 'scrcpy' });
  phone.open('sign-in');
  const server = await writeScrcpyServer(scratch(), '4.1');
  const viewer = await viewerOf(await launch(NODE, ['--', CLI, 'mirror', '--scrcpy', server], env));
  await viewer.run({ type: 'take', device: 'simulator' });
  await viewer.run({ type: 'tap', x: 5, y: 5, ...place, display: 2 });
  await eventually(() => phone.events.at(-1)).toMatchObject({ action: 'up', display: 2 });
  const earlier = phone.events.length;
  expect(await viewer.run({ type: 'text', text: 'a', ...place })).toBe('done');
  await eventually(() => phone.events[earlier]).toMatchObject({ display: 0 });
});
