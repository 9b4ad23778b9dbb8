import { expect, test } from 'vitest';
import { contradicts, onlyNavigates, saysTheSame } from '../src/heal/wording.ts';

test.each([
  ['Sign in', 'Sign-In'],
  ['Sign in', 'Login'],
  ['Log out', 'Sign out'],
  ['Buy', 'Buy now!'],
  ['Favourites', 'My favorites'],
  ['sign_in', 'Sign in'],
  ['Terms & privacy', 'Terms and Privacy'],
])('"%s" and "%s" say the same', (wanted, label) => {
  expect(saysTheSame(wanted, label)).toBe(true);
});

test.each([
  ['Sign in', 'Logout'],
  ['Sign in', 'Sign up'],
  ['Allow', "Don't allow"],
  ['Deny', 'Allow'],
  ['Cancel', 'OK'],
  ['OK', 'Cancel'],
  ['Yes', 'No'],
  ['Delete', 'Delete all'],
  ['Save', 'Discard'],
  ['Delete', 'Keep'],
  ['Follow', 'Unfollow'],
  ['Connect', 'Disconnect'],
  ['Turn on', 'Turn off'],
  ['Enable sync', 'Disable sync'],
  ['Next', 'Back'],
  ['Continue', 'Back'],
  ['Play', 'Pause'],
  ['Zoom in', 'Zoom out'],
  ['Volume up', 'Volume down'],
  ['Show more', 'Show less'],
  ['Item 1', 'Item 2'],
  ['+1', '-1'],
  ['Continue', 'Pay now'],
])('no repair may replace "%s" with "%s"', (wanted, label) => {
  expect(contradicts([wanted], label)).toBe(true);
  expect(saysTheSame(wanted, label)).toBe(false);
});

test.each([
  ['Sign in', 'Continue'],
  ['Delete file', 'Remove file'],
  ['Save', 'Same'],
])('only a model may replace "%s" with "%s"', (wanted, label) => {
  expect(contradicts([wanted], label)).toBe(false);
  expect(saysTheSame(wanted, label)).toBe(false);
});

test('healing taps only controls that close something or show more', () => {
  const labels = ['Close', 'No, thanks', 'More options', 'Close account', 'Accept', 'OK'];
  expect(labels.filter(onlyNavigates)).toEqual(labels.slice(0, 3));
});
