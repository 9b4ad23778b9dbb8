import {
  containsPoint,
  counted,
  POLL_MS,
  quote,
  sleep,
  ThumbwrightError,
  type Element,
} from '@thumbwright/core';
import { renderElement } from '@thumbwright/ui-tree';
import type { ResolvedPoint } from '../perception.ts';
import { stateForKeys } from '../read/display-state.ts';
import type { Snapshot } from '../read/snapshot.ts';
import { describeElement, describePoint } from './describe.ts';
import { sendKey } from './key.ts';
import type { ActionContext, Outcome, Plan } from './plan.ts';
import type { ActionOptions } from './result.ts';
import { tapAt } from './tap.ts';
import {
  fieldsOf,
  focusedField,
  hasHiddenInput,
  verifyTyping,
  type Typing,
} from './verify-typing.ts';

export interface TypeOptions extends ActionOptions {
  /** The field to type into. Default: the one that has the focus. */
  target?: string;
  nth?: number;
  /** Empty the field first. Default: true with a target. */
  clear?: boolean;
  /** Press Enter afterwards, unless the field does not hold the text or the app has gone on. */
  submit?: boolean;
  /**
   * Type even if no field has the focus, and accept whatever a field makes of the text, unless
   * keys were plainly lost. Only without `target`.
   */
  lenient?: boolean;
}

/** How long lenient typing waits for a field to take the focus. */
const FOCUS_MS = 1000;

/** A field that has been told to show its password is no longer marked as one. */
const takesPassword = ({ password, label, id }: Element): boolean =>
  password || /pass(word|code|phrase)/i.test(`${label} ${id.replace(/^.*\//, '')}`);

export async function planTyping(
  context: ActionContext,
  text: string,
  options: TypeOptions,
): Promise<Plan> {
  context.driver.keys.checkText(text);
  const plan = await findField(context, text, options);
  // Only now is it known which backend will do the typing.
  context.driver.keys.checkText(text);
  return plan;
}

async function findField(
  context: ActionContext,
  text: string,
  options: TypeOptions,
): Promise<Plan> {
  const { perception, signal } = context;
  const { target, clear = target !== undefined, submit = false, lenient } = options;
  if (target !== undefined) {
    const resolved = await context.targets.resolvePoint(target, {
      ...options,
      prefer: 'field',
      signal,
    });
    const display = resolved.display.id;
    const snapshot = resolved.snapshot?.tree
      ? resolved.snapshot
      : await perception.screens.read(display, { signal });
    const send = (): Promise<Outcome> =>
      focusAndType(context, resolved, snapshot, { text, clear, submit, display });
    return { ...resolved, display, snapshot, send };
  }
  const display =
    options.display ?? stateForKeys(await perception.screens.states(signal)).display.id;
  const snapshot = await readUntilFocused(context, display, lenient ? FOCUS_MS : 0);
  if (!lenient && !takesText(snapshot)) throw noField('no field has the focus', snapshot);
  const field = focusedField(snapshot);
  const send = (): Promise<Outcome> =>
    typeInto(context, field, snapshot, { text, clear, submit, display, lenient });
  return { display, element: field, snapshot, send };
}

const takesText = (snapshot: Snapshot): boolean =>
  focusedField(snapshot) !== undefined || hasHiddenInput(snapshot);

async function readUntilFocused(
  { perception, signal }: ActionContext,
  display: number,
  timeoutMs: number,
): Promise<Snapshot> {
  for (const end = performance.now() + timeoutMs; ; await sleep(POLL_MS, signal)) {
    const snapshot = await perception.screens.read(display, { signal });
    if (takesText(snapshot) || performance.now() >= end) return snapshot;
  }
}

function noField(cause: string, snapshot: Snapshot): ThumbwrightError {
  const details = fieldsOf(snapshot)
    .map((field) => renderElement(field))
    .slice(0, 10);
  return new ThumbwrightError('NO_FOCUSED_FIELD', cause, 'Give a field as the target.', {
    details,
  });
}

/** Keys go wherever the focus is, so none is sent until a read shows the right field focused. */
async function focusAndType(
  context: ActionContext,
  resolved: ResolvedPoint,
  before: Snapshot,
  typing: Typing,
): Promise<Outcome> {
  const { perception, signal } = context;
  const { element, point } = resolved;
  const had = focusedField(before);
  if (
    had &&
    (had.ref === element?.ref || (element?.role !== 'field' && containsPoint(had.bounds, point)))
  ) {
    return typeInto(context, had, before, typing);
  }
  const isMeant = ({ ref }: Element): boolean =>
    element?.role === 'field'
      ? ref === element.ref || !before.elements.some((old) => old.ref === ref)
      : ref !== had?.ref;

  await tapAt(context, resolved);
  for (let reads = 1; ; reads++) {
    const after = await perception.screens.read(typing.display, {
      reuse: 'canvas',
      settle: true,
      signal,
    });
    const focused = focusedField(after);
    const field = focused ?? fieldsOf(after).find(({ ref }) => ref === element?.ref);
    if (focused ? isMeant(focused) : hasHiddenInput(after) && (reads > 1 || !field)) {
      // The tap left the cursor wherever it landed.
      if (!typing.clear && field?.value) await sendKey(context, 'MOVE_END', after);
      return typeInto(context, field, after, typing);
    }
    if (reads > 1) {
      const cause = 'the target was tapped, but no field took the focus, so nothing was typed';
      const failure = noField(cause, after);
      return { summary: `tapped ${describePoint(resolved)}`, after, failure };
    }
    await sleep(2 * POLL_MS, signal);
  }
}

async function typeInto(
  context: ActionContext,
  field: Element | undefined,
  before: Snapshot,
  typing: Typing,
): Promise<Outcome> {
  const { driver, input, signal } = context;
  const { text, clear, submit, display } = typing;
  // A password field may show nothing of what it holds.
  const erase = clear && (!field || field.value !== '' || field.password);
  const secret = field?.password ?? false;
  const unfocused = !before.window.focused;
  // A refusal must come before the old text is erased.
  if (erase || secret)
    await driver.keys.checkTyping?.(text, { display, secret, unfocused }, signal);
  if (erase) await input(() => driver.keys.erase(field?.value ?? '', display, signal));
  if (text !== '') await input(() => driver.keys.type(text, display, signal, unfocused));

  const { masked, movedOn, ...read } = context.readBack
    ? await verifyTyping(context, field, before, typing)
    : {};
  // What follows a tab or a newline may have gone to the next field, which is often the password.
  const stayed = !/[\t\n]./s.test(text) || Boolean(read.after && !read.failure && !read.notes);
  const plainText = field !== undefined && !takesPassword(field) && !masked && stayed;
  const what = plainText ? quote(text, 60) : counted(text.length, 'character');
  const into = field ? ` into ${describeElement(field)}` : '';
  const typed =
    text === '' && clear
      ? `cleared ${field ? describeElement(field) : 'the field'}`
      : `typed ${what}${into}`;
  const outcome = { summary: typed, element: field, plainText, ...read };
  if (!submit || outcome.failure) return outcome;
  if (movedOn) {
    const note = 'Enter was not pressed, since the app went on by itself';
    return { ...outcome, notes: [...(read.notes ?? []), note] };
  }
  await sendKey(context, 'ENTER', before);
  return { ...outcome, summary: `${typed} and submitted`, after: undefined };
}
