import { connect } from '@thumbwright/android';
import { expect, test } from 'vitest';
import { rig } from '#harness';

test('the library drives a device with two fingers, and lifts them on close', async () => {
  const { phone, port } = await rig();
  const device = await connect({ port, env: {} });
  await device.launch('dev.thumbwright.game');
  const { verdict, diff } = await device.tap('Arena', { expect: 'FIRE' });
  expect([verdict, diff.added.map(({ label }) => label)]).toEqual([
    'changed',
    expect.arrayContaining(['FIRE']),
  ]);

  const stick = await device.press('MOVE');
  await stick.moveTo('50%,50%');
  await device.tap('FIRE');
  expect(phone.game.shotsWhileMoving).toBe(1);
  await device.close();
  expect([phone.fingerDown, phone.agentRunning]).toEqual([false, false]);
  await expect(device.observe()).rejects.toMatchObject({ code: 'CANCELLED' });
});
