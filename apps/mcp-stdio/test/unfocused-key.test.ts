import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeScrcpyServer } from '@thumbwright/simulator';
import { expect, test } from 'vitest';
import { scratch, serve } from '#harness';

test('over scrcpy, keys and text for display 0 go there while another display has the focus', async () => {
  const flags = ['--scrcpy', await writeScrcpyServer(scratch(), '4.1'), '--profile', 'game'];
  const { ok, fails, phone } = await serve({ backend: 'scrcpy', screen: 'sign-in', flags });
  await ok('type_text', { target: 'Email', text: 'bo' });
  await ok('tap', { target: '1%,1%', display: 2, reply: 'none' });
  await expect.poll(() => phone.events.at(-1)).toMatchObject({ action: 'up', display: 2 });
  const earlier = phone.events.length;

  // The refusal comes before the old text is erased.
  await fails('UNTYPEABLE_TEXT', 'type_text', { target: 'Email', text: 'Zoë' });
  expect(phone.demo.email).toBe('bo');
  await ok('type_text', { target: 'Email', text: 'ann', submit: true });
  expect(phone.demo.email).toBe('ann');
  await fails('UNSUPPORTED', 'press_key', { key: 'A', action: 'down', display: 0 });
  await ok('press_key', { key: 'BACK', display: 0, reply: 'none' });
  await expect.poll(() => phone.events.at(-1)).toMatchObject({ key: 'BACK', display: 0 });
  expect(phone.events.slice(earlier).filter(({ display }) => display === 2)).toEqual([]);
});

test("over scrcpy, a flow's eraseText for display 0 goes there too", async () => {
  const root = scratch();
  const server = await writeScrcpyServer(scratch(), '4.1');
  const flags = ['--scrcpy', server, '--profile', 'suite', '--host-root', root];
  const { ok, phone } = await serve({ backend: 'scrcpy', screen: 'sign-in', flags });
  await ok('type_text', { target: 'Email', text: 'ann' });
  await ok('tap', { target: '1%,1%', display: 2, reply: 'none' });
  await expect.poll(() => phone.events.at(-1)).toMatchObject({ action: 'up', display: 2 });

  const erase = '- eraseText: { charactersToErase: 2, display: 0 }';
  writeFileSync(join(root, 'flow.yaml'), `appId: com.example\n---\n${erase}`);
  await ok('run_suite', { path: 'flow.yaml', screenshots: 'none' });
  expect(phone.demo.email).toBe('a');
});
