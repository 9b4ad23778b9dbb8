import { expect, test } from 'vitest';
import { hasLostKeys } from '../src/actions/formatting.ts';

test.each([
  ['password', 'pasword', true],
  ['ada@example.org', 'ada@exmple.org', true],
  ['482913', '48913', true],
  ['482913', '4829', false],
  ['007', '7', false],
  ['1a2b3', '123', false],
  ['two words', 'twowords', false],
  ['+4407700900123', '+447700900123', false],
  ['teh cat', 'the', false],
  ['abc', '', false],
])('%s shown as %s: keys lost is %s', (typed, shown, lost) => {
  expect(hasLostKeys(typed, shown)).toBe(lost);
});
