// Typing into a picker, a slider or a dropdown sets it to that value.
import { badArgument, hasCode, isSettable, quote, ThumbwrightError } from '@thumbwright/core';
import { pickerAround, sliderIn, wheelIn } from '@thumbwright/ui-tree';
import type { ActionContext, Outcome, Plan } from '../plan.ts';
import { planTyping, type TypeOptions } from '../type.ts';
import { Control, type Setting } from './control.ts';
import { setDate } from './date.ts';
import { setDropdown } from './dropdown.ts';
import { setSlider } from './slider.ts';
import { setTime } from './time.ts';
import { setWheel } from './wheels.ts';

/** After these errors the widget has been put back, or the message says what it holds. */
const FINISHED = ['NOT_FOUND', 'AMBIGUOUS_TARGET', 'TEXT_MISMATCH'] as const;

/** Sets the target if it is such a widget, and otherwise types. */
export async function planEntry(
  context: ActionContext,
  text: string,
  options: TypeOptions,
): Promise<Plan> {
  const { target } = options;
  // A browser draws a page's dropdown outside the page, where no touch reaches.
  if (target === undefined || context.driver.scripts?.translate)
    return planTyping(context, text, options);
  const locate = { ...options, prefer: 'field', signal: context.signal } as const;
  const resolved = await context.targets.resolvePoint(target, locate);
  const { element, snapshot } = resolved;
  if (!element || !snapshot?.tree || !isSettable(element))
    return planTyping(context, text, options);

  const control = new Control(context, element, snapshot);
  if (element.disabled)
    throw badArgument(`cannot set ${control.name}`, 'Do what enables it first.');
  if (text.trim() === '')
    throw badArgument(`${control.name} cannot be emptied`, 'Give one of its values.');
  const send = async (): Promise<Outcome> => {
    try {
      const setting = await set(control, text);
      if (setting) return outcomeOf(control, setting, options);
    } catch (error) {
      if (!(error instanceof ThumbwrightError) || !control.touched) throw error;
      const failure = withWhatIsLeft(control, error);
      if (!hasCode(error, ...FINISHED, 'UNCONFIRMED', 'COVERED', 'TIMEOUT')) throw failure;
      const summary = `did not set ${control.name}`;
      return { summary, after: control.snapshot, failure, plainText: true };
    }
    const typing = {
      ...options,
      target: undefined,
      display: snapshot.display.id,
      clear: options.clear ?? true,
    };
    return (await planTyping(context, text, typing)).send();
  };
  return { ...resolved, display: resolved.display.id, send };
}

function set(control: Control, text: string): Promise<Setting | undefined> {
  const { tree, element } = control;
  if (element.role === 'dropdown') return setDropdown(control, text);
  if (sliderIn(tree, element)) return setSlider(control, text);
  if (wheelIn(tree, element)) return setWheel(control, text);
  const kind = pickerAround(tree, element)?.kind;
  if (kind) return (kind === 'date' ? setDate : setTime)(control, text);
  throw control.unconfirmed('shows no wheel that can be read');
}

/** Adds what a set that stopped halfway has left on the screen. */
function withWhatIsLeft(control: Control, error: ThumbwrightError): ThumbwrightError {
  const { code, message, hint, delivery, inconclusive } = error;
  const hasEnded = hasCode(error, ...FINISHED);
  if (hasEnded && !control.hasOpenList) return error;
  const note = control.hasOpenList
    ? `note: the list of ${control.name} may still be open`
    : `note: ${control.name} may be left at a value on the way`;
  const details = [...error.details, note];
  return new ThumbwrightError(code, message, hint, { details, delivery, inconclusive });
}

function outcomeOf(control: Control, { value, unread }: Setting, { submit }: TypeOptions): Outcome {
  const { name, touched, snapshot } = control;
  const verb = !touched
    ? `${name} already holds`
    : unread
      ? `touched ${name} for`
      : `set ${name} to`;
  const notes = [
    ...(unread ? [`the value could not be read back: ${unread}`] : []),
    ...(submit ? ['Enter was not pressed, since nothing was typed'] : []),
  ];
  return { summary: `${verb} ${quote(value, 60)}`, after: snapshot, notes, plainText: true };
}
