import { describe, expect, test } from 'vitest';
import { serve } from '#harness';
import { needs } from '#testing';
import { JOURNEY } from '../../cli/src/commands/journey.ts';

async function walk(options) {
  const { ok, phone } = await serve({ ...options, flags: ['--profile', 'game'] });
  const play = async (part) => {
    for (const [tool, args] of JOURNEY[part]) await ok(tool, args);
  };
  await play('Sign in');
  expect(phone.demo).toMatchObject({ screen: 'home', email: 'ada@example.com' });
  await play('Scroll to an item');
  expect(phone.demo.screen).toBe('details');
  await play('Act on the second display');
  expect(phone.panel.temperature).toBe(21);
  expect(phone.fingerDown).toBe(false);
}

test('the journey passes on API 30, where input is slow and has no cancel', () =>
  walk({ devices: [{ api: 30 }] }));

describe.skipIf(!needs.adb)('through a real adb server', () => {
  test('the journey passes', () => walk({ viaAdb: true }));
});
