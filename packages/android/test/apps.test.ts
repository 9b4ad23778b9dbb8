import { expect, test } from 'vitest';
import { launchable, scripted, type Script } from './scripted-device.ts';

const here = { display: 0, restart: false };
const LAUNCHER = '-a android.intent.action.MAIN -c android.intent.category.LAUNCHER';
const phone = (more: Script = {}) =>
  scripted({
    ...launchable(
      'com.shop/leakcanary.internal.activity.LeakLauncherActivity',
      'com.shop/.Main',
      'com.android.chrome/com.google.android.apps.chrome.Main',
      'com.google.android.youtube/.Home',
      'com.google.android.apps.youtube.music/.Music',
    ),
    'pm path --user current com.service': 'package:/data/app/base.apk\n',
    ...more,
  });

test.each([
  ['com.shop', `${LAUNCHER} -n com.shop/.Main`],
  ['com.shop/com.shop.Main', `${LAUNCHER} -n com.shop/.Main`],
  ['com.shop/.Cart$Inner', '-n com.shop/.Cart$Inner'],
  ['Chrome', `${LAUNCHER} -n com.android.chrome/com.google.android.apps.chrome.Main`],
  ['YouTube Music', `${LAUNCHER} -n com.google.android.apps.youtube.music/.Music`],
])('launches %s', async (name, intent) => {
  const { driver, lines } = phone();
  const { at } = await driver.apps.launch(name, here);
  expect(lines('am')).toEqual([`start --display 0 ${intent}`]);
  expect(at).toBe('1700000000.123');
});

test('launches an app that has only a TV entry', async () => {
  const { driver, lines } = scripted({
    ...launchable(),
    'cmd package query-activities': (argv) => (argv.join().includes('LEANBACK') ? 'com.tv/.A' : ''),
  });
  await driver.apps.launch('com.tv', here);
  expect(lines('am')[0]).toContain('-c android.intent.category.LEANBACK_LAUNCHER -n com.tv/.A');
});

test.each([
  ['youtube', ['com.google.android.youtube', 'com.google.android.apps.youtube.music']],
  ['chrom', ['com.android.chrome']],
  ['com.shopp', ['com.shop']],
])('never guesses what %s means', async (name, details) => {
  const { driver, lines } = phone();
  const refusal = { code: 'UNKNOWN_APP', delivery: 'not_sent', details };
  await expect(driver.apps.launch(name, here)).rejects.toMatchObject(refusal);
  await expect(driver.apps.stop(name)).rejects.toMatchObject(refusal);
  expect(lines('am')).toEqual([]);
});

test('a package with no launcher entry can be stopped but not launched', async () => {
  const { driver } = phone();
  expect(await driver.apps.stop('com.service')).toBe('com.service');
  await expect(driver.apps.launch('com.service', here)).rejects.toMatchObject({
    code: 'LAUNCH_FAILED',
  });
});

test('an error with exit 0 is an error, and a warning is not', async () => {
  const stderr = 'Error: Activity not started, unknown error code 102';
  const failing = phone({ 'am start': { stderr } }).driver;
  await expect(failing.apps.launch('shop', here)).rejects.toMatchObject({ code: 'LAUNCH_FAILED' });

  const warning = 'Warning: Activity not started, its current task has been brought to the front';
  const { driver } = phone({ 'am start': { stderr: warning } });
  expect(await driver.apps.launch('shop', here)).toEqual({
    app: 'com.shop',
    activity: '.Main',
    at: '1700000000.123',
  });
});
