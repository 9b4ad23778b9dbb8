import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Android } from '@thumbwright/android';
import { startSimulator, writeScrcpyServer } from '@thumbwright/simulator';
import { expect, onTestFinished, test } from 'vitest';

test('scrcpy leaves the clip of a locked device alone, and pastes once it is unlocked', async () => {
  const simulator = await startSimulator({ devices: [{ api: 32 }] });
  const folder = mkdtempSync(join(tmpdir(), 'thumbwright-android-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const scrcpy = await writeScrcpyServer(folder, '4.1');
  const android = new Android({
    backend: 'scrcpy',
    scrcpy,
    port: simulator.port,
    env: {},
    startServer: false,
  });
  onTestFinished(() => android.close().then(() => simulator.close()));
  const { keys, clipboard } = android.driver(await android.select(undefined));
  const { faults } = simulator.devices[0];
  await clipboard.write('mine');
  faults.locked = true;
  await expect(keys.type('ü', 0)).rejects.toMatchObject({
    code: 'UNTYPEABLE_TEXT',
    delivery: 'not_sent',
  });
  faults.locked = false;
  await keys.type('ü', 0);
  expect(await clipboard.read()).toBe('mine');
});
