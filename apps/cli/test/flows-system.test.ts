import { expect, test } from 'vitest';
import { defineScreen } from '../../../packages/simulator/src/apps/app.ts';
import { button, scroller, text, titled } from '../../../packages/simulator/src/ui/widgets.ts';
import { DEMO, flow, flowServer, writeFiles } from '../../../test/flows.ts';
import { cli, rig } from '../../../test/harness.ts';
import { standInHub } from '../../../test/stand-in-hub.ts';

const SHOP = 'com.example.shop';
const full = (name) => `android.permission.${name}`;

let uid = 10_500;
/** Installs an app with one screen, and gives its package. */
function install({ phone }, packageName, { permissions = [], views = () => [], ...more } = {}) {
  const page = (state) => ({
    content: titled('Title', scroller([text(packageName), ...views(state)])),
  });
  const screens = [defineScreen('only', {}, page)];
  const looks = { activity: '.Main', label: packageName, color: 0 };
  phone.packages.add({ packageName, uid: uid++, screens, ...looks, ...more });
  return Object.assign(phone.packages.find(packageName), { permissions: permissions.map(full) });
}

const said = ({ notes, warnings = [] }) => [...notes, ...warnings].join('\n');
const sent = (phone, start) =>
  phone.commands.map((argv) => argv.join(' ')).filter((line) => start.test(line));
const granted = ({ users }) => users[0].granted.map((name) => name.split('.').at(-1)).sort();

test('launchApp clears, grants, stops and starts in that order, with typed arguments', async () => {
  const { phone, run } = await flowServer({ flags: ['--test-app', 'com.example.*'] });
  const asks = ['INTERNET', 'CAMERA', 'READ_SMS', 'POST_NOTIFICATIONS', 'MANAGE_EXTERNAL_STORAGE'];
  const shop = install(phone, SHOP, { permissions: asks });
  const play = (commands) => run({ 'flow.yaml': flow(commands, 'env:\n  KEY: count', SHOP) });

  const first = await play(`
- launchApp:
    clearState: true
    clearKeychain: true
    arguments:
      \${KEY}: 4
      ratio: 4.0
      big: 9007199254740993
      on: true
      code: "007"
      list: [a, 1.0]
      password: opensesame`);
  expect(first.isError, first.text).toBeUndefined();
  expect(sent(phone, /^(pm (clear|grant|revoke)|am (force-stop|start))/)).toEqual([
    `pm clear --user 0 ${SHOP}`,
    ...asks.slice(1, 4).map((name) => `pm grant --user 0 ${SHOP} ${full(name)}`),
    `am force-stop ${SHOP}`,
    expect.stringContaining(
      '--ei count 4 --ed ratio 4.0 --el big 9007199254740993 --ez on true --es code 007 --es list [a, 1.0] --es password opensesame',
    ),
  ]);
  expect(phone.commandLines.filter((line) => line.includes('pm grant'))).toHaveLength(1);
  expect(said(first.steps[0])).toContain('granted CAMERA, READ_SMS, POST_NOTIFICATIONS, which');
  expect(shop.users[0].allFiles).toBe('allow');
  expect(JSON.stringify(first.cases)).not.toContain('opensesame');

  // Nothing is revoked that is granted again, since that would stop the app.
  phone.commands.length = 0;
  const { steps } = await play(`
- launchApp: { stopApp: false }
- setPermissions:
    permissions: { all: deny, camera: allow, sms: allow, microphone: allow, siri: allow, notifications: always }`);
  expect(sent(phone, /^(pm (grant|revoke)|am force-stop)/)).toEqual([
    `pm revoke --user 0 ${SHOP} ${full('POST_NOTIFICATIONS')}`,
  ]);
  expect([granted(shop), shop.users[0].allFiles]).toEqual([['CAMERA', 'READ_SMS'], 'deny']);
  expect(said(steps[1])).toMatch(/"siri" was not set[^]*counts as unset[^]*microphone was not set/);

  await play('- clearState');
  expect([granted(shop), shop.users[0].allFiles]).toEqual([[], undefined]);

  phone.faults.permissionsFixed = true;
  const fixed = await play('- launchApp\n- setPermissions: { permissions: { camera: allow } }');
  expect(said(fixed.steps[0])).toContain('Android did not change CAMERA, READ_SMS');
  expect(fixed.cases[0].error.message).toBe(`Android did not change CAMERA for ${SHOP}`);
});

test('an appId is exact, only a launch needs the app, and clearing needs approval', async () => {
  const { phone, run } = await flowServer({
    devices: [{ api: 31 }],
    flags: ['--profiles', 'suite,session', '--approval', 'model'],
  });
  const { cases } = await run({
    'a.yaml': flow('- launchApp', '', 'demo'),
    'b.yaml': flow('- clearState: demo'),
    'c.yaml': flow('- retry: { commands: [launchApp: { clearState: true, optional: true }] }'),
    'd.yaml': flow('- launchApp', '', SHOP),
    'e.yaml': flow(
      '- stopApp\n- killApp\n- clearState\n- stopApp: demo\n- clearKeychain',
      '',
      SHOP,
    ),
    'f.yaml': flow('- openLink: "tel:5550100"'),
  });
  expect(cases.map(({ error }) => error?.code)).toEqual([
    'UNKNOWN_APP',
    'UNKNOWN_APP',
    'APPROVAL_NEEDED',
    'UNKNOWN_APP',
    undefined,
    'APPROVAL_NEEDED',
  ]);
  for (const at of [2, 5]) expect(cases[at].error.hint).toContain('A step takes no confirm');
  for (const step of cases[4].steps) expect(said(step)).toMatch(/nothing was done|not installed/);
  expect(sent(phone, /^(pm (clear|grant)|am (force-stop|start))/)).toEqual([]);

  const { steps, isError } = await run(`
- launchApp: { arguments: { ratio: 0.5 } }
- killApp
- pressKey: Home
- killApp`);
  expect(isError).toBeUndefined();
  expect(said(steps[0])).toContain('sent as a float');
  expect(phone.phone.tasks.killed.get(DEMO).extras).toEqual({ ratio: 0.5 });
  expect([said(steps[1]), said(steps[3])]).toEqual([expect.stringContaining('is in front'), '']);

  phone.faults.crashOnStart = 1;
  expect((await run('- launchApp')).cases[0].error.message).toContain('crashed');
  phone.faults.locked = true;
  const locked = await run('- launchApp');
  expect(locked.steps[0].warnings).toEqual([`${DEMO} was started, but the device is locked`]);

  // Appium can launch an app, but neither clear it nor grant it anything.
  const hub = await standInHub();
  const onHub = {
    'a.yaml': flow('- launchApp', '', SHOP),
    'b.yaml': flow('- launchApp: { clearState: true }', '', SHOP),
    'c.yaml': flow('- startRecording: clip\n- tapOn: Buy', '', SHOP),
  };
  const appium = await run(onHub, { driver: 'appium', url: hub.url });
  expect(appium.cases.map(({ error }) => error?.code)).toEqual([
    undefined,
    'UNSUPPORTED',
    'UNSUPPORTED',
  ]);
  expect(appium.cases[2].steps.map(({ status }) => status)).toEqual(['failed']);
  expect(said(appium.steps[0])).toContain('permissions were left as they are');
  const scripts = hub.sent('POST /execute/sync').map(({ body }) => body.script);
  expect(scripts.filter((name) => name.endsWith('App'))).toEqual([
    'mobile: terminateApp',
    'mobile: activateApp',
  ]);
});

test("a person's run clears its flows' app, but not a system app or one that a script names", async () => {
  const { env, phone } = await rig();
  const messaging = 'com.android.messaging';
  const folder = writeFiles({
    'a.yaml': flow('- clearState'),
    'b.yaml': flow(`- clearState: ${messaging}`),
    'c.yaml': flow(
      `- evalScript: \${output.app = 'dev.thumbwright.game'}\n- clearState: \${output.app}`,
    ),
  });
  const { stdout } = await cli(['run', folder, '--screenshots', 'none'], env);
  expect(stdout.match(/\w(?=\.yaml:\d+: APPROVAL_NEEDED)/g)).toEqual(['b', 'c']);
  expect(sent(phone, /^pm clear/)).toEqual([`pm clear --user 0 ${DEMO}`]);
});

test('a link goes to its app, to a browser, or through the chooser', async () => {
  const { phone, run } = await flowServer();
  const links = /^https:\/\/example\.com/;
  install(phone, SHOP, { links });
  install(phone, 'org.mozilla.firefox', { links });
  const play = (commands) => run({ 'flow.yaml': flow(commands, '', SHOP) });

  const { steps } = await play(`
- openLink: demo://details/7?a=1&b=$(id)
- openLink: { link: "https://example.com", browser: true }
- assertVisible: org.mozilla.firefox
- openLink: https://example.com
- openLink: { link: "https://example.com", autoVerify: true }
- openLink: nothing://here`);
  expect(steps.map(({ error }) => error?.code)).toEqual([...Array(5), 'LAUNCH_FAILED']);
  expect(said(steps[3])).toContain('several apps');
  expect([phone.demo.screen, phone.foreground()]).toEqual(['details', SHOP]);

  const pressed = [];
  install(phone, 'com.android.chrome', {
    links,
    views: () =>
      ['terms_accept', 'negative_button']
        .slice(pressed.length, pressed.length + 1)
        .map((id) => button(id, () => pressed.push(id), { id })),
  });
  await play('- openLink: { link: "https://example.com", browser: true, autoVerify: true }');
  expect(pressed).toEqual(['terms_accept', 'negative_button']);
});

test('settings change for one flow, and media reach the store', async () => {
  const { phone, run, root, call } = await flowServer();
  const { conditions, preferences, files, media } = phone.phone;
  files.put('/sdcard/Pictures/cat.png', 'mine');
  const { text, isError, steps } = await run({
    'cat.png': 'picture',
    "it's.MP4": 'video',
    'flow.yaml': flow(`
- setOrientation: landscapeRight
- setDarkMode: enabled
- assertDarkMode
- toggleDarkMode
- assertLightMode
- assertDarkMode: { optional: true }
- toggleAirplaneMode
- addMedia: [cat.png, "it's.MP4"]
- travel: { points: ["0, 0", "0.1,0", "0.1,0.1"], speed: 600 }
- setLocation: { latitude: "\${40 + 8.5}", longitude: -2 }
- callTool: { tool: configure_device, args: { location: "5,6" } }
- extendedWaitUntil: { visible: Nothing, timeout: 1300, optional: true }`),
  });
  expect(isError, text).toBeUndefined();
  expect(steps[5].status).toBe('warned');
  expect(sent(phone, /^(wm user-rotation -d 0 lock 3|cmd connectivity airplane-mode \w)/)).toEqual([
    'wm user-rotation -d 0 lock 3',
    'cmd connectivity airplane-mode enable',
    'cmd connectivity airplane-mode disable',
  ]);
  expect(media).toEqual(['Pictures/cat (1).png', "Movies/it's.MP4"]);
  expect(String(files.read('/sdcard/Pictures/cat.png'))).toBe('mine');
  const fixes = sent(phone, /set-test-provider-location gps/).map((line) => line.split(' ')[6]);
  const stops = ['0,0', '0.1,0', '0.1,0.1', '48.5,-2', '5,6'];
  expect([...new Set(fixes)].filter((fix) => stops.includes(fix))).toEqual(stops);
  expect(fixes.slice(-2)).toEqual(['5,6', '5,6']);
  expect([conditions.state.testProviders, phone.phone.main.rotation]).toEqual([{}, 0]);

  // A cancel puts back what the run has set, though the session goes on.
  const path = writeFiles(
    { 'a.yaml': flow('- setDarkMode: enabled\n- assertVisible: Nothing') },
    `${root}/cancelled`,
  );
  const cancel = new AbortController();
  const night = () => expect.poll(() => preferences.night, { timeout: 20_000 });
  void call('run_suite', { path }, { signal: cancel.signal }).catch(() => undefined);
  await night().toBe('yes');
  cancel.abort();
  await night().toBe('no');

  preferences.night = 'auto';
  conditions.network.adbLink = 'tls';
  phone.phone.programs.set('content', () => 0);
  const { cases } = await run({
    'cat.png': 'picture',
    'a.yaml': flow('- assertLightMode\n- setAirplaneMode: disabled'),
    'b.yaml': flow('- setAirplaneMode: enabled'),
    'c.yaml': flow('- addMedia: { files: [cat.png] }'),
    'd.yaml': flow(`- addMedia: ["\${'${root}'}/../cat.png"]`),
  });
  expect(cases.map(({ error }) => error?.message)).toEqual([
    undefined,
    expect.stringContaining('could cut adb off'),
    expect.stringContaining('the media store does not list it'),
    expect.stringContaining('host root'),
  ]);
});
