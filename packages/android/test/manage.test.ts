import { mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { broadcastRisk, installApp, linkRisk, readApks } from '@thumbwright/android/apps';
import {
  configure,
  readNotifications,
  SettingChanges,
  type Configuration,
} from '@thumbwright/android/device';
import { buildApk, SimulatedDevice } from '@thumbwright/simulator';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { parsePackageDump } from '../src/apps/package-dump.ts';
import { parseNotifications } from '../src/device/notifications.ts';
import { parseProperties } from '../src/device/properties.ts';
import { direct, displaysOf, simulated } from './rig.ts';

const APP = 'com.example.notes';

function fileOf(bytes: Uint8Array) {
  const folder = mkdtempSync(join(tmpdir(), 'thumbwright-apk-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'app.apk'), bytes);
  return join(folder, 'app.apk');
}

test('a damaged APK is read or refused, and a cut one is always refused', async () => {
  const good = buildApk({ packageName: APP });
  const path = fileOf(good);
  const outcome = (bytes: Buffer) => {
    writeFileSync(path, bytes);
    return readApks([path]).then(
      () => 'read',
      (error: { code: string }) => error.code,
    );
  };
  await fc.assert(
    fc.asyncProperty(fc.nat(good.length - 1), fc.nat(255), async (at, byte) => {
      expect(await outcome(Buffer.from(good).fill(byte, at, at + 1))).toMatch(/^(read|BAD_APK)$/);
      expect(await outcome(good.subarray(0, at))).toBe('BAD_APK');
    }),
  );
});

test('an install that is cancelled, or whose file changes, abandons its session', async () => {
  const { android, device } = await direct();
  const adb = android.adb.device(device.serial);
  const apks = await readApks([fileOf(buildApk({ packageName: APP, padding: 1_000_000 }))]);
  const cancel = new AbortController();
  await expect(
    installApp(adb, apks, { user: 0, signal: cancel.signal, onProgress: () => cancel.abort() }),
  ).rejects.toMatchObject({ code: 'CANCELLED', delivery: 'not_sent' });

  truncateSync(apks[0].path, 500_000);
  await expect(installApp(adb, apks, { user: 0 })).rejects.toMatchObject({ code: 'BAD_APK' });
  expect(device.commands.filter((argv) => argv[2] === 'install-abandon')).toHaveLength(2);
  expect(device.phone.packages.sessions.size).toBe(0);
  expect(device.phone.packages.find(APP)).toBeUndefined();
});

test('the simulator refuses bytes that are not an APK', async () => {
  const { android, device } = await direct();
  const apk = { path: fileOf(Buffer.from('no zip')), bytes: 6, app: APP };
  await expect(installApp(android.adb.device(device.serial), [apk], { user: 0 })).rejects.toThrow(
    /INSTALL_PARSE_FAILED_NOT_APK/,
  );
});

test('links and broadcasts that call, send or wipe are known in any letter case', async () => {
  const anyCase = (...texts: string[]) => fc.mixedCase(fc.constantFrom(...texts));
  const links = anyCase(
    'tel:1',
    'sms:1',
    'smsto:1',
    'mms:1',
    'mmsto:1',
    'sip:a@b',
    'intent:#Intent;action=x;end',
    'android-app://a.b',
  );
  const actions = anyCase(
    ...[
      'CALL',
      'CALL_PRIVILEGED',
      'SENDTO',
      'SEND',
      'SEND_MULTIPLE',
      'RESPOND_VIA_MESSAGE',
      'MASTER_CLEAR',
      'FACTORY_RESET',
      'ACTION_SHUTDOWN',
      'REBOOT',
    ].map((name) => `android.intent.action.${name}`),
  );
  await fc.assert(
    fc.property(links, actions, (url, action) => {
      expect(linkRisk(url)).toBeDefined();
      expect(broadcastRisk({ action })).toBeDefined();
      expect(broadcastRisk({ action: 'a.b.GO', data: url })).toBeDefined();
    }),
  );
  expect(broadcastRisk({ action: 'a.b.GO', receiver: '.MasterClearReceiver' })).toMatch(/wipe/);
  expect(broadcastRisk({ action: 'com.example.CALLBACK' })).toBeUndefined();
  expect(linkRisk('https://example.com/hotel:1?sms=1')).toBeUndefined();
});

test('property values survive line breaks and brackets', async () => {
  const value = fc.string({ unit: fc.constantFrom('a', '[', ']', '\n', ' ', ',') });
  await fc.assert(
    fc.property(fc.array(value), (values) => {
      const dump = values.map((one, at) => `[p.${at}]: [${one}]\n`).join('');
      expect([...parseProperties(dump).values()]).toEqual(values);
    }),
  );
});

test('notification text survives line breaks, and lines that look like the dump', async () => {
  const { android, device } = await direct();
  const lookalikes = [
    '\n',
    ')',
    '}',
    'a=b',
    ' ',
    '\n  Lights List:',
    '\n    NotificationRecord(0x1: pkg=a.b user=UserHandle{0} importance=4',
  ];
  const text = fc.string({ unit: fc.constantFrom(...lookalikes), minLength: 1, maxLength: 8 });
  await fc.assert(
    fc.asyncProperty(text, text, async (title, body) => {
      const posted = [
        { app: APP, title, text: body },
        { app: 'com.example.next', title: 'Next' },
      ];
      device.phone.notifications.splice(0, 2, ...posted);
      expect(await readNotifications(android.adb.device(device.serial))).toMatchObject(posted);
    }),
    { numRuns: 50 },
  );
  const { stdout } = await device.shell('dumpsys notification');
  expect(parseNotifications(stdout)?.[0]).toMatchObject({ redacted: true, title: undefined });
  expect(parseNotifications("Can't find service: notification")).toBeUndefined();
});

test('an app with a shared user id has the permissions listed under that', () => {
  const dump = `Packages:
  Package [${APP}] (1):
    User 0: installed=true stopped=false enabled=3
Shared users:
  SharedUser [com.example] (2):
    User 0:
      runtime permissions:
        android.permission.CAMERA: granted=true, flags=[ SYSTEM_FIXED|GRANTED_BY_DEFAULT]`;
  expect(parsePackageDump(dump, APP)?.users).toMatchObject([
    {
      enabled: false,
      permissions: [{ name: 'android.permission.CAMERA', granted: true, fixed: true }],
    },
  ]);
});

test('an app that was uninstalled with its data kept is not there', () => {
  const dump = `Packages:\n  Package [${APP}] (1):\n    pkg=null\n    User 0: installed=true`;
  expect(parsePackageDump(dump, APP)).toBeUndefined();
});

test('after any changes, undoing leaves what was there at first or was last kept', async () => {
  const { android, device, driver } = await direct({ api: 30 });
  const display = (await displaysOf(driver))[0]!;
  const step = fc.record(
    {
      darkMode: fc.boolean(),
      fontScale: fc.constantFrom(1.3, 2),
      rotation: fc.constantFrom('auto', '0', '90'),
      keep: fc.boolean(),
    },
    { requiredKeys: [] },
  );
  const { phone } = device;
  const state = () => ({
    darkMode: phone.preferences.night,
    fontScale: phone.preferences.fontScale,
    rotation: `${phone.main.settings.rotationLocked} ${phone.main.settings.rotation}`,
  });
  await fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 4 }), async (steps) => {
      const changes = new SettingChanges(android);
      const expected = state();
      for (const one of steps) {
        for await (const changed of configure(android, device.serial, changes, {
          ...one,
          display,
        })) {
          if (one.keep) expect(changed.backTo).toBeUndefined();
        }
        for (const key of ['darkMode', 'fontScale', 'rotation'] as const) {
          if (one.keep && key in one) expected[key] = state()[key];
        }
      }
      await changes.undoOn(device.serial, 30_000);
      expect(state()).toEqual(expected);
    }),
    { numRuns: 20 },
  );
});

test('undoing follows the phone to a new address, and spares another', async () => {
  const { android, simulator } = await simulated({ serial: 'phone' });
  const phone = simulator.devices[0]!;
  const changes = new SettingChanges(android);
  const display = (await displaysOf(android.driver('phone')))[0]!;
  const wanted: Configuration = { display, darkMode: true };
  expect(await configure(android, 'phone', changes, wanted).next()).toMatchObject({
    value: { backTo: 'off' },
  });

  simulator.unplug('phone');
  const other = new SimulatedDevice({ serial: 'other' });
  other.phone.preferences.night = 'yes';
  simulator.plug(other);
  expect(await changes.undoOn('phone', 300)).toMatchObject([{ error: { code: 'TIMEOUT' } }]);

  const undoing = changes.undoOn('phone', 30_000);
  const address = `127.0.0.1:${await phone.listen()}`;
  onTestFinished(() => phone.close());
  simulator.advertise(phone, { address });
  await android.adb.wireless.connect(address);
  expect(await undoing).toEqual([{ device: 'phone', name: 'dark mode', backTo: 'off' }]);
  expect([phone, other].map((one) => one.phone.preferences.night)).toEqual(['no', 'yes']);
});
