import { expect, test } from 'vitest';
import { cli, serve } from '#harness';

const PATIENT = { timeout: 20_000 };
const start = (options) =>
  serve({ backend: 'auto', flags: ['--profile', 'game', '--structured'], ...options });
const starts = (phone) => phone.commands.filter((argv) => argv.includes('app_process')).length;
const downs = (phone) =>
  phone.events.filter(({ type, action }) => type === 'touch' && action === 'down').length;

test('several fingers and a gamepad play the game', { timeout: 180_000 }, async () => {
  const { ok, fails, phone, client } = await start({ screen: 'game' });
  await ok('tap', { target: 'Arena' });
  await ok('touch', { action: 'down', target: 'MOVE' });
  const { right, top, bottom } = phone.game.bounds.move;
  await ok('touch', {
    action: 'move',
    target: `px:${Math.round(right) - 1},${(top + bottom) >> 1}`,
  });
  await ok('tap', { target: 'FIRE', expect: 'Shots: 1' });
  await ok('touch', { action: 'up', reply: 'none' });
  expect(phone.game.shotsWhileMoving).toBe(1);

  await ok('gesture', { kind: 'pinch', scale: 2, reply: 'none' });
  await ok('gesture', { kind: 'rotate', degrees: 90, reply: 'none' });
  await expect.poll(() => phone.game.zoom).toBeCloseTo(2, 1);
  expect(Math.abs(phone.game.angle - 90)).toBeLessThan(3);

  expect(await ok('gamepad', { buttons: 'B', action: 'down', expect: 'Shield up' })).toContain(
    'holding BUTTON_B',
  );
  await ok('gamepad', { buttons: 'A', reply: 'none' });
  await expect.poll(() => phone.game).toMatchObject({ shield: true, shots: 2 });
  const { x } = phone.game.ship;
  await ok('gamepad', { left_x: -1, hold_ms: 300, reply: 'none' });
  expect(phone.game.ship.x).toBeLessThan(x);
  await ok('press_key', { key: 'B', source: 'gamepad', action: 'up', expect_absent: 'Shield up' });
  await fails('BAD_ARGUMENT', 'gamepad', { buttons: 'B', action: 'up' });

  await ok('gamepad', { buttons: 'B', action: 'down', reply: 'none' });
  await client.close();
  await expect.poll(() => [phone.game.shield, phone.agentRunning], PATIENT).toEqual([false, false]);
});

test('it types any text, sees toasts, reads a restless screen, and spends no dump', async () => {
  const { ok, fails, phone } = await start();
  await ok('type_text', { target: 'Email', text: 'Wünderbar 你好 🙂' });
  expect(phone.demo.email).toBe('Wünderbar 你好 🙂');
  await ok('tap', { target: 'display=2 >> Warmer', expect: 'display=0 >> contains=你好' });

  phone.open('controls');
  await ok('observe');
  phone.commands.length = 0;
  expect(await ok('tap', { target: 'Airplane mode' })).toMatch(/\ntoast .*"Mobile data is off"/);
  expect(await ok('tap', { target: 'Locked' })).toMatch(/: unchanged$/);
  phone.open('ticker');
  expect(await ok('observe')).toMatch(/note: the screen keeps changing\n[^]*text "Tick \d+"$/m);
  expect(await ok('tap', { target: '#tick' })).toContain(': unsettled');
  phone.open('flutter');
  expect(await ok('observe')).toContain('field "Search notes"');
  expect(phone.commands).toEqual([]);
  phone.open('secure');
  await fails('SECURE_SCREEN', 'screenshot');
});

test('an agent that will not start is named once, and not tried on every call', async () => {
  const { ok, call, fails, phone, env } = await start();
  phone.faults.agentWillNotStart = true;
  expect(await ok('observe')).toMatch(
    /"Sign in"[^]*note: the on-device agent did not start \(.+\)/,
  );
  const tapped = await call('tap', { target: 'Remember me' });
  expect(tapped.structuredContent).toMatchObject({
    backend: 'adb',
    warnings: [],
    data: { verdict: 'changed' },
  });
  await fails('UNTYPEABLE_TEXT', 'type_text', { target: 'Email', text: 'é' });
  await fails('UNSUPPORTED', 'gamepad', { left_x: 1 });
  expect(starts(phone)).toBe(1);
  expect((await cli(['doctor', '--ocr', 'off'], env)).stdout).toMatch(
    /input backend: adb \(agent: .+; scrcpy: .+\)/,
  );
});

test('when it dies mid-gesture, the finger lifts and nothing is repeated', async () => {
  const { ok, call, phone } = await start({ screen: 'controls' });
  await ok('observe');
  phone.faults.agentDiesMidGesture = 1;
  const swiped = await call('swipe', { direction: 'up', duration_ms: 600 });
  expect(swiped.text).toMatch(/may have been sent[^]*note: the on-device agent stopped/);
  expect([phone.fingerDown, downs(phone)]).toEqual([false, 1]);

  await ok('touch', { action: 'down', target: 'Allow' });
  phone.killAgent();
  expect((await call('touch', { action: 'move', target: 'Card' })).isError).toBe(true);
  expect([phone.fingerDown, downs(phone), phone.demo.pressed]).toEqual([false, 2, '']);
  expect((await call('tap', { target: 'Allow' })).structuredContent.backend).toBe('agent');
});

test.each(['agentOversizedFrame', 'agentHangs'])(
  'after %s, the same call reads by dump',
  async (fault) => {
    const { ok, phone } = await start();
    await ok('observe');
    phone.faults[fault] = 1;
    const reply = await ok('observe');
    expect(reply).toContain('button "Sign in"');
    expect(reply.match(/^note: the on-device agent stopped \(.+\)/gm)).toHaveLength(1);
  },
);

test('another tool in the automation slot is named, and input goes on', async () => {
  const { ok, fails, phone } = await start();
  phone.faults.dumpBusy = true;
  await fails('AUTOMATION_BUSY', 'observe', { source: 'tree' });
  await ok('tap', { target: 'Email', reply: 'none' });
  phone.faults.dumpBusy = false;
  expect(await ok('observe')).toContain('field "Email" focused');
  expect(starts(phone)).toBe(1);
});
