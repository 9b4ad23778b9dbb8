// What a device prints, from the simulator and from the corpus where there is one.
import { decodeText } from '@thumbwright/core';
import { parseDisplays, parseSurfaceFlingerDisplays, parseWindows } from '@thumbwright/display';
import { SimulatedDevice } from '@thumbwright/simulator';
import { auditTree, findElements, parseDump, readTree, renderElements } from '@thumbwright/ui-tree';
import { expect, test } from 'vitest';
import { corpusFile, corpusNames } from '#testing';
import { parseDevices } from '../../packages/adb/src/devices.ts';
import { parsePackageDump } from '../../packages/android/src/apps/package-dump.ts';
import * as inputs from '../../packages/android/src/device/input-devices.ts';
import { parseNotifications } from '../../packages/android/src/device/notifications.ts';
import { parseProperties } from '../../packages/android/src/device/properties.ts';
import { parseCrashLog } from '../../packages/android/src/diagnostics/crash-log.ts';
import { mergeEvidence } from '../../packages/android/src/diagnostics/crash.ts';
import { evidenceOf, parseExits } from '../../packages/android/src/diagnostics/exit-info.ts';
import * as readings from '../../packages/android/src/diagnostics/readings.ts';
import { findLayers } from '../../packages/android/src/diagnostics/surface-frames.ts';
import { parseTombstone } from '../../packages/android/src/diagnostics/tombstone.ts';
import { parseViewCounters } from '../../packages/android/src/diagnostics/view-frames.ts';
import { parseInputHelp } from '../../packages/android/src/input/help.ts';
import { formatEntries, parseEntry } from '../../packages/android/src/logs/entry.ts';
import { decodeScreencap } from '../../packages/android/src/screencap.ts';
import { fuzz, UNTIMED } from './fuzz.ts';

const APP = 'dev.thumbwright.demo';
const phone = new SimulatedDevice({ gamepad: true });
phone.faults.virtualDisplay = true;

const printed = async (line: string, by = phone) => (await by.shell(line)).stdout;
/** Large files are slow to change, and hold no form that the others lack. */
const corpus = (folder: string, ending = '') =>
  corpusNames(folder, ending)
    .map((name) => corpusFile(folder, name))
    .filter((file) => file.length < 150_000);

async function dumpOf(screen: string, flags = '') {
  phone.open(screen);
  return printed(`uiautomator dump ${flags} /sdcard/a.xml > /dev/null; cat /sdcard/a.xml`);
}

// A crash of each kind, for the log and the exit records.
for (const row of ['Crash', 'Native abort', 'Freeze']) {
  phone.rotate(0);
  await phone.shell('wm size 1080x4000');
  const { elements } = readTree(parseDump(await dumpOf('home')));
  const { bounds } = elements.find(({ label }) => label === row);
  await phone.shell(`input tap ${bounds.left + 20} ${bounds.top + 20}`);
}
await phone.shell(`wm size reset; am force-stop ${APP}`);
phone.open('ticker');

const windowDumps = [
  await printed('dumpsys window displays'),
  await printed('dumpsys window windows'),
];
const lines = (text: string) => text.split('\n');

test.for([
  ['dumpsys display', 'dumpsys-display', parseDisplays],
  [
    'dumpsys SurfaceFlinger --display-id',
    'dumpsys-surfaceflinger-display-id',
    parseSurfaceFlingerDisplays,
  ],
  ['dumpsys SurfaceFlinger --list', '', (text) => findLayers(text, APP)],
  [
    'dumpsys window displays',
    'dumpsys-window-displays',
    (text) => parseWindows(text, windowDumps[1]),
  ],
  [
    'dumpsys window windows',
    'dumpsys-window-windows',
    (text) => parseWindows(windowDumps[0], text),
  ],
  [
    'dumpsys input',
    'dumpsys-input',
    (text) => [inputs.parseInputDevices(text), inputs.parseViewports(text)],
  ],
  ['getevent -lp', 'getevent-lp', inputs.parseEventDevices],
  [
    `dumpsys package ${APP}`,
    'dumpsys-package',
    (text) => parsePackageDump(text, /Package \[([\w.]+)\]/.exec(text)?.[1] ?? APP),
  ],
  ['dumpsys notification --noredact', 'dumpsys-notification', parseNotifications],
  ['dumpsys activity activities', 'dumpsys-activity-activities', readings.parseFrontActivities],
  [`dumpsys activity exit-info ${APP}`, '', (text) => parseExits(text).map(evidenceOf)],
  [
    `dumpsys meminfo ${APP}`,
    'dumpsys-meminfo',
    (text) => [readings.parseMemory(text), readings.parseRam(text)],
  ],
  ['dumpsys battery', 'dumpsys-battery', readings.parseBattery],
  ['dumpsys cpuinfo', '', readings.parseCpuLoad],
  [`dumpsys gfxinfo ${APP}`, 'dumpsys-gfxinfo', parseViewCounters],
  ['getprop', 'getprop', parseProperties],
  ['input 2>&1', 'input-help', parseInputHelp],
  [
    'logcat -d -b all -v threadtime',
    'logcat',
    (text) => [
      formatEntries(lines(text).flatMap((line) => parseEntry(line) ?? [])),
      mergeEvidence(parseCrashLog(text, '2026-01-01 00:00:00')),
      parseTombstone(lines(text)),
    ],
  ],
])('%s', UNTIMED, async ([command, folder, parse]) => {
  const own = await printed(command);
  expect(own.length).toBeGreaterThan(20);
  const samples = [own, ...(folder ? corpus(`shell/${String(folder)}`) : [])];
  await fuzz(samples, (bytes) => parse(decodeText(bytes)));
});

test('uiautomator dump', UNTIMED, async () => {
  const own = [await dumpOf('controls'), await dumpOf('dialog', '--windows')];
  await fuzz([...own, ...corpus('screens', '.xml')], (bytes) => {
    const tree = readTree(parseDump(bytes));
    findElements(tree, { kind: 'contains', value: 'e' });
    return [renderElements(tree.elements), auditTree(tree, 420)];
  });
});

test('screencap', UNTIMED, async () => {
  const small = new SimulatedDevice({ displays: 1, size: { width: 12, height: 20 }, density: 8 });
  const sample = await printed('screencap', small);
  expect(decodeScreencap(sample)).toMatchObject({ width: 12, height: 20 });
  await fuzz([sample], (bytes) => {
    const frame = decodeScreencap(bytes);
    if (frame) expect(frame.data.length).toBe(frame.width * frame.height * 4);
  });
});

test('adb devices', UNTIMED, () =>
  fuzz(
    [
      'emulator-5554 device product:a model:Pixel_8 device:b transport_id:1\nR5 unauthorized usb:1-2\n',
      '0A1 no permissions (missing udev rules?); see [the manual] usb:1-1 transport_id:3\n',
    ],
    (bytes) => parseDevices(bytes.toString()),
  ),
);
