import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { buildApk } from '@thumbwright/simulator';
import { expect, test } from 'vitest';
import {
  completion,
  send as answer,
  serve as provider,
  variablesFor,
} from '../../../packages/vision/test/mock.ts';
import { httpRig } from './http-rig.ts';

test('a token has its own profiles and devices', async () => {
  const { connect, phones } = await httpRig({
    devices: [{}, {}],
    flags: ['--profile', 'shell,device'],
    tokens: [
      { name: 'ci', profiles: ['device'], devices: ['simulator-2'] },
      { name: 'boss', operator: true },
    ],
  });
  const [ci, boss] = [await connect({ as: 'ci' }), await connect({ as: 'boss' })];
  const tools = async ({ client }) => (await client.listTools()).tools.map(({ name }) => name);
  const allowed = await tools(ci);
  expect((await tools(boss)).filter((name) => !allowed.includes(name))).toEqual([
    'connect_device',
    'emulator',
    'shell',
  ]);
  await ci.fails('UNKNOWN_TOOL', 'shell', { command: 'date' });
  await ci.fails('UNKNOWN_TOOL', 'batch', { steps: [{ tool: 'shell', command: 'date' }] });
  expect((await ci.ok('list_devices')).match(/^\S+/gm)).toEqual(['simulator-2']);
  await ci.fails('NO_DEVICE', 'observe', { device: 'simulator' });
  await ci.fails('NO_DEVICE', 'start_session', { device: 'simulator' });
  await ci.ok('tap', { target: 'Remember me' });
  expect(phones.map(({ events }) => events.length)).toEqual([0, 2]);
});

test("only an operator's token approves", async () => {
  const { connect, send, phone } = await httpRig({
    flags: ['--profile', 'comms', '--approval', 'model'],
    tokens: [{ name: 'ci' }, { name: 'boss', operator: true }],
  });
  const { client, ok, fails } = await connect({
    as: 'ci',
    capabilities: { elicitation: { form: {} } },
  });
  client.setRequestHandler(ElicitRequestSchema, () => ({
    action: 'accept',
    content: { approve: true },
  }));
  const sms = { phone: '5550143', message: 'Late' };
  const [, id] = /operator to approve (\w+)/.exec(await fails('APPROVAL_NEEDED', 'send_sms', sms));
  await fails('BAD_ARGUMENT', 'send_sms', { ...sms, confirm: true });
  expect((await send('GET', '/approvals', { as: 'ci' })).status).toBe(403);
  expect((await send('POST', `/approvals/${id}`, { as: 'ci' })).status).toBe(403);
  expect((await send('DELETE', `/approvals/${id}`, { as: 'boss' })).status).toBe(204);
  expect((await send('POST', `/approvals/${id}`, { as: 'boss' })).status).toBe(404);
  expect(await fails('APPROVAL_DECLINED', 'send_sms', sms)).toContain('"boss" denied it');
  const other = { ...sms, message: 'Another' };
  await fails('APPROVAL_NEEDED', 'send_sms', other);
  expect(phone.telephony.messages).toEqual([]);

  const waiting = JSON.parse((await send('GET', '/approvals', { as: 'boss' })).text);
  expect(waiting).toMatchObject([{ args: other }]);
  expect((await send('POST', `/approvals/${waiting[0].id}`, { as: 'boss' })).status).toBe(204);
  await ok('send_sms', other);
  expect(phone.telephony.messages).toHaveLength(1);
});

test("a token's vision budget spans its sessions, which see only their own spend", async () => {
  const mock = await provider(answer(completion('yes')));
  const { connect } = await httpRig({
    tokens: [{ name: 'ci', vision_usd: 0.01 }, { name: 'rich' }, { name: 'blind', profiles: [] }],
    env: variablesFor(mock, true),
  });
  const question = { question: 'Is it on?' };
  const first = await connect({ as: 'ci' });
  let asked = 0;
  while (asked < 20 && !(await first.call('ask', question)).isError) asked++;
  // Each answer costs $0.0012.
  expect([asked > 0, asked * 0.0012 <= 0.01]).toEqual([true, true]);
  const second = await connect({ as: 'ci' });
  expect(await second.fails('SPEND_CAP', 'ask', question)).toContain("this token's");
  expect(await second.ok('vision_spend_report')).toContain('$0.0000 of $0.0100; calls: 0');
  expect(await (await connect({ as: 'rich' })).ok('ask', question)).toContain('$0.0012 today');
  await (
    await connect({ as: 'blind' })
  ).fails('VISION_NOT_SET_UP', 'tap', { target: 'describe=the box' });
  expect(mock.requests).toHaveLength(asked + 1);
});

test("a provider that names no cost is held to the rig's limit on calls", async () => {
  const mock = await provider(answer({ data: [{ text: 'yes' }] }));
  const question = { question: 'Is it on?' };
  for (const [VISION_MAX_CALLS, answers, why] of [
    ['', 1, 'is unknown'],
    ['2', 2, 'and 2 calls'],
  ] as const) {
    const { connect } = await httpRig({
      tokens: [{ name: 'ci', vision_usd: 1 }],
      env: { RUNWARE_API_KEY: 'a-test-key', RUNWARE_BASE_URL: mock.url, VISION_MAX_CALLS },
    });
    const { ok, fails } = await connect({ as: 'ci' });
    for (let count = 0; count < answers; count++)
      expect(await ok('ask', question)).toContain('an unknown amount today');
    expect(await fails('SPEND_CAP', 'ask', question)).toContain(why);
    expect(await ok('vision_spend_report')).toContain('an unknown amount of $1.0000');
  }
  expect(mock.requests).toHaveLength(3);
});

test('files go up and artifacts come down, for their own session alone', async () => {
  const { connect, send, phone, home } = await httpRig({
    flags: ['--profile', 'apps,files', '--max-upload-mb', '1'],
    tokens: [{ name: 'ci' }, { name: 'other' }],
  });
  const as = 'ci';
  const [ann, bob] = [await connect({ as }), await connect({ as })];
  const base = new URL(/http\S+\/(?=files\/)/.exec(await ann.ok('start_session'))[0]).pathname;
  const put = async (name, body, headers) =>
    (await send('PUT', `${base}files/${name}`, { as, body, headers })).status;

  expect(await put('builds/app.apk', buildApk({ packageName: 'com.example.up' }))).toBe(201);
  expect(await ann.ok('install_app', { path: 'builds/app.apk' })).toContain('com.example.up');
  const { text } = await ann.call('screenshot', { crop: 'Forgot password' });
  const [uri, name] = /thumbwright:\/\/artifacts\/(\S+)/.exec(text);
  const picture = await send('GET', `${base}artifacts/${name}`, { as });
  expect(picture.headers['content-disposition']).toContain('attachment');
  expect(await put('forgot.png', picture.bytes)).toBe(201);
  await ann.ok('tap', { target: 'image=forgot.png', reply: 'none' });
  expect(phone.events.filter(({ action }) => action === 'down')).toHaveLength(1);

  expect(await put('kept', Buffer.alloc(600_000, 1))).toBe(201);
  expect(await put('second', Buffer.alloc(600_000))).toBe(413);
  expect(await put('kept', Buffer.alloc(1_100_000), { 'Transfer-Encoding': 'chunked' })).toBe(413);
  expect(
    (await send('GET', `${base}files/kept`, { as })).bytes.equals(Buffer.alloc(600_000, 1)),
  ).toBe(true);
  for (const path of ['../x', '..%2F..%2Ftokens.json', encodeURIComponent(`${home}/tokens.json`)]) {
    expect(await put(path, 'x'), path).toBe(403);
    expect((await send('GET', `${base}files/${path}`, { as })).status, path).toBe(403);
  }
  await ann.fails('POLICY_DENIED', 'push_file', {
    local_path: `${home}/tokens.json`,
    device_path: '/sdcard/x',
  });
  await ann.ok('end_session');

  expect((await send('GET', `${base}artifacts/${name}`, { as: 'other' })).status).toBe(404);
  expect((await send('GET', `/sessions/${bob.id}/artifacts/${name}`, { as })).status).toBe(404);
  await expect(bob.client.readResource({ uri })).rejects.toThrow('NOT_FOUND');
  await bob.fails('NOT_FOUND', 'install_app', { path: 'builds/app.apk' });
  await bob.fails('STALE_FRAME', 'tap', { target: `${name.replace('.png', '')}:5,5` });
});
