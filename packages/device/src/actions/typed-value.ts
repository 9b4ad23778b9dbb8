import type { Element } from '@thumbwright/core';
import { isFormatted, withoutGrouping } from './formatting.ts';

type TypedValue = 'right' | 'formatted' | 'wrong' | 'hidden';

/** Whether a field now holds what was typed into it. */
export function checkTyped(
  text: string,
  before: Element,
  after: Element,
  cleared: boolean,
): TypedValue {
  // An empty field reports its hint as its text, so the old value may count for nothing. See
  // TextView.getTextForAccessibility:
  // https://cs.android.com/android/platform/superproject/main/+/main:frameworks/base/core/java/android/widget/TextView.java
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
  // If no key arrived, the old value could still pass for a formatted copy of the text.
  if (value === old) return 'wrong';
  // A country code that was there before is part of the mask, and clearing leaves it.
  const countryCode = /^\+\d{1,3}(?=[\s()\-_]*$)/.exec(before.value ?? '')?.[0] ?? '';
  const candidates = [typed, old + typed, withoutGrouping(old) + typed, countryCode + typed];
  return candidates.some((whole) => isFormatted(whole, value)) ? 'formatted' : 'wrong';
}
