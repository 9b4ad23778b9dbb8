import { expect, test } from 'vitest';
import { serve } from '#harness';

test('on plain adb, a tap with no reply checks the display in its own round trip', async () => {
  const { ok, fails, phone } = await serve({ backend: 'adb' });
  const tap = { target: '50%,90%', reply: 'none' };
  await ok('observe');
  phone.commandLines.length = phone.commands.length = 0;
  await ok('tap', tap);
  const programs = phone.commands.map(([program]) => program);
  expect(programs.filter((name) => /dumpsys|input/.test(name))).toEqual([
    'dumpsys',
    'input',
    'dumpsys',
  ]);
  expect(phone.commandLines.filter((line) => /dumpsys|input/.test(line))).toHaveLength(2);

  phone.phone.programs.set('input', () => {
    phone.rotate(1);
    return 0;
  });
  expect(await fails('STALE_FRAME', 'tap', tap)).toContain('turned while the touch was on its way');

  phone.phone.programs.delete('input');
  phone.faults.inputDenied = true;
  expect(await fails('INPUT_DENIED', 'tap', tap)).toContain('not sent');
});
