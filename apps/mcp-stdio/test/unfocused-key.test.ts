import { writeScrcpyServer } from '@thumbwright/simulator';
import { expect, test } from 'vitest';
import { scratch, serve } from '#harness';

test('over scrcpy, a key for display 0 goes there while another display has the focus', async () => {
  const flags = ['--scrcpy', await writeScrcpyServer(scratch(), '4.1')];
  const { ok, phone } = await serve({ backend: 'scrcpy', flags });
  await ok('tap', { target: '1%,1%', display: 2, reply: 'none' });
  await expect.poll(() => phone.events.at(-1)).toMatchObject({ action: 'up', display: 2 });
  await ok('press_key', { key: 'BACK', display: 0, reply: 'none' });
  await expect.poll(() => phone.events.at(-1)).toMatchObject({ key: 'BACK', display: 0 });
});
