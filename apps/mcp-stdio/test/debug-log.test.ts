import { expect, test } from 'vitest';
import { serve } from '#harness';

const linesOf = (stderr) =>
  stderr
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

test.each([
  ['adb', /^input .*text \*\*\*$/],
  ['agent', /^agent text$/],
])(
  'on %s, the debug log has each device command and its time, and no secret',
  async (backend, typing) => {
    const flags = [
      '--log-level',
      'debug',
      '--profile',
      'apps,shell',
      '--allow-unlisted-shell',
      '--approval',
      'auto',
    ];
    const { ok, call, stderr } = await serve({ backend, flags, screen: 'sign-in' });
    await ok('type_text', { target: 'Password', text: 'hunter-two' });
    for (const key of ['KEYCODE_7', 'BACK']) await ok('press_key', { key });
    await call('open_link', { url: 'https://shop.example/reset?key=link-secret' });
    await call('send_broadcast', { action: 'com.shop.LOGIN', extras: ['key=extra-secret'] });
    await call('shell', { command: 'echo shell-secret' });
    await call('shell', { command: 'ls /sdcard/hunter-two' });

    const commands = () => linesOf(stderr()).filter(({ device }) => device === 'simulator');
    await expect
      .poll(() => commands().map(({ msg }) => msg))
      .toEqual(
        expect.arrayContaining([
          expect.stringMatching(typing),
          expect.stringMatching(/^am start .*-a android.intent.action.VIEW/),
          expect.stringMatching(/^am broadcast .*com.shop.LOGIN/),
          'echo ***',
          'ls /sdcard/***',
        ]),
      );
    expect(commands().every(({ durationMs }) => durationMs >= 0)).toBe(true);
    expect(stderr()).not.toMatch(/hunter|-secret|KEYCODE_7/);
  },
);
