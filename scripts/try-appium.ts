// Runs tools and a suite against a real Appium server with its fake driver, which shows a fixed
// screen and records the actions that it is sent.
// Usage: node scripts/try-appium.ts <folder in which `npm install appium @appium/fake-driver` ran>
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { freePort } from './private-adb.ts';
import { ask, env, runSuite, scratch, startServer } from './servers.ts';

assert(process.argv[2], 'Name the folder that holds node_modules/appium.');
const home = resolve(process.argv[2]);
const port = await freePort();
const url = `http://127.0.0.1:${port}`;
const flags = [
  '--address',
  '127.0.0.1',
  '--port',
  String(port),
  '--allow-insecure',
  '*:session_discovery',
];
await startServer(url, process.execPath, [join(home, 'node_modules/appium/index.js'), ...flags], {
  APPIUM_HOME: home,
});
const sessions = (): Promise<{ id: string }[]> => ask(`${url}/appium/sessions`);

const app = join(scratch, 'app.xml');
writeFileSync(
  app,
  `<app width="400" height="852"><hierarchy>
  <android.widget.FrameLayout package="com.example.shop" bounds="[0,0][400,852]">
    <android.widget.EditText hint="Search" text="" focused="true" clickable="true" bounds="[0,100][400,160]"/>
    <android.widget.Button text="Buy" clickable="true" bounds="[100,300][300,360]"/>
  </android.widget.FrameLayout></hierarchy></app>`,
);
const capabilities = { platformName: 'Fake', automationName: 'Fake', app };

const server = fileURLToPath(new URL('../apps/mcp-stdio/dist/main.js', import.meta.url));
const client = new Client({ name: 'try-appium', version: '1' });
await client.connect(
  new StdioClientTransport({
    command: process.execPath,
    args: [server, '--profile', 'session'],
    env,
  }),
);

async function call(name: string, args: Record<string, unknown>, expected: RegExp): Promise<void> {
  const { content } = await client.callTool({ name, arguments: args });
  const text = (content as { text?: string }[]).map((part) => part.text ?? '[image]').join('\n');
  console.log(`> ${name}\n${text}`);
  assert.match(text, expected);
}

await call(
  'start_session',
  { driver: 'appium', url, capabilities: { ...capabilities, automationName: 'None' } },
  /^CONNECT_FAILED/,
);
await call(
  'start_session',
  { driver: 'appium', url: `${url}/wd/hub`, capabilities },
  /^CONNECT_FAILED.*path/,
);
await call('start_session', { driver: 'appium', url, capabilities }, /^opened/);
await call('observe', {}, /400x852 com.example.shop[^]*button "Buy"/);
await call('screenshot', {}, /\[image\]/);
await call('tap', { target: 'Buy' }, /^tapped/);
await call('swipe', { direction: 'up' }, /^swiped/);
await call('type_text', { text: 'hat', reply: 'none' }, /^typed/);
await call('press_key', { key: 'BACK' }, /^UNSUPPORTED/);
await call('launch_app', { app: 'com.example.shop' }, /^UNSUPPORTED/);

type Source = { actions: { x?: number; y?: number; type: string; value?: string }[] };
const [session] = await sessions();
const log = await ask<Source[][]>(`${url}/session/${session?.id}/se/log`, { type: 'actions' });
const [tap, swipe, keys] = log.map(([source]) => source?.actions ?? []);
assert.deepEqual([tap?.[0]?.x, tap?.[0]?.y], [200, 330]);
assert(Number(swipe?.[0]?.y) > Number(swipe?.[2]?.y), 'the finger travels up');
assert.deepEqual(
  keys?.filter(({ type }) => type === 'keyDown').map(({ value }) => value),
  ['h', 'a', 't'],
);
await client.close();

const suite = join(scratch, 'suite');
mkdirSync(suite);
const files = {
  'config.yaml': JSON.stringify({
    driver_sources: [{ appium: { enabled: true, url, capabilities } }],
  }),
  'test_cases.csv': 'test_case,test_step\nBuy,Buy\n',
  'modules.csv': `module_name,module_step,param_1,param_2
Buy,Assert Presence,Buy
Buy,Press Element,//android.widget.Button[@text='Buy']
Buy,Execute Script,"{""script"": ""fake: addition"", ""args"": {""num1"": 2, ""num2"": 3}}",variable=sum
Buy,Assert Equality,\${sum},5
`,
};
for (const [name, text] of Object.entries(files)) writeFileSync(join(suite, name), text);
assert.equal(await runSuite(suite), 0);
assert.deepEqual(await sessions(), []);
console.log('Appium recorded the tap, the swipe and the keys, and has no session left.');
