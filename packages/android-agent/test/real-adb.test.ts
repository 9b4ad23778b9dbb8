import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AdbClient } from '@thumbwright/adb';
import { AgentClient } from '@thumbwright/android-agent';
import { SimulatedDevice } from '@thumbwright/simulator';
import { expect, onTestFinished, test } from 'vitest';
import { needs } from '#testing';
import { realAdb } from '../../../test/real-adb.ts';
import { byId } from './rig.ts';

test.skipIf(!needs.adb)('starts, reads and closes through a real adb server', async () => {
  const home = mkdtempSync(join(tmpdir(), 'adb-home-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const phone = new SimulatedDevice();
  const { port } = await realAdb(home, [phone]);
  const adb = new AdbClient({ port, env: {}, startServer: false });
  onTestFinished(() => adb.close());
  const [entry] = await adb.devices();

  const agent = await AgentClient.start(adb.device(entry!.id));
  const point = { x: 500, y: 1900 };
  const { screen } = await agent.act({
    kind: 'touch',
    action: 'down',
    finger: 0,
    display: 0,
    point,
  });
  expect(byId(await screen, 'email')).toBeDefined();
  expect(phone.fingerDown).toBe(true);
  await agent.close();
  expect([phone.fingerDown, phone.agentRunning]).toEqual([false, false]);
  expect(phone.commands.map(([name]) => name)).not.toContain('kill');
});
