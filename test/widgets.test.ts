// Sets real widgets over MCP, and judges by what their listeners saved. The jobs cover the usual cases.
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { cli, mcpClient, scratch } from '#harness';
import { needs } from '#testing';
import { openFrameworkDevice } from '../scripts/jobs/test-device.ts';

const APP = 'dev.thumbwright.gallery';
const API_DEMOS = 'io.appium.android.apis';

describe.skipIf(!needs.javac || !needs.mvn)('real widgets', { timeout: 180_000 }, () => {
  let device;
  beforeAll(async () => {
    device = await openFrameworkDevice();
  }, 900_000);
  afterAll(() => device?.close());

  async function open(screen, backend = 'agent', flags = []) {
    await device.reset(APP, `.${screen}Activity`);
    const env = { ...device.env, THUMBWRIGHT_HOME: scratch(), THUMBWRIGHT_BACKEND: backend };
    const client = await mcpClient(env, { flags });
    return {
      ...client,
      env,
      set: (target, text) => client.ok('type_text', { target, text }),
      refuses: (code, target, text) => client.fails(code, 'type_text', { target, text }),
    };
  }
  const saved = async () => (await device.state(APP)).preferences;

  test('long Spinners, a range and date wheels', async () => {
    const { set, refuses } = await open('Trip');
    await set('First room', 'Room 52');
    expect(await refuses('NOT_FOUND', 'Second room', 'Attic')).toMatch(
      /"Room 1", "Room 2", .*"Room 60"/,
    );
    // The list has closed, or these would not be found.
    await refuses('BAD_ARGUMENT', 'Range end', '501');
    await refuses('BAD_ARGUMENT', 'Range end', '50');
    await set('Range end', '450');
    // The way from 31 January leads through February.
    await set('Month', 'Mar');
    expect(await saved()).toEqual({
      first: 'Room 52',
      second: 'Room 30',
      price: '100-450',
      arrival: '2030-03-31',
    });
    await set('Date', '2028-02-26');
    expect(await refuses('NOT_FOUND', 'Day', '30')).toContain('"01" to "29"');
    expect((await saved()).arrival).toBe('2028-02-26');
  });

  test("Compose's clock, range, editable dropdown and calendar", async () => {
    const { set, refuses } = await open('Alarm');
    await set('Time', '2:37 PM');
    await set('Range start', '4');
    expect(await refuses('NOT_FOUND', 'Range start', '4.5')).toContain('4 and 5');
    await set('Sound', 'Rain');
    expect(await saved()).toEqual({ time: '14:37', range: '4.0..8.0', sound: 'Rain' });

    await device.reset(APP, '.DeadlineActivity');
    await set('Date', '2027-04-30');
    expect(await saved()).toEqual({ date: '2027-04-30' });
  });

  test('on plain adb, a slider is read from the text beside it, and a link from its colour', async () => {
    const { set, ok, fails } = await open('Booking', 'adb');
    expect(await set('Room temperature', '24')).toContain('to "24"');
    expect((await device.state(APP)).text('degrees')).toBe('24 °C');
    expect(await set('Room temperature', '25%')).toContain('could not be read back');
    expect((await device.state(APP)).text('degrees')).toBe('19 °C');

    await device.reset(APP, '.MaterialLinksActivity');
    await fails('NOT_FOUND', 'tap', { target: 'have read' });
    await ok('tap', { target: 'Privacy Policy' });
    expect(await saved()).toEqual({ links: 'privacy' });
  });

  test('a search of a page turns no picker, and a sideways swipe ticks no row', async () => {
    const { ok, fails } = await open('Booking');
    for (const direction of ['up', 'down'])
      await fails('NOT_FOUND', 'swipe', { until: 'Pool', direction });
    expect(await saved()).toEqual({});
    expect((await device.state(APP)).text('degrees')).toBe('20 °C');

    await device.reset(API_DEMOS, '.view.List11');
    await ok('swipe', { direction: 'left' });
    expect((await device.state(API_DEMOS)).checked()).toEqual([]);
  });

  test('a value that was set is exported and replayed', async () => {
    const root = scratch();
    const { set, ok, env, client } = await open('Trip', 'agent', [
      '--profile',
      'suite',
      '--host-root',
      root,
    ]);
    await set('First room', 'Room 31');
    await set('Year', '2031');
    const folder = join(root, 'suite');
    await ok('export_suite', { path: folder });
    await client.close();

    await device.reset(APP, '.TripActivity');
    const { code, stdout, stderr } = await cli(['run', folder, '--out', scratch()], env);
    expect(code, stdout + stderr).toBe(0);
    expect(await saved()).toMatchObject({ first: 'Room 31', arrival: '2031-01-31' });
  });
});
