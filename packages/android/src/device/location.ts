import type { AdbClient } from '@thumbwright/adb';
import { badArgument, quote, ThumbwrightError } from '@thumbwright/core';
import { readChecked, readText, unreadable } from '../commands.ts';
import { consolePort, EmulatorConsole } from '../emulator/console.ts';
import { FIRST_APP_UID } from '../packages.ts';
import type { ConditionContext, Outcome } from './condition.ts';
import { run, type Setting } from './settings.ts';

/** Apps ask one of these three. The fused provider of Google Play services follows them. */
export const PROVIDERS = ['gps', 'network', 'fused'];
const REAL = 'real';
/** Some providers are test providers, but they do not all hold one fix. */
const PARTLY_MOCKED = 'partly mocked';
const MOCKED_BY_APP = 'mocked by an app';
const GROUP = 'location';

/** Android prints six decimals, which is about 10 cm. */
export const pointOf = (...degrees: number[]): string =>
  degrees.map((value) => Number(value.toFixed(6))).join(',');

export function parseLocation(given: string): string {
  const number = String.raw`([-+]?\d+(?:\.\d+)?)`;
  const match = new RegExp(String.raw`^${number}\s*[,\s]\s*${number}$`).exec(given.trim());
  const [latitude, longitude] = [Number(match?.[1]), Number(match?.[2])];
  if (Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180) return pointOf(latitude, longitude);
  const hint = 'Give latitude,longitude in degrees, such as 48.8584,2.2945.';
  throw badArgument(`${quote(given, 60)} is not a location`, hint);
}

/** Android 11 has no test providers in its shell. An emulator's GPS takes a fix from its console. */
export function gpsWithoutProviders(adb: AdbClient, serial: string): EmulatorConsole {
  if (consolePort(adb, serial) !== undefined) return new EmulatorConsole(adb, serial);
  throw new ThumbwrightError(
    'UNSUPPORTED',
    'the shell can set a location only from Android 12 (API 31), and this device has API 30',
    'Use a later device, or an emulator on this machine.',
  );
}

/** Reads `dumpsys location`. Undefined when the text is something else. */
export function parseMockLocation(dump: string): string | undefined {
  const sections = dump.split(/^(?= *\w+ provider(?: \[mock\])?:\s*$)/m).slice(1);
  if (sections.length === 0) return undefined;
  const fixes = PROVIDERS.map((name) => {
    const section = sections.find((one) => one.trimStart().startsWith(`${name} provider [mock]:`));
    if (section === undefined) return REAL;
    const owner = Number(/^ *identity=(\d+)/m.exec(section)?.[1]);
    return owner >= FIRST_APP_UID ? MOCKED_BY_APP : fixIn(section);
  });
  return new Set(fixes).size === 1 ? fixes[0] : PARTLY_MOCKED;
}

/** `Location.toString` writes numbers as the device's language does, with its digits and decimal sign. */
function fixIn(section: string): string {
  const text = (/last mock location=Location\[\w+ (\S+)/.exec(section)?.[1] ?? '').replace(
    /[\u0660-\u0669\u06f0-\u06f9]/g,
    (digit) => String(digit.charCodeAt(0) % 16),
  );
  const numbers = Array.from(text.matchAll(/(-?\d+)[.,\u066b](\d{6})/g), ([, whole, fraction]) =>
    Number(`${whole}.${fraction}`),
  );
  return numbers.length === 2 ? pointOf(...numbers) : PARTLY_MOCKED;
}

/** `real`, or `latitude,longitude`. Writing it needs `mockLocationAccess`. */
export const location: Setting = {
  id: 'location',
  name: 'location',
  group: GROUP,
  halfWritten: PARTLY_MOCKED,
  async read(device, signal) {
    const dump = await readText(device, ['dumpsys', 'location'], { signal });
    const value = parseMockLocation(dump);
    if (value === undefined) throw unreadable('location providers', dump);
    return value;
  },
  async write(device, value, signal) {
    const providers = (...args: string[]): Promise<string> =>
      run(device, signal, 'cmd', 'location', 'providers', ...args);
    const mocked = value !== REAL && /^-?\d/.test(await this.read(device, signal));
    for (const name of PROVIDERS) {
      if (value === REAL) {
        await providers('remove-test-provider', name);
        continue;
      }
      // Adding a provider again would turn it off for a moment, which an app would notice.
      if (!mocked) await providers('add-test-provider', name);
      await providers('set-test-provider-enabled', name, 'true');
      await providers('set-test-provider-location', name, '--location', value, '--accuracy', '5');
    }
  },
  describe: (value) => value,
};

/** The mode of the app op that test providers need, for the shell's uid: 2000, or 0 after `adb root`. */
export function mockLocationAccess(uid: number): Setting {
  const op = [String(uid), 'android:mock_location'];
  return {
    id: `location_access_${uid}`,
    name: "the shell's right to mock locations",
    group: GROUP,
    async read(device, signal) {
      const said = await readChecked(device, ['cmd', 'appops', 'get', ...op], { signal });
      const mode = /(?:MOCK_LOCATION|Default mode): (\w+)/.exec(said)?.[1];
      if (mode === undefined && !said.includes('No operations')) throw unreadable('app ops', said);
      return mode ?? 'deny';
    },
    write: (device, value, signal) => run(device, signal, 'cmd', 'appops', 'set', ...op, value),
    describe: (value) => value,
  };
}

/** `true` or `false`. */
export const locationSwitch: Setting = {
  id: 'location_switch',
  name: 'the location switch',
  group: GROUP,
  read: async (device, signal) =>
    (await readChecked(device, ['cmd', 'location', 'is-location-enabled'], { signal })).trim(),
  write: (device, value, signal) =>
    run(device, signal, 'cmd', 'location', 'set-location-enabled', value),
  describe: (value) => (value === 'true' ? 'on' : 'off'),
};

export async function* setLocation(
  point: string,
  context: ConditionContext,
): AsyncGenerator<Outcome> {
  const { device, signal, set } = context;
  const isMockedByOther = async (): Promise<boolean> =>
    [PARTLY_MOCKED, MOCKED_BY_APP].includes(await location.read(device, signal));
  // A call that was cancelled between two providers leaves the same picture, until it is undone.
  if (await isMockedByOther()) await context.undo(GROUP);
  if (await isMockedByOther()) {
    const cause = 'another program is mocking the location, and that could not be put back';
    throw new ThumbwrightError('COMMAND_FAILED', cause, 'Stop that program first.');
  }
  const switched = await set(locationSwitch, 'true');
  if (switched.from !== switched.to) yield switched;
  const uid = Number(await readText(device, ['id', '-u'], { signal }));
  await set(mockLocationAccess(uid), 'allow');
  const changed = await set(location, point);
  // A test provider reports a fix once, so an app that has only now begun to listen needs another.
  if (changed.from === changed.to) await location.write(device, point, signal);
  yield {
    ...changed,
    note: 'the fix was sent once; repeat the call if the app waits for a new one',
  };
}

export async function sendFix(
  point: string,
  gps: EmulatorConsole,
  signal?: AbortSignal,
): Promise<Outcome> {
  // The console takes the longitude first.
  await gps.send(`geo fix ${point.split(',').reverse().join(' ')}`, { signal });
  const note = 'on Android 11 the location can be neither read back nor undone, so it stays';
  return { name: "the emulator's GPS", from: 'unknown', to: point, note };
}
