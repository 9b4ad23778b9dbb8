import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openPlaywright } from '@thumbwright/playwright';
import { openAppium, openSelenium } from '@thumbwright/webdriver';
import { describe, expect, test } from 'vitest';
import { freePort, serve } from '#harness';
import { standInHub } from './stand-in-hub.ts';

const flags = ['--profile', 'session,game'];
const ENDED = 'DELETE /session/s1';

async function onAppium(answer, capabilities) {
  const hub = await standInHub(answer);
  const server = await serve({ flags });
  await server.ok('start_session', { driver: 'appium', url: hub.url, capabilities });
  return { hub, ...server };
}

describe('an app through Appium', () => {
  test('is seen, tapped, typed into and launched with the same tools', async () => {
    const given = {
      appPackage: 'com.example.shop',
      'appium:platformName': 'Android',
      platformVersion: 14,
      unset: null,
    };
    const { hub, ok, fails } = await onAppium(undefined, given);
    expect(hub.requests[0].body.capabilities.alwaysMatch).toEqual({
      platformName: 'Android',
      'appium:automationName': 'UiAutomator2',
      'appium:appPackage': 'com.example.shop',
      'appium:platformVersion': '14',
      'appium:newCommandTimeout': 900,
      'appium:noReset': true,
      'appium:forceAppLaunch': true,
    });
    expect(await ok('observe')).toMatch(
      /^display 0 400x800 com.example.shop\n.*field "Search" = "old".*\n.*button "Buy"/,
    );

    await ok('tap', { target: 'xpath=//android.widget.Button', count: 2 });
    const [finger] = hub.sent('POST /actions')[0].body.actions;
    expect(finger.parameters).toEqual({ pointerType: 'touch' });
    expect(finger.actions[0]).toMatchObject({ x: 200, y: 330 });
    expect(finger.actions.filter(({ type }) => type === 'pointerUp')).toHaveLength(2);

    expect(await ok('type_text', { target: 'Search', text: 'Red hat' })).toContain('= "Red hat"');
    expect(await ok('type_text', { text: 'é' })).toContain('= "Red haté"');

    await ok('press_key', { key: 'CTRL+A' });
    await ok('launch_app', { app: 'com.example.shop/.Shell$Home', restart: true });
    const commands = hub.sent('POST /execute/sync').map(({ body }) => [body.script, ...body.args]);
    expect(commands).toContainEqual(['mobile: pressKey', { keycode: 29, metastate: 0x3000 }]);
    expect(commands).toContainEqual(['mobile: terminateApp', { appId: 'com.example.shop' }]);
    expect(commands).toContainEqual([
      'mobile: startActivity',
      { component: 'com.example.shop/.Shell\\$Home' },
    ]);

    await fails('UNKNOWN_APP', 'launch_app', { app: 'com.example.shop/.Main two' });
    await fails('UNSUPPORTED', 'tap', { target: 'css=button' });
    await fails('UNSUPPORTED', 'touch', { action: 'down', target: 'Buy' });
    await fails('UNSUPPORTED', 'press_key', { key: 'A', action: 'down' });
    await fails('UNSUPPORTED', 'read_logs');
    await ok('end_session');
    expect(hub.sent(ENDED)).toHaveLength(1);
  });

  test('says so when the hub has ended the session', async () => {
    const { fails } = await onAppium(({ route }) =>
      route === 'POST /session'
        ? undefined
        : [404, { error: 'invalid session id', message: 'gone' }],
    );
    expect(await fails('CONNECTION_LOST', 'observe')).toContain('start_session');
  });

  test.each(['a closed stdin', 'SIGTERM'])('has its session ended after %s', async (how) => {
    const { hub, client, pid } = await onAppium();
    if (how === 'SIGTERM') process.kill(pid, how);
    else await client.close();
    await expect.poll(() => hub.sent(ENDED), { timeout: 20_000 }).toHaveLength(1);
  });
});

describe('a hub', () => {
  test('keeps no session that was cancelled while it opened', async () => {
    const cancel = new AbortController();
    const hub = await standInHub(() => cancel.abort());
    await expect(openAppium({ url: hub.url, signal: cancel.signal })).rejects.toMatchObject({
      code: 'CANCELLED',
    });
    await expect.poll(() => hub.sent(ENDED), { timeout: 20_000 }).toHaveLength(1);
  });

  test('gets its credentials, which reach no reply, log or file', async () => {
    const hub = await standInHub((request) => [
      500,
      {
        error: 'session not created',
        message: JSON.stringify([
          request.headers.authorization,
          request.url,
          request.body,
          atob(request.headers.authorization?.slice(6) ?? ''),
        ]),
      },
    ]);
    const { call, fails, stderr, home, client } = await serve({
      flags: [...flags, '--log-level', 'debug'],
    });
    const login = (url) => `${url.replace('//', '//ada-hush:p%40ss-hush@')}?token=query-hush`;
    const capabilities = { 'bstack:options': { accessKey: 'key-hush' } };
    const closed = `http://127.0.0.1:${await freePort()}`;
    const replies = [
      await fails('CONNECT_FAILED', 'start_session', {
        driver: 'appium',
        url: login(hub.url),
        capabilities,
      }),
      await fails('CONNECT_FAILED', 'start_session', {
        driver: 'selenium',
        url: login(closed),
        capabilities,
      }),
      await fails('CONNECT_FAILED', 'start_session', {
        driver: 'playwright',
        url: login(closed.replace('http', 'ws')),
      }),
      await fails('CONNECT_FAILED', 'start_session', { driver: 'playwright', url: login(hub.url) }),
      await fails('BAD_ARGUMENT', 'start_session', {
        driver: 'selenium',
        url: 'ada:pass-hush@127.0.0.1',
      }),
      await fails('BAD_ARGUMENT', 'start_session', {
        driver: 'selenium',
        url: 'http://ada:pa/ss-hush@127.0.0.1',
      }),
      (
        await call('start_session', {
          driver: 'appium',
          url: hub.url,
          capabilities: JSON.stringify(capabilities),
        })
      ).text,
    ];
    await client.close();
    const basic = btoa('ada-hush:p@ss-hush');
    expect(hub.requests[0]).toMatchObject({
      url: '/wd/hub/session?token=query-hush',
      headers: { authorization: `Basic ${basic}` },
    });
    const files = readdirSync(home, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'utf8'));
    expect(files.join()).toContain('start_session');
    expect([...replies, stderr(), ...files].join('\n')).not.toMatch(new RegExp(`hush|${basic}`));
  });

  test('cannot send its client elsewhere', async () => {
    const other = await standInHub();
    const hub = await standInHub(() => [307, null, { location: `${other.url}/session` }]);
    await expect(openAppium({ url: hub.url })).rejects.toMatchObject({ code: 'CONNECT_FAILED' });
    expect(other.requests).toEqual([]);
  });
});

describe('a caller who is not trusted', () => {
  const denied = { code: 'POLICY_DENIED' };
  const checkUrl = () => undefined;

  test.each([
    [openSelenium, { 'goog:chromeOptions': { binary: 'my-program' } }],
    [openSelenium, { 'goog:chromeOptions': { args: ['--renderer-cmd-prefix=my-program'] } }],
    [openSelenium, { 'goog:chromeOptions': { args: ['--no-sandbox'] } }],
    [openSelenium, { 'moz:firefoxOptions': { env: { A: 'b' } } }],
    [openSelenium, { proxy: { proxyType: 'system' } }],
    [openAppium, { app: 'my.apk' }],
    [openAppium, { 'appium:options': { chromedriverExecutable: 'my-program' } }],
    [openAppium, { appPackage: 'a.b; c' }],
  ])('cannot name a program or a file: %#', async (open, capabilities) => {
    const hub = await standInHub();
    await expect(open({ url: hub.url, capabilities, checkUrl })).rejects.toMatchObject(denied);
    expect(hub.requests).toEqual([]);
  });

  test("starts no browser here, and runs none of Appium's commands", async () => {
    await expect(openSelenium({ checkUrl })).rejects.toMatchObject(denied);
    await expect(openPlaywright({ checkUrl })).rejects.toMatchObject(denied);
    const { url } = await standInHub();
    const driver = await openAppium({
      url,
      checkUrl,
      capabilities: { udid: 'emulator-5554', app: 'bs://abc' },
    });
    await expect(driver.scripts.execute('mobile: deviceInfo', [])).rejects.toMatchObject(denied);
    await driver.close();
  });
});

test('a browser on this machine is started only as its operator says', async () => {
  const { fails } = await serve({ flags: [...flags, '--chromedriver', 'no-such-driver'] });
  const start = (code, driver, capabilities) =>
    fails(code, 'start_session', { driver, capabilities });
  await start('POLICY_DENIED', 'selenium', { 'goog:chromeOptions': { binary: 'my-program' } });
  await start('POLICY_DENIED', 'playwright', { args: ['--user-data-dir=mine'] });
  await start('BAD_ARGUMENT', 'playwright', { executablePath: 'my-program' });
  expect(await start('BAD_CONFIG', 'selenium')).toContain('no-such-driver');
});
