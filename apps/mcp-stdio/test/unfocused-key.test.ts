import { writeScrcpyServer } from '@thumbwright/simulator';
import { expect, test } from 'vitest';
import { scratch, serve } from '#harness';

test('over scrcpy, keys and text for display 0 go there while another display has the focus', async () => {
  const flags = ['--scrcpy', await writeScrcpyServer(scratch(), '4.1'), '--profile', 'game'];
  const { ok, fails, phone } = await serve({ backend: 'scrcpy', screen: 'sign-in', flags });
  await ok('tap', { target: 'Email' });
  await ok('tap', { target: '1%,1%', display: 2, reply: 'none' });
  await expect.poll(() => phone.events.at(-1)).toMatchObject({ action: 'up', display: 2 });
  const earlier = phone.events.length;

  await ok('type_text', { target: 'Email', text: 'ann', submit: true });
  expect(phone.demo.email).toBe('ann');
  await fails('UNSUPPORTED', 'press_key', { key: 'A', action: 'down', display: 0 });
  await ok('press_key', { key: 'BACK', display: 0, reply: 'none' });
  await expect.poll(() => phone.events.at(-1)).toMatchObject({ key: 'BACK', display: 0 });
  expect(phone.events.slice(earlier).filter(({ display }) => display === 2)).toEqual([]);
});
