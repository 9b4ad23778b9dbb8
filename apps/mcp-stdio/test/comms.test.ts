import { expect, it } from 'vitest';
import { serve } from '#harness';

const flags = ['--profile', 'comms', '--approval', 'auto'];
const sms = { phone: '+1 (202) 555-0143', message: 'Late' };

it('sends a message, whatever the send control is called', async () => {
  const { ok, fails, phone } = await serve({ flags });
  const message = `It's "5 €"; $(ok)\n-n 你好`;
  expect(await ok('send_sms', { ...sms, message })).toMatch(
    /^sent .* to \+12025550143: Android lists/,
  );
  phone.telephony.sendButton = { id: 'b2', description: 'Отправить' };
  await Promise.all(['5550101', '5550102'].map((to) => ok('send_sms', { ...sms, phone: to })));
  phone.telephony.storeReadable = false;
  const unlisted = { ...sms, phone: '5550101', timeout_ms: 0 };
  expect(await fails('UNCONFIRMED', 'send_sms', unlisted)).toMatch(
    /shows in the conversation.* Do not send it again.* may have been sent/,
  );
  expect(phone.telephony.messages.map(({ to, body }) => [to, body])).toEqual([
    ['+12025550143', message],
    ['5550101', 'Late'],
    ['5550102', 'Late'],
    ['5550101', 'Late'],
  ]);
});

it('never reports a send that it did not see', async () => {
  const { ok, fails, phone } = await serve({ flags });
  const { telephony } = phone;
  const quick = { ...sms, timeout_ms: 0 };
  await ok('send_sms', sms);
  for (const bad of [{ phone: '*#06#' }, { phone: '1,2' }, { message: ' ' }]) {
    await fails('BAD_ARGUMENT', 'send_sms', { ...sms, ...bad });
  }
  await fails('LAUNCH_FAILED', 'send_sms', { ...sms, app: 'dev.thumbwright.demo' });
  telephony.composer = 'ignores-body';
  expect(await fails('TEXT_MISMATCH', 'send_sms', quick)).toContain('was not sent');
  telephony.composer = 'dead-button';
  expect(await fails('UNCONFIRMED', 'send_sms', quick)).toContain('may have been sent');
  expect(telephony.messages).toHaveLength(1);

  Object.assign(telephony, { composer: 'works', signal: 'weak' });
  expect(await fails('UNCONFIRMED', 'send_sms', quick)).toContain('still waiting');
  telephony.signal = 'none';
  expect(await fails('COMMAND_FAILED', 'send_sms', quick)).toContain('Not sent"');
  telephony.storeReadable = false;
  await fails('COMMAND_FAILED', 'send_sms', quick);
  telephony.signal = 'weak';
  expect(await fails('UNCONFIRMED', 'send_sms', quick)).toContain('Sending…"');
});

it('waits for the sent row of a message that the shell cannot see while it waits', async () => {
  const { ok, phone } = await serve({ flags });
  const { telephony, faults } = phone;
  telephony.signal = 'weak';
  const rows = [];
  faults.onRequest = async (request) => {
    const [waiting] = telephony.messages;
    if (!waiting || !request.includes('date>=')) return;
    rows.push((await phone.shell('content query --uri content://sms')).stdout.toString());
    if (rows.length === 4) waiting.state = 'sent';
  };
  expect(await ok('send_sms', sms)).toContain('Android lists it as sent');
  expect(rows.slice(0, 4)).toEqual(Array(4).fill('No result found.\n'));
});

it('presses send only in a conversation with the approved recipient', async () => {
  const { ok, fails, phone } = await serve({ flags });
  const { telephony } = phone;
  telephony.contacts.set('+12025550143', 'Dentist');
  await ok('send_sms', { ...sms, message: '5550101' });
  telephony.composer = 'ignores-number';
  const other = { phone: '5550101', message: '555 0101', timeout_ms: 0 };
  expect(await fails('TEXT_MISMATCH', 'send_sms', other)).toMatch(
    /neither 5550101 .* was not sent/,
  );
  expect(telephony.messages.map(({ to }) => to)).toEqual(['+12025550143']);
});

it('places a call, and says when none began', async () => {
  const { ok, fails, phone } = await serve({ flags });
  expect(await ok('place_call', { phone: sms.phone })).toContain('calling +12025550143');
  expect(await fails('COMMAND_FAILED', 'place_call', { phone: '5550101' })).toContain('in a call');
  await ok('press_key', { key: 'ENDCALL' });
  phone.telephony.signal = 'none';
  await fails('UNCONFIRMED', 'place_call', { phone: '5550101', timeout_ms: 0 });
  expect(phone.telephony).toMatchObject({ calls: ['+12025550143'], inCall: false });
});
