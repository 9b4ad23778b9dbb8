import { writeScrcpyServer } from '@thumbwright/simulator';
import { expect, test } from 'vitest';
import { scratch, serve } from '#harness';

async function start(api, backend = 'scrcpy') {
  const flags = ['--profile', 'device', '--scrcpy', await writeScrcpyServer(scratch(), '4.1')];
  return serve({
    backend,
    devices: [{ api, size: { width: 360, height: 800 }, density: 140 }],
    flags,
  });
}

test('from Android 13 scrcpy pastes nothing that the preview would give away', async () => {
  const { ok, fails, phone } = await start(33);
  const password = { target: 'Password', text: 'geheim-ü' };
  expect(await fails('UNTYPEABLE_TEXT', 'type_text', password)).toContain('show the password');
  await ok('type_text', { target: 'Email', text: 'ada' });
  await ok('clipboard', { text: 'mine' });
  const again = { text: 'Wünderbar', clear: true };
  expect(await fails('UNTYPEABLE_TEXT', 'type_text', again)).toContain("clipboard's own text");
  expect(phone.demo.email).toBe('ada');
});

test.each(['scrcpy', 'agent'])('a locked clipboard is not called empty, on %s', async (backend) => {
  const { fails, phone } = await start(32, backend);
  phone.faults.locked = true;
  expect(await fails('UNSUPPORTED', 'clipboard')).toMatch(/locked.*unlock/is);
});
