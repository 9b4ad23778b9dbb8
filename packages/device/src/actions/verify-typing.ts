// Reads a field after typing, and says whether it holds the text.
import {
  counted,
  POLL_MS,
  quote,
  sameRect,
  sleep,
  ThumbwrightError,
  type Element,
} from '@thumbwright/core';
import type { Snapshot } from '../read/snapshot.ts';
import { boxesFrom, boxesHolding, fitsBoxes, hasSpread, isMasked } from './code-boxes.ts';
import { hasLostKeys, isFormatted, withoutGrouping } from './formatting.ts';
import type { ActionContext, Outcome } from './plan.ts';

export interface Typing {
  text: string;
  clear: boolean;
  submit: boolean;
  display: number;
  lenient?: boolean;
}

interface TypingCheck extends Pick<Outcome, 'after' | 'failure' | 'notes'> {
  /** The app masks the text, whether or not it calls the field a password. */
  masked?: boolean;
  /** The app accepted the text and left the field, so Enter would reach something else. */
  movedOn?: boolean;
}

export const fieldsOf = (snapshot: Snapshot): Element[] =>
  snapshot.elements.filter(({ role }) => role === 'field');

export const focusedField = (snapshot: Snapshot): Element | undefined =>
  fieldsOf(snapshot).find(({ focused }) => focused);

/** Whether an input that is not in the tree may take text, as in a game or a terminal. */
export const hasHiddenInput = ({ window, pixelOnlyAreas }: Snapshot): boolean =>
  window.keyboard || pixelOnlyAreas.length > 0;

const unchecked = (why: string): TypingCheck => ({ notes: [`the text was not read back: ${why}`] });

/** `field` is the one that had the focus in `before`. */
export async function verifyTyping(
  { perception, signal }: ActionContext,
  field: Element | undefined,
  before: Snapshot,
  typing: Typing,
): Promise<TypingCheck> {
  if (!field) return unchecked('the tree does not show the field');
  if (typing.text.includes('\t')) return unchecked('a tab moves the focus');
  const options = { reuse: 'none', settle: true, signal } as const;
  for (let reads = 1; ; reads++) {
    const after = await perception.screens.read(typing.display, options);
    const read = checkField(field, before, after, typing);
    if (!read.failure) return { ...read, after };
    if (reads > 1) {
      const verdict = typing.lenient ? judgeLeniently(field, before, after, typing.text) : read;
      return { ...verdict, masked: read.masked, after };
    }
    await sleep(2 * POLL_MS, signal);
  }
}

/**
 * For a field that does not hold the text. Nothing here quotes the field, as a part of a secret would
 * not be recognised and masked.
 */
function judgeLeniently(
  field: Element,
  before: Snapshot,
  after: Snapshot,
  text: string,
): TypingCheck {
  if (text.includes('\n')) return unchecked('Enter may have sent it, or moved the focus');
  const held = (snapshot: Snapshot): string => {
    const now = findAgain(field, snapshot, true, text);
    return (now ? boxesFrom(now, fieldsOf(snapshot)) : []).map(({ value = '' }) => value).join('');
  };
  const [old, value] = [held(before), held(after)];
  if (value === text) return unchecked('the field showed the same before');
  if (!hasLostKeys(text, value) && !hasLostKeys(old + text, value))
    return { notes: ['the field does not hold the text as typed: the app may limit or change it'] };
  const cause = 'characters are missing from the middle of the typed text';
  const hint =
    'The app may be too busy to take keys. If it drops them on purpose, add optional: true.';
  return { failure: new ThumbwrightError('TEXT_MISMATCH', cause, hint) };
}

function checkField(
  field: Element,
  before: Snapshot,
  after: Snapshot,
  typing: Typing,
): TypingCheck {
  const { text, clear } = typing;
  const oldBoxes = boxesFrom(field, fieldsOf(before));
  const isCode = fitsBoxes(text, oldBoxes);
  const now = findAgain(field, after, oldBoxes.length > 1, text);
  const boxes = now ? boxesFrom(now, fieldsOf(after)) : [];
  const typed = now && checkTyped(text, field, now, clear);
  if (typed === 'right') return {};
  if (typed === 'formatted') return { notes: ['the app formatted the text, and lost none of it'] };

  if (!now || (isCode && boxes.length === 1 && !now.value && showsNewText(before, after))) {
    const elsewhere = isCode || focusedField(after) !== undefined || !hasHiddenInput(after);
    const movedOn = after.tree !== undefined && elsewhere;
    return { ...unchecked('the field is no longer in the tree'), movedOn };
  }
  // A code screen empties its boxes to refuse a code, or to ask for it a second time.
  if (isCode && boxes.every(({ value }) => !value) && showsNewText(before, after)) {
    return { ...unchecked('the boxes are empty, and the screen has changed'), movedOn: true };
  }
  const spread = !text.includes('\n') && hasSpread(oldBoxes, boxes);
  if (typed === 'hidden' && !(spread && boxes.some(({ value }) => value))) {
    return unchecked('the field hides what it holds, or shows its hint');
  }
  return spread ? checkBoxes(oldBoxes, boxes, typing) : mismatch([now], typing);
}

function checkBoxes(before: Element[], after: Element[], typing: Typing): TypingCheck {
  const count = boxesHolding(typing.text, before, after);
  const masked = after.some(isMasked);
  if (count === undefined) return { ...mismatch(after, typing), masked };
  const proof = masked ? 'hide it, so only its length was checked' : 'hold it between them';
  return { notes: [`the text went into ${count} boxes, which ${proof}`], masked };
}

/** An app may rebuild a field as it is typed into, and then the field has a new ref. */
function findAgain(
  { ref, id, bounds }: Element,
  after: Snapshot,
  amongBoxes: boolean,
  text: string,
): Element | undefined {
  const fields = fieldsOf(after);
  return (
    fields.find((field) => field.ref === ref) ??
    fields.find((field) => amongBoxes && field.id === id && sameRect(field.bounds, bounds)) ??
    fields.find((field) => field.focused && (field.id === id || field.value === text))
  );
}

/** Digits are left out, since a code screen often counts down to "Resend". */
function showsNewText(before: Snapshot, after: Snapshot): boolean {
  const wordsOf = ({ elements }: Snapshot): string[] =>
    elements
      .filter(({ role, source }) => role !== 'field' && source === 'tree')
      .map(({ label }) => label.replace(/\d/g, ''));
  const known = new Set(['', ...wordsOf(before)]);
  return wordsOf(after).some((words) => !known.has(words));
}

function mismatch(fields: Element[], { submit }: Typing): TypingCheck {
  const value = fields.map((field) => field.value ?? '').join('');
  const secret = fields.some(({ password }) => password);
  const held = secret ? counted(value.length, 'character') : quote(value, 200);
  const [subject, hint] =
    fields.length > 1
      ? [
          `the ${fields.length} boxes from ${fields[0]?.ref} on hold`,
          'Empty each box by typing "" into it, then type into the first again.',
        ]
      : [
          `${fields[0]?.ref} holds`,
          'The field may limit or change its input; otherwise type again with clear.',
        ];
  const cause = `${subject} ${held} after typing${submit ? ', so it was not submitted' : ''}`;
  return { failure: new ThumbwrightError('TEXT_MISMATCH', cause, hint) };
}

/**
 * Whether a field that was cleared holds a piece of its old value, and not its hint or its mask. A
 * field with no label may have a hint that the tree does not mark, and that the old value began with.
 */
function isLeftOver({ value: old = '' }: Element, { value = '', label }: Element): boolean {
  if (!/[\p{L}1-9]/u.test(value.replace(/^\+\d{1,3}/, ''))) return false;
  const lostOne = Array.from(old).some((_, at, all) => all.toSpliced(at, 1).join('') === value);
  return lostOne || (label !== '' && old.includes(value));
}

type TypedValue = 'right' | 'formatted' | 'wrong' | 'hidden';

/** Whether a field now holds what was typed into it. */
function checkTyped(text: string, before: Element, after: Element, cleared: boolean): TypedValue {
  // An empty field reports its hint as its text, so the old value may count for nothing. See
  // TextView.getTextForAccessibility:
  // https://cs.android.com/android/platform/superproject/main/+/main:frameworks/base/core/java/android/widget/TextView.java
  const old = cleared ? '' : (before.value ?? '');
  const value = after.value ?? '';
  // A one-line field takes a newline as its action key.
  const typed = value.includes('\n') ? text : text.replace(/\n$/, '');
  if (typed === '') {
    const hint = value === before.value ? after.label === '' : !isLeftOver(before, after);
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
