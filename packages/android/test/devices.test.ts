import { expect, test, vi } from 'vitest';
import { simulated } from './rig.ts';

const WIFI = 'adb-R58M-x1 (2)._adb-tls-connect._tcp';

/** Devices under these adb serials, each of which reports the hardware serial beside it. */
async function attached(hardware: Record<string, string>) {
  const rig = await simulated(...Object.keys(hardware).map((serial) => ({ serial })));
  const asked = vi.spyOn(rig.android.adb, 'device').mockImplementation((serial) => ({
    serial,
    shell: async () => ({
      stdout: Buffer.from(`${hardware[serial]}\n`),
      stderr: Buffer.alloc(0),
      exitCode: 0,
    }),
  }));
  const ids = async () => (await rig.android.list()).map(({ id }) => id);
  return { ...rig, asked, ids };
}

test('picks the one usable device, and explains every other case', async () => {
  const { android, simulator } = await simulated();
  const refusal = (id?: string) => android.select(id).catch((error: unknown) => error);
  expect(await refusal()).toMatchObject({ code: 'NO_DEVICE', details: [] });

  const first = simulator.plug({ serial: 'one' });
  first.faults.state = 'offline';
  expect(await refusal()).toMatchObject({ code: 'DEVICE_OFFLINE' });
  first.faults.state = 'unauthorized';
  expect(await refusal()).toMatchObject({ code: 'DEVICE_UNAUTHORIZED' });

  simulator.plug({ serial: 'two' });
  expect(await android.select(undefined)).toBe('two');
  expect(await refusal('one')).toMatchObject({ code: 'DEVICE_UNAUTHORIZED' });
  expect(await refusal('three')).toMatchObject({
    code: 'NO_DEVICE',
    details: [
      expect.stringMatching(/^"one" unauthorized: .*Allow USB debugging/),
      '"two" device "Thumbwright Simulator"',
    ],
  });

  first.faults.state = 'device';
  await vi.waitFor(
    async () => expect(await refusal()).toMatchObject({ code: 'SEVERAL_DEVICES' }),
    10_000,
  );
  expect(await android.select('one')).toBe('one');
});

test('one phone on Wi-Fi and USB is one device, under either serial', async () => {
  const { android, asked, ids } = await attached({ [WIFI]: 'R58M', R58M: 'R58M' });
  expect(await ids()).toEqual(['R58M']);
  expect(await android.select(WIFI)).toBe('R58M');
  expect(await android.select(undefined)).toBe('R58M');
  expect(asked).toHaveBeenCalledTimes(2);
});

test.each<Record<string, string>>([
  { R58M: 'R58M', '192.0.2.7:5555': 'OTHER' },
  { 'emulator-5554': 'SAME', '127.0.0.1:5557': 'SAME' },
  { '127.0.0.1:6555': 'SAME', '127.0.0.1:6556': 'SAME' },
  { '192.0.2.7:5555': 'CLONE', '192.0.2.8:5555': 'CLONE' },
  { board: '0123456789ABCDEF', [WIFI]: '0123456789ABCDEF' },
])('%j stay apart', async (hardware) => {
  expect(await (await attached(hardware)).ids()).toEqual(Object.keys(hardware));
});

test('a device whose probe fails is still listed', async () => {
  const { android, simulator } = await simulated({ serial: 'usb' }, { serial: WIFI });
  simulator.devices[1]!.faults.disconnectDuring.getprop = true;
  expect(await android.list()).toMatchObject([{ id: 'usb' }, { id: WIFI }]);
});

test('once tracking runs, the list costs no request until something changes', async () => {
  const { android, simulator, ids } = await attached({ one: 'one' });
  const requests = vi.spyOn(android.adb, 'devices');
  await vi.waitFor(async () => {
    requests.mockClear();
    await android.list();
    expect(requests).not.toHaveBeenCalled();
  }, 10_000);
  simulator.plug({ serial: 'two' });
  await vi.waitFor(async () => expect(await ids()).toEqual(['one', 'two']), 10_000);
});

test('another device under the same serial is probed afresh', async () => {
  const { android, simulator } = await simulated({ serial: 'slot', api: 30 });
  const driver = android.driver(await android.select('slot'));
  expect((await driver.describe()).api).toBe(30);
  simulator.unplug('slot');
  await vi.waitFor(() => expect(driver.touch.slow).toBe(false), 10_000);
  simulator.plug({ serial: 'slot', api: 36 });
  expect(android.driver('slot')).toBe(driver);
  expect((await driver.describe()).api).toBe(36);
});
