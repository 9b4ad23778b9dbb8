import { containsPoint, quote, sleep, ThumbwrightError, type Element } from '@thumbwright/core';
import { renderElement } from '@thumbwright/ui-tree';
import type { Spot } from '../perception.ts';
import { POLL_MS } from '../read/polls.ts';
import { focusedScene } from '../read/scenes.ts';
import type { Snapshot } from '../read/snapshot.ts';
import type { Hands, Outcome, Plan } from './plan.ts';
import { fieldsOf, focusedField, readBack, takesUnseenText, type Typing } from './read-back.ts';
import type { ActionOptions } from './result.ts';
import { tapSpot } from './tap.ts';
import { counted, nameOf, placeName } from './words.ts';

export interface TypeOptions extends ActionOptions {
  /** The field. Without it, the one that has the focus. */
  target?: string;
  nth?: number;
  /** Empty the field first. Default: true with a target. */
  clear?: boolean;
  /** Press Enter afterwards, unless the field does not hold the text or the app has gone on. */
  submit?: boolean;
}

/** A field that has been told to show its password is no longer marked as one. */
const takesPassword = ({ password, label, id }: Element): boolean =>
  password || /pass(word|code|phrase)/i.test(`${label} ${id.replace(/^.*\//, '')}`);

export async function planTyping(hands: Hands, text: string, options: TypeOptions): Promise<Plan> {
  const { driver } = hands;
  const { target, clear = target !== undefined, submit = false } = options;
  driver.keys.checkText(text);
  const plan = await findField(hands, { text, clear, submit }, options);
  // Only now is it known which backend will do the typing.
  driver.keys.checkText(text);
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
  const send = (): Promise<Outcome> =>
    typeInto(hands, field, snapshot, { text, clear, submit, display });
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
    return typeInto(hands, had, before, typing);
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
      return typeInto(hands, field, after, typing);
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
  before: Snapshot,
  typing: Typing,
): Promise<Outcome> {
  const { driver, input, signal } = hands;
  const { text, clear, submit, display } = typing;
  // A password field may show nothing of what it holds.
  const erase = clear && (!field || field.value !== '' || field.password);
  if (erase) await input(() => driver.keys.erase(field?.value ?? '', display, signal));
  if (text !== '') await input(() => driver.keys.type(text, display, signal));

  const { masked, movedOn, ...read } = hands.readBack
    ? await readBack(hands, field, before, typing)
    : {};
  // What follows a tab or a newline may have gone to the next field, which is often the password.
  const stayed = !/[\t\n]./s.test(text) || Boolean(read.after && !read.failure && !read.notes);
  const plainText = field !== undefined && !takesPassword(field) && !masked && stayed;
  const what = plainText ? quote(text, 60) : counted(text.length, 'character');
  const into = field ? ` into ${nameOf(field)}` : '';
  const typed =
    text === '' && clear
      ? `cleared ${field ? nameOf(field) : 'the field'}`
      : `typed ${what}${into}`;
  const outcome = { summary: typed, element: field, plainText, ...read };
  if (!submit || outcome.failure) return outcome;
  if (movedOn) {
    const note = 'Enter was not pressed, since the app went on by itself';
    return { ...outcome, notes: [...(read.notes ?? []), note] };
  }
  await press(hands, 'ENTER', display);
  return { ...outcome, summary: `${typed} and submitted`, after: undefined };
}

async function press(
  { driver, input, signal }: Hands,
  key: string,
  display: number,
): Promise<void> {
  await input(() =>
    driver.keys.press({ keys: [key], action: 'press', source: 'keyboard', display }, signal),
  );
}
