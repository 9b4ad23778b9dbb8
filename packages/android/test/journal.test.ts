import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Android } from '@thumbwright/android';
import { SettingChanges } from '@thumbwright/android/device';
import { measurePerformance } from '@thumbwright/android/diagnostics';
import { startSimulator } from '@thumbwright/simulator';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { fontScale } from '../src/device/settings.ts';
import { deviceKey } from '../src/journal/files.ts';
import { parseJournal } from '../src/journal/format.ts';
import { warningsOf } from './rig.ts';

/** Version 1, as it is stored. Never edit it: a later version gets a sample of its own. */
const STORED = `{"version":1,"entries":[
{"kind":"setting","id":"dark_mode","first":"no","ours":["on"],"at":1},
{"kind":"setting","id":"font_scale","first":"null","ours":["1.3"],"at":2},
{"kind":"setting","id":"rotation_0","first":"lock 0","ours":["90°"],"at":3},
{"kind":"setting","id":"screen","first":"off","ours":["on"],"at":4},
{"kind":"touch","display":0,"point":{"x":5,"y":900},"at":5},
{"kind":"key","key":"A","source":"keyboard","backend":"scrcpy","at":6},
{"kind":"axis","axis":"left_x","at":7},
{"kind":"timestats","at":8}]}`;

const ENDED = `${spawnSync(process.execPath, ['-v']).pid}-1`;
const scale = (first: string, ours: string, at: number) =>
  JSON.stringify({
    version: 1,
    entries: [{ kind: 'setting', id: 'font_scale', first, ours: [ours], at }],
  });

async function journalled() {
  const journalFolder = mkdtempSync(join(tmpdir(), 'thumbwright-journal-'));
  const simulator = await startSimulator({ devices: [{}] });
  const { port } = simulator;
  const android = new Android({ backend: 'adb', port, env: {}, startServer: false, journalFolder });
  onTestFinished(async () => {
    await android.close();
    await simulator.close();
    rmSync(journalFolder, { recursive: true });
  });
  const device = simulator.devices[0]!;
  const files = () => readdirSync(journalFolder).map((name) => join(journalFolder, name));
  const leave = (text: string, owner = ENDED) => {
    const name = `${deviceKey(device.serial)}.${owner}.0000000${files().length}.json`;
    writeFileSync(join(journalFolder, name), text);
  };
  const { preferences } = device.phone;
  return { android, device, preferences, driver: android.driver(device.serial), files, leave };
}

test('a stored journal of version 1 is undone, and one of a later version is left', async () => {
  const { device, preferences, driver, files, leave } = await journalled();
  await device.shell('input motionevent DOWN 5 900');
  Object.assign(preferences, { night: 'yes', fontScale: '1.3' });
  device.rotate(1);
  leave(STORED);
  leave('{"version":2}');
  await driver.recover();
  expect(preferences).toEqual({ night: 'no', fontScale: 'null' });
  expect([device.fingerDown, device.faults.screenOff]).toEqual([false, false]);
  expect(device.phone.main.settings.rotation).toBe(0);
  expect(device.commands).toContainEqual(['dumpsys', 'SurfaceFlinger', '--timestats', '-disable']);
  expect(warningsOf(driver).join('\n')).toContain('A may still be down; press it once');
  expect(files().map((path) => readFileSync(path, 'utf8'))).toEqual(['{"version":2}']);
});

test('changes on top of each other are undone from the newest', async () => {
  const { android, device, preferences, driver, files, leave } = await journalled();
  preferences.fontScale = '1.5';
  leave(scale('1.0', '1.3', 1));
  leave(scale('1.3', '1.5', 2));
  const changes = new SettingChanges(android);
  await changes.set(device.serial, fontScale, '2');
  await driver.recover();
  expect(preferences.fontScale).toBe('2');
  await changes.undoOn(device.serial, 30_000);
  await driver.recover();
  expect([preferences.fontScale, files()]).toEqual(['1.0', []]);
});

test('a lost connection keeps an entry for later, and a refusal does not', async () => {
  const { device, preferences, driver, files, leave } = await journalled();
  preferences.fontScale = '1.3';
  leave(scale('1.0', '1.3', 1));
  device.faults.disconnectDuring = { 'settings put': 1 };
  await driver.recover();
  expect(warningsOf(driver).join()).toContain('is not undone yet');
  device.faults.complain = { 'settings put': 'Security exception: no' };
  await driver.recover();
  expect(warningsOf(driver).join()).toContain('cannot be undone');
  expect(files()).toEqual([]);
});

test.runIf(process.platform === 'linux')('a pid that was reused is not its old owner', async () => {
  const { preferences, driver, leave } = await journalled();
  preferences.fontScale = '1.3';
  leave(scale('1.0', '1.3', 1), `${process.pid}-1`);
  await driver.recover();
  expect(preferences.fontScale).toBe('1.0');
});

test('a change is on disk before the device hears of it', async () => {
  const { android, device, driver, files } = await journalled();
  const seen: string[] = [];
  device.faults.onRequest = (request) => {
    if (!/settings put|motionevent DOWN|-enable/.test(request)) return;
    seen.push(parseJournal(readFileSync(files()[0]!, 'utf8'))!.entries.at(-1)!.kind);
  };
  device.open('game');
  device.faults.noFrameLatency = true;
  const measured = { ...android.adb.device(device.serial), journal: driver.journal };
  await measurePerformance(measured, 'dev.thumbwright.game', 0.01);
  expect(files()).toEqual([]);
  await new SettingChanges(android).set(device.serial, fontScale, '2');
  await driver.touch.send({ action: 'down', finger: 1, display: 0, point: { x: 9, y: 900 } });
  expect(seen).toEqual(['timestats', 'setting', 'touch']);
});

test('any damage is reported, and spares the entries that are whole', async () => {
  const { entries } = parseJournal(STORED)!;
  expect(entries).toHaveLength(8);
  await fc.assert(
    fc.property(fc.nat(STORED.length - 1), fc.jsonValue(), (cut, junk) => {
      expect(parseJournal(STORED.slice(0, cut))).toEqual({ entries: [], damaged: true });
      const mixed = JSON.stringify({ version: 1, entries: [junk, ...entries] });
      expect(parseJournal(mixed)).toEqual({ entries, damaged: true });
    }),
  );
});
