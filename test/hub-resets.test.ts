import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, scratch, serve } from '#harness';
import { standInHub } from './stand-in-hub.ts';
import { approvalsIn } from '../packages/runtime/src/host/policy.ts';

const appPackage = 'com.example.notes';

async function onHub(flags = [], answer) {
  const hub = await standInHub(answer);
  const server = await serve({ flags: ['--profile', 'session', ...flags] });
  const target = (capabilities, driver = 'appium') => ({ driver, url: hub.url, capabilities });
  const opened = () => hub.sent('POST /session').map(({ body }) => body.capabilities.alwaysMatch);
  return { ...server, hub, target, opened };
}

test("a session keeps the app's data, however its capabilities are written", async () => {
  const { ok, target, opened } = await onHub();
  for (const capabilities of [
    undefined,
    { appPackage },
    { appPackage, noReset: null, fullReset: 'false', enforceAppInstall: false },
    { appPackage, 'appium:noReset': true, uninstallOtherPackages: '' },
    { 'appium:options': { appPackage, noReset: null, options: { noReset: null } } },
  ]) {
    await ok('start_session', target(capabilities));
    expect(opened().at(-1)).toMatchObject({ 'appium:noReset': true });
    expect(opened().at(-1)).not.toHaveProperty(['appium:options']);
  }
});

test("a phone's browser keeps its data, and a desktop's is sent nothing new", async () => {
  const { call, target, opened } = await onHub();
  const sent = async (capabilities, driver) => {
    await call('start_session', target(capabilities, driver));
    return opened().at(-1);
  };
  const kept = { 'appium:noReset': true, 'appium:chromeOptions': { androidKeepAppDataDir: true } };
  expect(await sent({ browserName: 'Chrome' }, 'appium')).toMatchObject(kept);
  expect(
    await sent({ platformName: 'android', 'appium:options': { noReset: null } }, 'selenium'),
  ).toMatchObject({ ...kept, 'appium:options': expect.not.objectContaining({ noReset: null }) });
  expect(
    await sent({ 'goog:chromeOptions': { androidPackage: 'com.android.chrome' } }, 'selenium'),
  ).toMatchObject({ 'goog:chromeOptions': { androidKeepAppDataDir: true } });
  expect(JSON.stringify(await sent({}, 'selenium'))).not.toMatch(/appium|android/i);
});

test('a given build is installed over the old one, or the session is not opened', async () => {
  const { ok, fails, hub, target } = await onHub([], ({ body }) =>
    body?.args?.[0]?.appPath === 'other-key.apk'
      ? [500, { error: 'unknown error', message: 'INSTALL_FAILED_UPDATE_INCOMPATIBLE' }]
      : undefined,
  );
  const commands = () =>
    hub.sent('POST /execute/sync').map(({ body }) => [body.script, ...body.args]);
  await ok('start_session', target({ app: 'notes.apk', appPackage, noReset: true }));
  await ok('start_session', target({ app: 'bs://abc', appPackage }));
  expect(commands()).toEqual([]);
  await ok('start_session', target({ app: 'notes.apk', appPackage }));
  expect(commands()).toMatchObject([
    ['mobile: installApp', { appPath: 'notes.apk', replace: true }],
    ['mobile: activateApp', { appId: appPackage }],
  ]);
  expect(await fails('CONNECT_FAILED', 'start_session', target({ app: 'other-key.apk' }))).toMatch(
    /INCOMPATIBLE.*fullReset/,
  );
  expect(hub.sent('DELETE /session/s1')).toHaveLength(1);
});

test('every way to ask for a reset needs approval', async () => {
  const { fails, hub, target } = await onHub();
  for (const [capabilities, effect, driver] of [
    [{ noReset: false }, `delete all the data of ${appPackage}`],
    [{ 'appium:noReset': 'false', udid: 'R58M' }, `data of ${appPackage} on R58M`],
    [{ noReset: '' }, 'delete all the data'],
    [{ noReset: true, 'appium:options': { noReset: false } }, 'delete all the data'],
    [{ options: { 'appium:options': { 'appium:fullReset': 'true' } } }, `uninstall ${appPackage}`],
    [{ app: 'notes.apk', enforceAppInstall: true }, `reinstall ${appPackage}`],
    [{ noReset: true, uninstallOtherPackages: '*' }, 'uninstall every app'],
    [{ otherApps: ['helper.apk'] }, 'cannot be upgraded'],
    [{ avd: 'pixel', avdArgs: ['-wipe-data'] }, 'wipe the emulator on pixel'],
    [{ 'goog:chromeOptions': { androidKeepAppDataDir: false } }, 'delete all the data', 'selenium'],
    [{ 'appium:fullReset': true }, 'uninstall', 'selenium'],
  ]) {
    const args = target({ appPackage, ...capabilities }, driver);
    expect(await fails('APPROVAL_NEEDED', 'start_session', args)).toContain(effect);
  }
  expect(hub.requests).toEqual([]);
});

test("an approval opens that one session, and holds none of the hub's keys", async () => {
  const { ok, fails, home, hub, opened } = await onHub();
  const args = (key) => ({
    driver: 'appium',
    url: hub.url.replace('//', '//ada:pass-hush@'),
    capabilities: { appPackage, fullReset: true, 'bstack:options': { accessKey: key } },
  });
  const preview = await fails('APPROVAL_NEEDED', 'start_session', args('key-hush'));
  const approvals = approvalsIn(home);
  await approvals.answer((await approvals.pending())[0], { approve: true, by: 'terminal' });
  await fails('APPROVAL_NEEDED', 'start_session', args('another-hush'));
  await ok('start_session', args('key-hush'));
  await fails('APPROVAL_NEEDED', 'start_session', args('key-hush'));
  expect(opened()).toMatchObject([{ 'appium:fullReset': true }]);
  // Appium refuses the two together.
  expect(opened()[0]).not.toHaveProperty(['appium:noReset']);
  const stored = readdirSync(home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'utf8'));
  expect([preview, ...stored].join()).not.toContain('hush');
});

test('--read-only and --allow-app hold for a reset as they do for clear_app', async () => {
  const readOnly = await onHub(['--approval', 'auto', '--read-only']);
  await readOnly.fails(
    'POLICY_DENIED',
    'start_session',
    readOnly.target({ appPackage, noReset: false }),
  );
  await readOnly.ok('start_session', readOnly.target({ appPackage }));

  const { ok, fails, target, opened } = await onHub([
    '--approval',
    'auto',
    '--allow-app',
    appPackage,
  ]);
  await fails(
    'POLICY_DENIED',
    'start_session',
    target({ appPackage: 'com.example.bank', noReset: false }),
  );
  await fails(
    'POLICY_DENIED',
    'start_session',
    target({ appPackage, uninstallOtherPackages: 'com.example.bank' }),
  );
  await ok('start_session', target({ appPackage, noReset: false }));
  expect(opened()).toMatchObject([{ 'appium:noReset': false }]);
});

test("a reset in a suite's config needs approval too", async () => {
  const [hub, folder] = [await standInHub(), scratch()];
  const appium = { enabled: true, url: hub.url, capabilities: { appPackage, noReset: false } };
  writeFileSync(join(folder, 'config.yaml'), JSON.stringify({ driver_sources: [{ appium }] }));
  writeFileSync(join(folder, 'test_cases.csv'), 'test_case,test_step\nShop,Look\n');
  writeFileSync(
    join(folder, 'modules.csv'),
    'module_name,module_step,param_1\nLook,Assert Presence,Buy\n',
  );
  const run = (...flags) =>
    cli(['run', '.', ...flags], { THUMBWRIGHT_HOME: scratch() }, { cwd: folder });
  const refused = await run();
  expect(refused.stdout + refused.stderr).toMatch(/APPROVAL_NEEDED[^]*delete all the data/);
  expect(hub.requests).toEqual([]);
  expect(await run('--approval', 'auto')).toMatchObject({ code: 0 });
});
