// What the UiAutomator2 driver's settings and versions ask of us, on the stand-in hub.
import { openAppium } from '@thumbwright/webdriver';
import { expect, test } from 'vitest';
import { standInHub } from './stand-in-hub.ts';

const USUAL = { waitForIdleTimeout: 10_000, snapshotMaxDepth: 70 };

test.each([
  [{}, USUAL, [{ waitForIdleTimeout: 1000, snapshotMaxDepth: 200 }]],
  [{ 'settings[waitForIdleTimeout]': 10_000 }, USUAL, [{ snapshotMaxDepth: 200 }]],
  [{ 'appium:settings': { snapshotMaxDepth: 70 } }, USUAL, [{ waitForIdleTimeout: 1000 }]],
  [{}, { waitForIdleTimeout: 0, snapshotMaxDepth: 62 }, []],
  [{ automationName: 'Espresso' }, {}, []],
  [{}, undefined, []],
])('with the capabilities %j and the settings %j, it sets %j', async (capabilities, own, set) => {
  const hub = await standInHub(({ route }) => {
    if (route !== 'GET /appium/settings') return undefined;
    return own ? [200, own] : [404, { error: 'unknown command' }];
  });
  await (await openAppium({ url: hub.url, capabilities })).close();
  expect(hub.sent('POST /appium/settings').map(({ body }) => body.settings)).toEqual(set);
});

test.each([
  { quotes: false, exitCode: 0 },
  { quotes: false, exitCode: 1 },
  { quotes: true, exitCode: 0 },
  { quotes: true, exitCode: 1 },
])('starts an inner class, and never its outer one: %j', async ({ quotes, exitCode }) => {
  const started = [];
  const hub = await standInHub(({ body }) => {
    if (body?.script !== 'mobile: startActivity') return undefined;
    const [{ component }] = body.args;
    const name = quotes ? component : component.replace(/\\(.)|\$\w+/g, '$1');
    const exists = /\/\.Shell(\$Home)?$/.test(name);
    if (exists) started.push(name);
    if (exists || exitCode === 0) return [200, `Starting: Intent { cmp=${name} }`];
    const adb = `${'/a/long/path'.repeat(30)}/adb shell am start-activity -n ${component}`;
    const message = `Error executing adbExec. Original error: 'Command '${adb}' exited with code 1'; Command output: Error type 3\nError: Activity class {${name}} does not exist.`;
    return [500, { error: 'unknown error', message }];
  });
  const driver = await openAppium({ url: hub.url });
  const launch = (activity) => driver.apps.launch(`com.example.shop/${activity}`, {});
  await launch('.Shell$Home');
  if (exitCode === 1) await expect(launch('.Shell$Gone')).rejects.toThrow('does not exist');
  await driver.close();
  expect(started).toEqual(['com.example.shop/.Shell$Home']);
});
