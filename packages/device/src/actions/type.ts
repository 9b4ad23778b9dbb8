import { containsPoint, quote, sleep, ThumbwrightError, type Element } from '@thumbwright/core';
import { focusedScene, POLL_MS, type Snapshot, type Spot } from '@thumbwright/perception';
import { renderElement } from '@thumbwright/ui-tree';
import type { Hands, Outcome, Plan } from '../plan.ts';
import type { ActionOptions } from '../result.ts';
import { tapSpot } from './tap.ts';
import { checkTyped } from './typed-value.ts';
import { counted, nameOf, placeName } from './words.ts';

export interface TypeOptions extends ActionOptions {
  /** The field. Without it, the one that has the focus. */
  target?: string;
  nth?: number;
  /** Empty the field first. Default: true with a target. */
  clear?: boolean;
  /** Press Enter afterwards, unless the field does not hold the text. */
  submit?: boolean;
}

interface Typing extends Required<Pick<TypeOptions, 'clear' | 'submit' | 'display'>> {
  text: string;
}

const fieldsOf = (snapshot: Snapshot): Element[] =>
  snapshot.elements.filter(({ role }) => role === 'field');
const focusedField = (snapshot: Snapshot): Element | undefined =>
  fieldsOf(snapshot).find(({ focused }) => focused);

/** A field that has been told to show its password is no longer marked as one. */
const takesPassword = ({ password, label, id }: Element): boolean =>
  password || /pass(word|code|phrase)/i.test(`${label} ${id.replace(/^.*\//, '')}`);

/** Something takes text that the tree does not show, such as a game's or a terminal's input. */
const takesUnseenText = ({ window, drawn }: Snapshot): boolean =>
  window.keyboard || drawn.length > 0;

export async function planTyping(hands: Hands, text: string, options: TypeOptions): Promise<Plan> {
  const { driver } = hands;
  const { target, clear = target !== undefined, submit = false } = options;
  driver.checkText(text);
  const plan = await findField(hands, { text, clear, submit }, options);
  // Only now is it known which backend will do the typing.
  driver.checkText(text);
  return plan;
}

async function findField(
  hands: Hands,
  { text, clear, submit }: Omit<Typing, 'display'>,
  options: TypeOptions,
): Promise<Plan> {
  const { perception, signal } = hands;
  const { target } = options;
  if (target !== undefined) {
    const spot = await hands.aims.spot(target, { ...options, prefer: 'field', signal });
    const display = spot.display.id;
    const snapshot = spot.snapshot?.tree
      ? spot.snapshot
      : await perception.screens.read(display, { signal });
    const send = (): Promise<Outcome> =>
      focusAndType(hands, spot, snapshot, { text, clear, submit, display });
    return { ...spot, display, snapshot, send };
  }
  const display =
    options.display ?? focusedScene(await perception.screens.scenes(signal)).display.id;
  const snapshot = await perception.screens.read(display, { signal });
  const field = focusedField(snapshot);
  if (!field && !takesUnseenText(snapshot)) throw noField('no field has the focus', snapshot);
  const send = (): Promise<Outcome> => typeInto(hands, field, { text, clear, submit, display });
  return { display, element: field, snapshot, send };
}

function noField(cause: string, snapshot: Snapshot): ThumbwrightError {
  const details = fieldsOf(snapshot)
    .map((field) => renderElement(field))
    .slice(0, 10);
  return new ThumbwrightError('NO_FOCUSED_FIELD', cause, 'Give a field as the target.', {
    details,
  });
}

/** Keys go wherever the focus is, so none is sent until the focus is seen to be right. */
async function focusAndType(
  hands: Hands,
  spot: Spot,
  before: Snapshot,
  typing: Typing,
): Promise<Outcome> {
  const { perception, signal } = hands;
  const { element, point } = spot;
  const had = focusedField(before);
  if (
    had &&
    (had.ref === element?.ref || (element?.role !== 'field' && containsPoint(had.bounds, point)))
  ) {
    return typeInto(hands, had, typing);
  }
  const isMeant = ({ ref }: Element): boolean =>
    element?.role === 'field'
      ? ref === element.ref || !before.elements.some((old) => old.ref === ref)
      : ref !== had?.ref;

  await tapSpot(hands, spot);
  for (let looks = 1; ; looks++) {
    const after = await perception.screens.read(typing.display, {
      reuse: 'canvas',
      settle: true,
      signal,
    });
    const focused = focusedField(after);
    const field = focused ?? fieldsOf(after).find(({ ref }) => ref === element?.ref);
    if (focused ? isMeant(focused) : takesUnseenText(after) && (looks > 1 || !field)) {
      // The tap left the cursor wherever it landed.
      if (!typing.clear && field?.value) await press(hands, 'MOVE_END', typing.display);
      return typeInto(hands, field, typing);
    }
    if (looks > 1) {
      const cause = 'the target was tapped, but no field took the focus, so nothing was typed';
      const failure = noField(cause, after);
      return { summary: `tapped ${placeName(spot)}`, after, failure };
    }
    await sleep(2 * POLL_MS, signal);
  }
}

async function typeInto(
  hands: Hands,
  field: Element | undefined,
  typing: Typing,
): Promise<Outcome> {
  const { driver, input, signal } = hands;
  const { text, clear, submit, display } = typing;
  // A password field may show nothing of what it holds.
  const erase = clear && (!field || field.value !== '' || field.password);
  if (erase) await input(() => driver.erase(field?.value ?? '', display, signal));
  if (text !== '') await input(() => driver.type(text, display, signal));

  const read = hands.readBack ? await readField(hands, field, typing) : {};
  // What follows a tab or a newline may have gone to the next field, which is often the password.
  const stayed = !/[\t\n]./s.test(text) || Boolean(read.after && !read.failure && !read.notes);
  const plainText = field !== undefined && !takesPassword(field) && stayed;
  const what = plainText ? quote(text, 60) : counted(text.length, 'character');
  const into = field ? ` into ${nameOf(field)}` : '';
  const typed =
    text === '' && clear
      ? `cleared ${field ? nameOf(field) : 'the field'}`
      : `typed ${what}${into}`;
  const outcome = { summary: typed, element: field, plainText, ...read };
  if (!submit || outcome.failure) return outcome;
  await press(hands, 'ENTER', display);
  return { ...outcome, summary: `${typed} and submitted`, after: undefined };
}

async function readField(
  { perception, signal }: Hands,
  field: Element | undefined,
  { text, clear, submit, display }: Typing,
): Promise<Pick<Outcome, 'after' | 'failure' | 'notes'>> {
  const unchecked = (why: string): { notes: string[] } => ({
    notes: [`the text was not read back: ${why}`],
  });
  if (!field) return unchecked('the tree does not show the field');
  if (text.includes('\t')) return unchecked('a tab moves the focus');
  for (let looks = 1; ; looks++) {
    const after = await perception.screens.read(display, { reuse: 'none', settle: true, signal });
    const now =
      fieldsOf(after).find(({ ref }) => ref === field.ref) ??
      fieldsOf(after).find(({ id, focused }) => focused && id === field.id);
    if (!now) return { after, ...unchecked('the field is no longer in the tree') };
    const reading = checkTyped(text, field, now, clear);
    if (reading === 'right') return { after };
    if (reading === 'hidden')
      return { after, ...unchecked('the field hides what it holds, or shows its hint') };
    if (reading === 'formatted') return { after, notes: ['the app added separators to the text'] };
    if (looks > 1) {
      const value = now.value ?? '';
      const holds = now.password ? counted(value.length, 'character') : quote(value, 200);
      const cause = `${now.ref} holds ${holds} after typing${submit ? ', so it was not submitted' : ''}`;
      const hint = 'The field may limit or change its input; otherwise type again with clear.';
      return { after, failure: new ThumbwrightError('TEXT_MISMATCH', cause, hint) };
    }
    await sleep(2 * POLL_MS, signal);
  }
}

async function press(
  { driver, input, signal }: Hands,
  key: string,
  display: number,
): Promise<void> {
  await input(() =>
    driver.key({ keys: [key], action: 'press', source: 'keyboard', display }, signal),
  );
}
