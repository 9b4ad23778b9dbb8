import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratch, serve } from '#harness';

it('runs commands that read, and sends nothing of the rest', async () => {
  const { ok, fails, phone } = await serve({ flags: ['--profile', 'shell', '--approval', 'auto'] });
  expect(await ok('shell', { command: 'getprop ro.build.version.sdk' })).toBe(
    'exit 0, 1 line\n| 35',
  );
  expect(await ok('shell', { command: `echo 'a; rm $b' "c  d"` })).toContain('| a; rm $b c  d');
  expect(await ok('shell', { command: 'pm list packages', filter: 'PANEL' })).toMatch(
    /^exit 0, 1 of \d+ lines\n\| package:dev.thumbwright.panel$/,
  );
  phone.files.write('/sdcard/log', Buffer.from('Error: \u001b[1mold news\n'.repeat(5000)));
  const long = await ok('shell', { command: 'cat /sdcard/log' });
  expect(long).toMatch(/\d+ more lines were left out/);
  expect(long.length).toBeLessThan(17_000);
  expect(long).not.toContain('\u001b');

  expect(await fails('COMMAND_FAILED', 'shell', { command: 'dumpsys absent' })).toContain('exit 0');
  await fails('COMMAND_FAILED', 'shell', { command: 'ls /sdcard/absent' });
  const before = phone.commandLines.length;
  for (const command of ['ls; rm /sdcard/log', 'rm /sdcard/log', 'wm size 1x1', 'sh -c ls', 'su']) {
    expect(await fails('POLICY_DENIED', 'shell', { command })).toContain('was not sent');
  }
  expect(phone.commandLines).toHaveLength(before);
});

it("follows the operator's list, and asks before an unlisted command", async () => {
  const config = join(scratch(), 'config.json');
  writeFileSync(config, JSON.stringify({ shell_allowlist: ['default', 'am start', 'su'] }));
  const flags = [
    '--profile',
    'shell',
    '--config',
    config,
    '--allow-unlisted-shell',
    '--approval',
    'model',
  ];
  const { ok, fails, phone } = await serve({ flags });
  await ok('shell', { command: 'am start dev.thumbwright.fixed' });
  expect(phone.foreground()).toBe('dev.thumbwright.fixed');
  await fails('APPROVAL_NEEDED', 'shell', {
    command: 'am start -a android.intent.action.CALL -d tel:5550143',
  });
  expect(phone.telephony.calls).toEqual([]);

  phone.files.write('/sdcard/a', Buffer.from('a'));
  await fails('APPROVAL_NEEDED', 'shell', { command: 'rm /sdcard/a' });
  expect(phone.files.read('/sdcard/a')).toBeDefined();
  await ok('shell', { command: 'rm /sdcard/a', confirm: true });
  expect(phone.files.read('/sdcard/a')).toBeUndefined();
  await fails('POLICY_DENIED', 'shell', { command: 'su', confirm: true });
});
