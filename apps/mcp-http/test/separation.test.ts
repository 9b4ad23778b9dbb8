import { join } from 'node:path';
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { expect, test } from 'vitest';
import { httpRig } from './http-rig.ts';

const SMS = { phone: '5550143', message: 'On my way' };
const idIn = (text) => /operator to approve (\w+)/.exec(text)[1];
const tokens = [{ name: 'ann' }, { name: 'bob' }, { name: 'boss', operator: true }];

test('an approval serves only the token that asked, in any of its sessions', async () => {
  const { connect, send, phone } = await httpRig({ flags: ['--profile', 'comms'], tokens });
  const ask = async (as) => {
    const session = await connect({ as });
    const { text } = await session.call('send_sms', SMS);
    await session.end();
    return text;
  };
  const preview = await ask('ann');
  expect(preview).toContain('asked by: ann');
  expect((await send('POST', `/approvals/${idIn(preview)}`, { as: 'boss' })).status).toBe(204);
  for (const other of ['bob', 'boss']) expect(idIn(await ask(other))).not.toBe(idIn(preview));
  expect(phone.telephony.messages).toEqual([]);
  await ask('ann');
  expect(phone.telephony.messages).toHaveLength(1);
});

test('a token finds its own text on the clipboard, and never that of another', async () => {
  const flags = ['--profile', 'device'];
  const rig = await httpRig({ backend: 'agent', flags, tokens });
  const { env, home } = rig;
  const { phone } = rig.phone;
  const once = async (as, tool, args, { connect } = rig) => {
    const session = await connect({ as });
    const text = await session.ok(tool, args);
    await session.end();
    return text;
  };
  await once('ann', 'clipboard', { text: 'plum-7431' });
  await once('bob', 'observe');
  expect(await once('ann', 'clipboard')).toContain('plum-7431');
  expect(await once('bob', 'clipboard')).toBe('the clipboard holds no text');

  // As an app's own Copy button would, in Bob's turn.
  await once('bob', 'tap', { target: 'Email' });
  phone.clipboard = 'pear-2210';
  expect(await once('ann', 'press_key', { key: 'PASTE', reply: 'full' })).not.toContain('pear');
  expect(phone.clipboard).toBe('');

  await once('ann', 'clipboard', { text: 'fig-9034' });
  rig.child.kill('SIGKILL');
  await rig.ended;
  const again = await httpRig({ env, flags: [...flags, '--tokens', join(home, 'tokens.json')] });
  await once('bob', 'press_key', { key: 'PASTE' }, again);
  expect(phone.clipboard).toBe('');
});

test('plain adb, which cannot reach the clipboard, still passes from token to token', async () => {
  const { connect, phone } = await httpRig({
    backend: 'adb',
    flags: ['--profile', 'device'],
    tokens,
  });
  for (const as of ['ann', 'bob']) {
    const { ok, fails, end } = await connect({ as });
    await ok('tap', { target: 'Remember me' });
    await fails('UNSUPPORTED', 'clipboard');
    await end();
  }
  expect(phone.events).toHaveLength(4);
});

test('on a rig with no tokens, only the link that it prints can approve', async () => {
  const { connect, send, phone, url, consoleLink, log } = await httpRig({
    flags: ['--profile', 'comms,device'],
  });
  const [address, token] = consoleLink.split('/#token=');
  expect([address, token.length]).toEqual([url, 48]);
  const { client, ok, fails } = await connect({ capabilities: { elicitation: { form: {} } } });
  client.setRequestHandler(ElicitRequestSchema, () => ({
    action: 'accept',
    content: { approve: true },
  }));
  expect((await client.listTools()).tools.map(({ name }) => name)).toContain('connect_device');
  const path = `/approvals/${idIn(await fails('APPROVAL_NEEDED', 'send_sms', SMS))}`;
  for (const as of [undefined, 'another-rig']) {
    for (const [method, route] of [
      ['POST', path],
      ['DELETE', path],
      ['GET', '/approvals'],
      ['GET', '/console/access'],
    ])
      expect((await send(method, route, { as })).status, route).toBe(403);
  }
  await fails('APPROVAL_NEEDED', 'send_sms', SMS);
  expect(phone.telephony.messages).toEqual([]);

  const headers = { Authorization: `Bearer ${token}` };
  expect((await send('POST', path, { headers })).status).toBe(204);
  await ok('send_sms', SMS);
  expect(phone.telephony.messages).toHaveLength(1);
  expect(log()).not.toContain(token);
});

test('--approval model still holds on a rig with no tokens', async () => {
  const { connect, phone } = await httpRig({
    flags: ['--profile', 'comms', '--approval', 'model'],
  });
  const { ok, fails } = await connect();
  await fails('APPROVAL_NEEDED', 'send_sms', SMS);
  await ok('send_sms', { ...SMS, confirm: true });
  expect(phone.telephony.messages).toHaveLength(1);
});

test('a warning goes to the session that uses the device, and not to one that once read it', async () => {
  const { connect, phone } = await httpRig({ tokens });
  const [ann, bob] = [await connect({ as: 'ann' }), await connect({ as: 'bob' })];
  await bob.ok('observe');
  phone.killAgent();
  await expect.poll(async () => (await ann.ok('list_devices')) && phone.agentRunning).toBe(true);
  expect(await ann.ok('tap', { target: 'Remember me' })).toContain('started again');
  expect(await bob.ok('list_devices')).not.toContain('started again');
});
