import type { Element } from '@thumbwright/core';

export type Reading = 'right' | 'formatted' | 'wrong' | 'hidden';

/** Whether a field now holds what was typed into it. */
export function checkTyped(
  text: string,
  before: Element,
  after: Element,
  cleared: boolean,
): Reading {
  // An empty field may have given its hint as its text, so the old value may count for nothing.
  const old = cleared ? '' : (before.value ?? '');
  const value = after.value ?? '';
  // A one-line field takes a newline as its action key.
  const typed = value.includes('\n') ? text : text.replace(/\n$/, '');
  if (typed === '') {
    const hint = value !== before.value || after.label === '';
    return !cleared || value === '' ? 'right' : hint ? 'hidden' : 'wrong';
  }
  if (after.password) {
    if (value === '') return 'hidden';
    return value.length === old.length + typed.length ? 'right' : 'wrong';
  }
  if (value === typed && (old !== typed || cleared)) return 'right';
  const inserted = value.length === old.length + typed.length;
  const replacedSelection =
    old !== '' && value.length < old.length + typed.length && !old.includes(typed);
  if (value.includes(typed) && (inserted || replacedSelection)) return 'right';
  return isFormatted(typed, value) || isFormatted(old + typed, value) ? 'formatted' : 'wrong';
}

/** The app only put separators in, as in a card or phone number. */
function isFormatted(typed: string, value: string): boolean {
  let next = 0;
  for (const character of value) {
    if (character === typed[next]) next++;
    else if (!/[\s()\-/,+]/.test(character)) return false;
  }
  return next === typed.length && value.length > typed.length;
}
