import { expect, it } from 'vitest';
import { showsRecipient } from '../src/comms/recipient.ts';

const line = (label, top, bottom) => ({ label, parts: [label], bounds: { top, bottom } });

it.each([
  ['+12025550143', '(202) 555-0143', true],
  ['+447700900123', '\u202a07700 900123\u202c', true],
  ['2025550143', 'Texting with +1 202-555-0143 (SMS/MMS)', true],
  ['72404', '72404', true],
  ['+12025550143', '\u2068Dentist\u2069', true],
  ['+12025550143', 'Dentist, Plumber', false],
  ['+12025550143', '(202) 555-0143, (202) 555-0199', false],
  ['+12025550143', '(303) 555-0143', false],
  ['+12025550143', '0143', false],
  ['72404', '555 0172404', false],
  ['72404', 'New conversation', false],
])('takes %s for the recipient of %j: %s', (number, heading, shown) => {
  const field = { ...line('', 2000, 2100), role: 'field', value: number };
  const bar = [line('Back', 70, 210), line('Chat', 80, 140), line(heading, 140, 190)];
  const elements = [...bar, line(number, 210, 300), field];
  expect(showsRecipient(elements, field, { number, names: ['Dentist'] })).toBe(shown);
});
