import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { expect, it } from 'vitest';
import { CLI, cli, NODE, serve } from '#harness';
import { needs } from '#testing';

const phone = '5550143';
const sms = { phone, message: 'Late\u202e' };

/** Runs `thumbwright approve` under a pty, and answers its prompt. */
async function approve(env, id, answer) {
  const line = `'${NODE}' '${CLI}' approve ${id}`;
  const child = spawn('script', ['-qec', line, '/dev/null'], {
    env: { ...env, PATH: process.env.PATH },
  });
  let shown = '';
  child.stdout.on('data', (chunk) => {
    if ((shown += chunk).endsWith('[y/N] ')) child.stdin.write(`${answer}\n`);
  });
  const [code] = await once(child, 'close');
  return { code, shown };
}

it('by default, lets no arguments send or call', async () => {
  const { call, fails, client, env, phone: device } = await serve({ flags: ['--profile', 'all'] });
  expect(JSON.stringify((await client.listTools()).tools)).not.toContain('"confirm"');
  for (const [tool, args] of [
    ['send_sms', sms],
    ['place_call', { phone }],
  ]) {
    expect(await fails('APPROVAL_NEEDED', tool, args)).toContain(
      `device: simulator\n  phone: "${phone}"`,
    );
    await fails('APPROVAL_NEEDED', tool, args);
    await fails('BAD_ARGUMENT', tool, { ...args, confirm: true });
    await fails('APPROVAL_NEEDED', 'batch', {
      steps: [
        { tool, ...args },
        { tool, ...args },
      ],
    });
    await fails('APPROVAL_NEEDED', 'record_frames', { steps: [{ tool, ...args }] });
  }
  const action = 'android.intent.action.CALL';
  await fails('POLICY_DENIED', 'shell', { command: `am start -a ${action} -d tel:${phone}` });
  for (const url of [
    `tel:${phone}`,
    `SMSTO:${phone}`,
    `intent:${phone}#Intent;scheme=tel;action=${action};end`,
  ]) {
    await fails('APPROVAL_NEEDED', 'open_link', { url });
  }
  await fails('APPROVAL_NEEDED', 'send_broadcast', { action });
  expect(
    (await call('launch_app', { app: `com.android.dialer -a ${action} -d tel:${phone}` })).isError,
  ).toBe(true);

  // The server holds the device until it ends.
  await client.close();
  expect(
    (await cli(['call', '--profile', 'comms', 'place_call', `phone=${phone}`], env)).stderr,
  ).toMatch(/^APPROVAL_NEEDED/);
  expect(await cli(['approve'], env)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('needs a terminal'),
  });
  expect(device.telephony).toMatchObject({ messages: [], calls: [] });
  expect(device.foreground()).toBe('dev.thumbwright.demo');
});

it.skipIf(!needs.script)(
  'lets the same call through once after approval in a terminal',
  async () => {
    const { call, fails, env, phones } = await serve({
      flags: ['--profile', 'comms'],
      devices: [{}, {}],
    });
    const args = { ...sms, device: 'simulator' };
    const preview = async () =>
      /approve (\w+)/.exec(await fails('APPROVAL_NEEDED', 'send_sms', args))[1];
    expect((await approve(env, await preview(), '')).code).toBe(1);

    const { code, shown } = await approve(env, await preview(), 'y');
    expect(code).toBe(0);
    expect(shown).toContain('device: simulator');
    expect(shown).toContain(String.raw`message: "Late\u{202e}"`);
    await fails('APPROVAL_NEEDED', 'send_sms', { ...args, message: 'Other' });
    await fails('APPROVAL_NEEDED', 'send_sms', { ...args, device: 'simulator-2' });
    const replies = await Promise.all([1, 2, 3, 4].map(() => call('send_sms', args)));
    expect(replies.filter(({ isError }) => !isError)).toHaveLength(1);
    expect(phones.map(({ telephony }) => telephony.messages.length)).toEqual([1, 0]);
  },
);

it('asks through the client, and takes nothing but a ticked yes', async () => {
  const {
    ok,
    fails,
    client,
    phone: device,
  } = await serve({
    flags: ['--profile', 'comms', '--approval-timeout-ms', '2000'],
    capabilities: { elicitation: {} },
  });
  let answer;
  const questions = [];
  client.setRequestHandler(ElicitRequestSchema, ({ params }) => {
    questions.push(params.message);
    return answer;
  });
  for (const [given, code] of [
    [{ action: 'decline' }, 'APPROVAL_DECLINED'],
    [{ action: 'accept', content: { approve: false } }, 'APPROVAL_DECLINED'],
    [{ action: 'accept' }, 'APPROVAL_DECLINED'],
    [{ action: 'cancel' }, 'APPROVAL_NEEDED'],
    [new Promise(() => undefined), 'APPROVAL_NEEDED'],
  ]) {
    answer = given;
    await fails(code, 'place_call', { phone });
  }
  expect(device.telephony.calls).toEqual([]);
  answer = { action: 'accept', content: { approve: true } };
  await ok('batch', { steps: [{ tool: 'place_call', phone }] });
  expect(device.telephony.calls).toEqual([phone]);
  expect(questions).toHaveLength(6);
  expect(questions[5]).toBe(
    `This would call ${phone}.\n  tool: place_call\n  device: simulator\n  phone: "${phone}"`,
  );
});

it('with --approval model, takes confirm after a preview, once', async () => {
  const {
    ok,
    fails,
    phone: device,
  } = await serve({ flags: ['--profile', 'comms', '--approval', 'model'] });
  const confirmed = { ...sms, confirm: true };
  await fails('APPROVAL_NEEDED', 'send_sms', confirmed);
  await fails('APPROVAL_NEEDED', 'send_sms', sms);
  await fails('APPROVAL_NEEDED', 'send_sms', { ...confirmed, phone: '5550199' });
  await ok('send_sms', confirmed);
  await fails('APPROVAL_NEEDED', 'send_sms', confirmed);
  expect(device.telephony.messages).toMatchObject([{ to: phone }]);
});
