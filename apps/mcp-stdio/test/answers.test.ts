import { join } from 'node:path';
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { Approvals } from '@thumbwright/policy';
import { PublishedElements } from '@thumbwright/runtime';
import { expect, test } from 'vitest';
import { serve } from '#harness';

test('a request that can be answered in two places has one answer, and a refusal outdates no reading', async () => {
  const { ok, fails, client, env } = await serve({
    flags: ['--profile', 'comms'],
    capabilities: { elicitation: {} },
  });
  const approvals = new Approvals(join(env.THUMBWRIGHT_HOME, 'approvals'));
  const published = new PublishedElements(env.THUMBWRIGHT_HOME);
  await published.want();
  const yes = { action: 'accept', content: { approve: true } };
  const cancel = { action: 'cancel' };
  let inClient;
  client.setRequestHandler(ElicitRequestSchema, () => inClient());
  const inConsole = (request, approve) => approvals.answer(request, { approve, by: 'console' });
  const sms = (message) => ({ phone: '5550143', message });
  async function leaveRequest(message) {
    inClient = () => cancel;
    await fails('APPROVAL_NEEDED', 'send_sms', sms(message));
    return (await approvals.pending())[0];
  }

  // Denied in the console while the client's question is open.
  const first = await leaveRequest('One');
  inClient = async () => (await inConsole(first, false)) && cancel;
  expect(await fails('APPROVAL_DECLINED', 'send_sms', sms('One'))).toContain('again in a minute');
  expect(await approvals.pending()).toEqual([]);

  await fails('NOT_FOUND', 'tap', { target: 'No such thing', timeout_ms: 0 });
  expect(await published.lastAction('simulator')).toBe(0);
  await ok('press_key', { key: 'BUTTON_A', reply: 'none' });
  await expect
    .poll(() => published.lastAction('simulator'), { timeout: 20_000 })
    .toBeGreaterThan(0);

  // Approved in the client, which must leave no card that would approve a second message.
  const second = await leaveRequest('Two');
  inClient = () => yes;
  await ok('send_sms', sms('Two'));
  expect(await approvals.pending()).toEqual([]);

  // Another session's request for the same call has the same id.
  await approvals.request(second, 60_000);
  await inConsole(second, true);
  expect(await ok('list_devices')).not.toContain('approved');
});
