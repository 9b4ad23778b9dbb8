import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { serve } from '#harness';

const DEMO = 'dev.thumbwright.demo';
const auditText = (home) => readFileSync(join(home, 'audit.jsonl'), 'utf8');
const auditOf = (home) =>
  auditText(home)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

it('--read-only hides and refuses what changes the device', async () => {
  const { ok, fails, client, phone, home } = await serve({
    flags: ['--profile', 'all', '--read-only'],
  });
  const { tools } = await client.listTools();
  expect(tools.filter(({ annotations }) => annotations.destructiveHint)).toEqual([]);
  expect(tools.map(({ name }) => name)).toEqual(expect.arrayContaining(['observe', 'pull_file']));
  await ok('observe');
  await fails('POLICY_DENIED', 'tap', { target: 'Sign in' });
  await fails('POLICY_DENIED', 'batch', { steps: [{ tool: 'press_key', key: 'HOME' }] });
  await fails('POLICY_DENIED', 'stop_app', { app: DEMO });
  expect(phone.events).toEqual([]);
  expect(auditOf(home).map(({ event, tool }) => `${event} ${tool}`)).toEqual([
    'refused tap',
    'refused batch',
    'refused stop_app',
  ]);
});

it('--allow-app keeps names and input to the allowed apps, and leaves a way out', async () => {
  const flags = [
    '--profile',
    'all',
    '--allow-app',
    DEMO,
    '--approval',
    'auto',
    '--shell-allowlist',
    'default,input',
  ];
  const { ok, call, fails, phone } = await serve({ flags });
  for (const [tool, args] of [
    ['launch_app', { app: 'dev.thumbwright.fixed' }],
    ['launch_app', { app: 'fixed' }],
    ['stop_app', { app: `${DEMO}2` }],
    ['read_logs', { app: 'dev.thumbwright.panel' }],
    ['shell', { command: 'pm path dev.thumbwright.panel' }],
    ['shell', { command: 'input tap 1 1' }],
    ['pull_file', { device_path: '/sdcard/Android/./data/dev.thumbwright.panel/a' }],
    ['send_sms', { phone: '5550143', message: 'a' }],
    ['place_call', { phone: '5550143' }],
    ['open_link', { url: 'https://example.com' }],
    ['clear_app', { app: 'dev.thumbwright.panel' }],
    ['tap', { target: 'display=2 >> Warmer' }],
    ['press_key', { key: 'ENTER', display: 2 }],
    [
      'batch',
      {
        steps: [
          { tool: 'tap', target: 'Remember me' },
          { tool: 'stop_app', app: 'a.b' },
        ],
      },
    ],
  ]) {
    await fails('POLICY_DENIED', tool, args);
  }
  expect(phone.events).toEqual([]);
  await ok('tap', { target: 'Remember me' });

  // The tap is judged by what is in front when its turn comes.
  const [, late] = await Promise.all([
    ok('press_key', { key: 'HOME' }),
    call('tap', { target: '50%,50%' }),
  ]);
  expect(late.text).toMatch(/^POLICY_DENIED: com.android.launcher3 is in front.*was not sent/);
  await ok('press_key', { key: 'BACK' });
  await ok('launch_app', { app: DEMO });
  await ok('tap', { target: 'Remember me' });
  expect(phone.demo.remember).toBe(false);
});

it('--no-points refuses a point in any argument', async () => {
  const { ok, fails, phone } = await serve({ flags: ['--profile', 'game', '--no-points'] });
  for (const [tool, args] of [
    ['tap', { target: 'px:5,5' }],
    ['tap', { target: 'display=2 >> 50%,50%' }],
    ['tap', { target: 'Sign in@10%,10%' }],
    ['tap', { target: 'px:0,0..9,9' }],
    ['swipe', { from: 'Sign in', to: 'f1:5,5' }],
    ['touch', { action: 'down', target: '5%,5%' }],
    ['type_text', { text: 'a', target: 'px:5,5' }],
    ['gesture', { kind: 'path', paths: ['Sign in -> 5%,5%'] }],
    [
      'record_frames',
      {
        steps: [
          { tool: 'press_key', key: 'A' },
          { tool: 'tap', target: 'px:5,5' },
        ],
      },
    ],
  ]) {
    await fails('POLICY_DENIED', tool, args);
  }
  expect(phone.events).toEqual([]);
  await ok('type_text', { target: 'Email', text: '50%,50%' });
  await ok('screenshot', { crop: 'top', mode: 'ramp' });
});

it('logs every change and refusal, with passwords masked', async () => {
  const { ok, fails, home } = await serve({
    flags: ['--profile', 'comms', '--approval', 'model', '--no-points'],
  });
  await ok('observe');
  await ok('type_text', { target: 'Email', text: 'a@example.com' });
  const first = auditText(home);
  await ok('batch', { steps: [{ tool: 'type_text', target: 'Password', text: 'hunter2' }] });
  await fails('POLICY_DENIED', 'type_text', { target: 'px:5,5', text: 'hunter2' });
  await fails('APPROVAL_NEEDED', 'place_call', { phone: '5550143' });
  await ok('place_call', { phone: '5550143', confirm: true });
  expect(auditText(home).startsWith(first)).toBe(true);
  expect(auditText(home)).not.toContain('hunter2');
  expect(auditOf(home)).toMatchObject([
    { version: 1, event: 'done', device: 'simulator', args: { text: 'a@example.com' } },
    { event: 'done', tool: 'type_text', within: 'batch', args: { text: '***' } },
    { event: 'done', tool: 'batch' },
    { event: 'refused', error: { code: 'POLICY_DENIED' } },
    { event: 'previewed', tool: 'place_call' },
    { event: 'approved', by: 'model' },
    { event: 'done', tool: 'place_call' },
  ]);
});
