import { describe, expect, test } from 'vitest';
import { serve } from '#harness';
import { defineScreen } from '../../../packages/simulator/src/apps/app.ts';
import { scroller, text, titled } from '../../../test/own-app.ts';

let uid = 10_400;

/** Installs one activity, whose screen says which it is. */
function install(phone, component, more = {}) {
  const [packageName, activity] = component.split('/');
  const page = () => ({ content: titled('Title', scroller([text(`This is ${activity}`)])) });
  const app = {
    packageName,
    activity,
    label: activity,
    uid: phone.phone.packages.find(packageName)?.uid ?? uid++,
    color: 0x336699,
    screens: [defineScreen('only', {}, page)],
    ...more,
  };
  phone.phone.packages.add(app);
  return app;
}

const opens = (other) => ({ onCreate: (host) => host.launch(other) });

describe.each(['adb', 'agent'])('on %s', (backend) => {
  test('a TV gets the TV entry, a phone the phone entry, and either the only one', async () => {
    const { phones, ok } = await serve({ backend, devices: [{ tv: true }, {}] });
    for (const phone of phones) {
      install(phone, 'org.films/.Handset');
      install(phone, 'org.films/.Couch', { leanback: true });
      install(phone, 'org.news/.Couch', { leanback: true });
      install(phone, 'org.memo/leakcanary.internal.Leaks', { leanback: true });
      install(phone, 'org.memo/.Handset');
    }
    const [tv, handset] = phones.map(({ serial }) => serial);
    const launch = (device, app) => ok('launch_app', { device, app, restart: true });
    expect(await launch(tv, 'org.films')).toContain('This is .Couch');
    expect(await launch(handset, 'org.films')).toContain('This is .Handset');
    expect(await launch(handset, 'org.news')).toContain('This is .Couch');
    expect(await launch(tv, 'org.memo')).toContain('This is .Handset');
    expect(await launch(tv, 'org.films/.Handset')).toContain('This is .Handset');

    phones[0].faults.complain = { 'pm list features': 'Error: busy' };
    expect(await launch(tv, 'org.films')).toMatch(/its TV entry was passed over, as .*busy/);
  });

  test('an app that opens another package is launched, and the reply names that one', async () => {
    const { phone, ok } = await serve({ backend });
    const browser = install(phone, 'org.browser/.Tab');
    install(phone, 'org.shortcut/.Go', opens(browser));
    const launch = () => ok('launch_app', { app: 'org.shortcut', restart: true });
    const named = /^launched org.shortcut on display 0; it opened org.browser\/.Tab, which is in/;

    // With no log, the back stack tells.
    phone.faults.complain = { logcat: '' };
    const first = await launch();
    expect(first).toMatch(named);
    expect(first).toContain('This is .Tab');

    // The browser is running and in front already, so only the log tells.
    phone.faults.complain = {};
    expect(await launch()).toMatch(named);
  });

  test('an app that never came, crashed or went home is not launched', async () => {
    const { phone, ok, fails } = await serve({ backend });
    const browser = install(phone, 'org.browser/.Tab');
    install(phone, 'org.shortcut/.Go', opens(browser));
    const [home] = phone.phone.packages.apps.filter(({ activity }) => activity === '.Launcher');
    install(phone, 'org.shy/.Go', opens(home));
    const failure = (app) =>
      fails('LAUNCH_FAILED', 'launch_app', { app, restart: true, timeout_ms: 200 });

    // What is in front was opened by this very app, on an earlier run.
    await ok('launch_app', { app: 'org.shortcut' });
    phone.faults.complain = { 'am start': '' };
    expect(await failure('org.shortcut')).toContain('org.browser is in front');

    // Stopping the app uncovers it.
    phone.faults.complain = {};
    await ok('launch_app', { app: 'org.shortcut' });
    phone.faults.complain = {
      'am start': '',
      'dumpsys activity activities': "Can't find service: activity",
    };
    expect(await failure('org.shortcut')).toContain('not checked whether org.shortcut opened');
    await phone.shell('am force-stop org.browser');

    phone.faults.complain = {};
    phone.faults.crashOnStart = 1;
    expect(await failure('org.shortcut')).toContain('crashed as it started');
    expect(await failure('org.shy')).toContain('com.android.launcher3 is in front');
  });

  test('a restart that Android ignores is not called one', async () => {
    const { phone, ok } = await serve({ backend });
    install(phone, 'org.kiosk/.Main', { protected: true });
    const launch = (app) => ok('launch_app', { app, restart: true });
    expect(await launch('org.kiosk')).not.toContain('not restarted');
    expect(await launch('org.kiosk')).toContain('it was not restarted');
    expect(await launch('dev.thumbwright.demo')).not.toContain('not restarted');
  });

  test('a user that is closed to adb hides neither logs nor apps', async () => {
    const devices = [{ api: 33, secureFolder: true }];
    const { phone, ok, fails } = await serve({ backend, devices, flags: ['--profile', 'apps'] });
    expect((await phone.shell('pm list packages')).stderr).toContain('access user 150');
    // Its process has ended, and the line that told of its start has left the log.
    const app = install(phone, 'org.bank/.Main');
    phone.log({ pid: 8123, uid: app.uid, tag: 'Ledger', message: 'balance is missing' });
    const logs = await ok('read_logs', { app: 'org.bank' });
    expect(logs).toMatch(/^1 line .*\n.*balance is missing$/m);
    expect(logs).not.toContain('may be missing');
    expect(await ok('list_apps')).toContain('org.bank');
    expect(await fails('COMMAND_FAILED', 'list_apps', { user: '150' })).toContain('closed to adb');

    const thrown = 'java.lang.SecurityException: not now';
    phone.faults.complain = { 'pm list packages': thrown };
    expect(await ok('read_logs', { app: 'org.bank' })).toMatch(/lines may be missing, .*not now/);
    for (const command of ['pm path', 'cmd package query-activities']) {
      phone.faults.complain = { [command]: thrown };
      await fails('COMMAND_FAILED', 'stop_app', { app: 'com.android.shell' });
    }
    phone.faults.complain = { 'dumpsys package': thrown };
    await fails('COMMAND_FAILED', 'inspect_app', { app: 'org.bank' });
  });
});
