import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { serve } from '#harness';

const keys = (phone) =>
  phone.events
    .filter(({ type, action }) => type === 'key' && action === 'down')
    .map(({ key }) => key);

test.each([30, 35])('typed text is read back from its field on API %i', async (api) => {
  const { ok, fails, phone } = await serve({ devices: [{ api }] });
  await fails('NO_FOCUSED_FIELD', 'type_text', { text: 'x' });
  const awkward = `-d #general ~/x $HOME; "a" 'b' 100%s \\ @`;
  await ok('type_text', { target: '#email', text: awkward });
  expect(phone.demo.email).toBe(awkward);
  await ok('type_text', { target: '#email', text: 'ada@' });
  await ok('type_text', { text: 'example.com' });
  expect(phone.demo.email).toBe('ada@example.com');

  phone.faults.dropCharacters = 1;
  const mismatch = await fails('TEXT_MISMATCH', 'type_text', {
    target: '#password',
    text: 'hunter22',
    submit: true,
  });
  expect(mismatch).toContain('holds 7 characters after typing, so it was not submitted');
  expect(keys(phone)).not.toContain('ENTER');
  expect(await ok('type_text', { target: '#password', text: '' })).toMatch(/^cleared/);
  expect(await ok('type_text', { text: 'hunter22', submit: true, expect: 'Home' })).not.toContain(
    'hunter',
  );
});

test('a password that follows a tab or a newline stays out of the audit log', async () => {
  const { ok, fails, phone, home } = await serve();
  await ok('type_text', { target: 'Email', text: 'ada\thunter1' });
  expect(phone.demo.password).toBe('hunter1');
  await ok('type_text', { target: 'Email', text: 'ada\nhunter2', reply: 'none' });
  await fails('TEXT_MISMATCH', 'type_text', { target: 'Email', text: 'ada\nhunter3' });
  const log = readFileSync(join(home, 'audit.jsonl'), 'utf8');
  expect(log.match(/type_text/g)).toHaveLength(3);
  expect(log).not.toContain('hunter');
});

test('a bare digit is a key code, and the reply says how to press the digit', async () => {
  const { ok } = await serve({ screen: 'controls' });
  expect(await ok('press_key', { key: '8' })).toMatch(/^pressed KEYCODE_1[^]*digit is KEYCODE_8/);
});

test('no key is sent unless the right field has the focus, and passwords stay out of the trace', async () => {
  const { ok, fails, phone, client, home } = await serve();
  await ok('type_text', { target: 'Email', text: 'ada' });
  expect(
    await fails('NO_FOCUSED_FIELD', 'type_text', { target: 'Welcome', text: 'hunter1' }),
  ).toContain('nothing was typed');
  expect(phone.demo.email).toBe('ada');
  await ok('batch', { steps: [{ tool: 'type_text', target: 'Password', text: 'hunter2' }] });
  phone.open('controls');
  expect(await fails('TEXT_MISMATCH', 'type_text', { target: 'Code', text: '123456' })).toContain(
    'holds "1234"',
  );

  await client.close();
  const trace = readFileSync(join(home, 'traces', readdirSync(join(home, 'traces'))[0]), 'utf8');
  expect(trace).not.toContain('hunter');
  expect(
    trace
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    {
      version: 1,
      tool: 'type_text',
      args: { text: 'ada' },
      device: 'simulator',
      verdict: 'changed',
      element: { label: 'Email' },
    },
    { error: { code: 'NO_FOCUSED_FIELD', delivery: 'sent' } },
    { tool: 'type_text', within: 'batch', args: { text: '***' } },
    { tool: 'batch' },
    { error: { code: 'TEXT_MISMATCH', delivery: 'sent' } },
  ]);
});

test('hide_keyboard uncovers a control, and never goes back', async () => {
  const { ok, fails, phone } = await serve();
  expect(await ok('tap', { target: 'Email' })).toMatch(/display 0 .* keyboard\n/);
  expect(await fails('COVERED', 'tap', { target: 'Forgot password' })).toContain('hide_keyboard');
  expect(await ok('press_key', { key: 'hide_keyboard' })).toMatch(/^hid the keyboard: changed/);
  expect(await ok('press_key', { key: 'hide_keyboard' })).toMatch(
    /nothing was pressed: unchanged$/,
  );
  expect(keys(phone)).toEqual(['BACK']);
  await ok('tap', { target: 'Forgot password' });
});

test('keys come from any source, alone or together', async () => {
  const { ok, fails, phone } = await serve({ backend: 'adb', screen: 'controls' });
  expect(await ok('press_key', { key: 'A', source: 'gamepad' })).toContain(
    'Last key: BUTTON_A (gamepad)',
  );
  expect(await ok('press_key', { key: 'dpad_down', source: 'dpad' })).toContain(
    'Last key: DPAD_DOWN (dpad)',
  );
  expect(await ok('press_key', { key: 'CTRL+Z' })).toContain('Last key: CTRL_LEFT+Z (keyboard)');
  await ok('press_key', { key: 'F1', hold_ms: 100 });
  const [down, up] = phone.events.filter(({ key }) => key === 'F1');
  expect(up.eventTime - down.eventTime).toBeGreaterThanOrEqual(95);
  phone.events.length = 0;
  expect(await fails('UNKNOWN_KEY', 'press_key', { key: 'BAKC' })).toContain('BACK');
  await fails('UNSUPPORTED', 'press_key', { key: 'A', action: 'down' });
  expect(phone.events).toEqual([]);
  expect(await ok('press_key', { key: 4 })).toMatch(/^pressed BACK: changed[^]*"Home"/);
});
