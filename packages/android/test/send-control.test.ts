import { expect, it } from 'vitest';
import { findSendControl } from '../src/comms/send-control.ts';

/** A control 100 px square. The field lies at the bottom, from x=200 to 800. */
const control = (ref, left, label, more = {}, top = 2000) => ({
  ref,
  role: 'button',
  tappable: true,
  id: '',
  label,
  parts: label ? [label] : [],
  bounds: { left, top, right: left + 100, bottom: top + 100 },
  ...more,
});
const field = { role: 'field', bounds: { left: 200, top: 2000, right: 800, bottom: 2100 } };
const emoji = control('emoji', 800, '表情');

it.each([
  ['an id', [emoji, control('send', 900, '', { id: 'com.a:id/sendButton' })]],
  ['a Compose tag', [emoji, control('send', 900, '', { id: 'Compose:Draft:Send' })]],
  ['German', [emoji, control('send', 900, 'SMS senden')]],
  ['Chinese', [emoji, control('send', 900, '发送短信')]],
  ['Arabic, on the left', [emoji, control('send', 50, 'إرسال')]],
  ['its place', [control('attach', 50, ''), control('send', 900, 'Saada')]],
  ['words, not a message', [control('old', 0, 'Send', {}, 900), control('send', 900, 'Send')]],
  ['words, not money', [control('pay', 800, 'Send money'), control('send', 900, 'Send')]],
  ['an id, not a sender', [control('who', 0, '', { id: 'sender' }), control('send', 0, 'Send')]],
])('finds the send control by %s', (_how, elements) => {
  expect(findSendControl(elements, field)?.ref).toBe('send');
});

it.each([
  ['two unnamed buttons', [emoji, control('b', 900, '')]],
  ['a send for each SIM', [control('a', 800, 'Send SIM 1'), control('b', 900, 'Send SIM 2')]],
  ['only a microphone', [control('a', 900, 'Record a voice message')]],
])('does not guess between %s', (_what, elements) => {
  expect(findSendControl(elements, field)).toBeUndefined();
});
