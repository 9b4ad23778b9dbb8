// Opens a dropdown, chooses an option, and reads the dropdown back.
import {
  containsRect,
  intersect,
  POLL_MS,
  quote,
  sleep,
  ThumbwrightError,
  type Element,
  type Role,
} from '@thumbwright/core';
import { matchText } from '@thumbwright/ui-tree';
import type { Snapshot } from '../../read/snapshot.ts';
import { sendKey } from '../key.ts';
import { listValues, type Control, type Setting } from './control.ts';
import { searchOptions } from './option-list.ts';
import { fold, isSameValue } from './words.ts';

const NO_OPTIONS = new Set<Role>(['field', 'dropdown', 'picker', 'slider', 'group']);

const lookOf = ({ role, label, bounds }: Element): string => JSON.stringify([role, label, bounds]);

/** Undefined when the dropdown turns out to take typed text, and does not offer the value. */
export async function setDropdown(control: Control, text: string): Promise<Setting | undefined> {
  const { element: closed, snapshot: before } = control;
  if (closed.value !== undefined && closed.value === text) return { value: text };
  // A long search pushes the screen out of the memory of refs, so it is known by its look too.
  const known = new Set(before.elements.flatMap((element) => [element.ref, lookOf(element)]));
  const isNew = (element: Element): boolean =>
    !known.has(element.ref) && !known.has(lookOf(element));
  const options = (): Element[] => optionsOn(control.snapshot.elements.filter(isNew));
  control.hasOpenList = true;
  await control.press(closed);
  if (options().length === 0) await readAgain(control);
  await control.throwIfAppLeft();
  // A keyboard may have moved the dropdown. A field that was there before is another one.
  const takesKeys = (): boolean =>
    control.snapshot.elements.some(
      (each) =>
        each.role === 'field' &&
        each.focused &&
        (intersect(each.bounds, control.element.bounds) || (options().length === 0 && isNew(each))),
    );
  const shut = async (): Promise<void> => {
    // A list that opened inside the page closes as it opened.
    const isInPage = !(await goBack(control, before)) && options().length > 0;
    const opener = isInPage ? control.findAgain(closed) : undefined;
    if (opener?.point) await control.press(opener);
    control.hasOpenList = options().length > 0;
  };
  if (options().length === 0 && !takesKeys()) {
    await shut();
    throw control.unconfirmed('was tapped, but no options could be read');
  }

  if (takesKeys() && !optionsNamed(options(), text)[0]) return undefined;
  const { option, seen } = await findOption(control, options, text).catch(
    async (error: unknown) => {
      if (!control.context.signal.aborted) await shut();
      throw error;
    },
  );
  if (!option || option.disabled) {
    await shut();
    if (!option) throw control.noSuchValue(text, listValues(seen));
    const cause = `${quote(option.label, 60)} is disabled in ${control.name}`;
    throw new ThumbwrightError('NOT_FOUND', cause, 'Give another of its values.');
  }

  const others = [...seen, ...options().map(({ label }) => label)].filter(
    (label) => label !== option.label,
  );
  await control.press(option);
  const holdsAnother = ({ value }: Element): boolean =>
    value !== undefined &&
    value !== option.label &&
    others.some((label) => fold(label) === fold(value));
  // A closed dropdown may show less of an option than its list does, or more.
  const holdsIt = (dropdown: Element): boolean =>
    !holdsAnother(dropdown) &&
    (dropdown.value ? [dropdown.value, ...dropdown.value.split(' · ')] : dropdown.parts).some(
      (shown) => [option.label, ...option.parts].some((name) => isSameValue(shown, name)),
    );
  const now = (): Element | undefined =>
    control.findAgain(control.element) ?? control.findAgain({ ...control.element, role: 'field' });
  const first = now();
  if (!first || !holdsIt(first)) await readAgain(control);
  const after = now();
  if (after && holdsIt(after)) return { value: option.label };
  if (options().some(({ ref }) => ref === option.ref)) {
    await shut();
    throw control.mismatch(text, closed.value ?? closed.label);
  }
  control.hasOpenList = false;
  if (after?.value && (after.value === closed.value || holdsAnother(after)))
    throw control.mismatch(text, after.value);
  if (!after) return { value: option.label, unread: 'the dropdown is no longer on the screen' };
  const unread = after.value ? `it shows ${quote(after.value, 60)}` : 'it does not show its choice';
  return { value: option.label, unread };
}

/** The options that a text names: by their whole label if it can, and else by one of its lines. */
function optionsNamed(options: Element[], text: string): Element[] {
  const named = matchText(options, text);
  const whole = named.filter(({ label }) => fold(label) === fold(text));
  return whole.length > 0 ? whole : named;
}

/** Throws if the text names several options that are in sight together. */
function findOption(
  control: Control,
  options: () => Element[],
  text: string,
): ReturnType<typeof searchOptions> {
  const pick = (shown: Element[]): Element | undefined => {
    const named = optionsNamed(shown, text);
    if (named.length < 2) return named[0];
    const labels = named.map(({ label }) => label);
    const cause = `${quote(text, 60)} names ${named.length} options of ${control.name}: ${listValues(labels)}`;
    const hint =
      new Set(labels).size > 1 ? 'Give a whole label.' : 'Tap the dropdown, and then one of them.';
    throw new ThumbwrightError('AMBIGUOUS_TARGET', cause, hint);
  };
  return searchOptions(control, { options, pick });
}

/** A Spinner's rows are known as options. A menu's are the controls that came with the tap. */
function optionsOn(added: Element[]): Element[] {
  const fresh = added.filter(
    ({ label, point, tappable, role }) => tappable && point && label && !NO_OPTIONS.has(role),
  );
  const options = fresh.filter(({ role }) => role === 'option');
  if (options.length > 0) return options;
  const lists = added.filter(({ scrollable }) => scrollable);
  const inList = fresh.filter(({ bounds }) =>
    lists.some((list) => containsRect(list.bounds, bounds)),
  );
  return inList.length > 0 ? inList : fresh;
}

async function readAgain(control: Control): Promise<void> {
  await sleep(2 * POLL_MS, control.context.signal);
  await control.read();
}

/** Back is pressed only while a read shows a window that was not there, as it would otherwise leave the screen. */
async function goBack(control: Control, before: Snapshot): Promise<boolean> {
  const placeOf = ({ window, tree }: Snapshot): string =>
    JSON.stringify([
      window.activity,
      window.dialog,
      tree?.windows.length,
      window.dialog && window.bounds,
    ]);
  // A long list fills the display, and then does not pass for a dialog.
  const isOpen = ({ snapshot }: Control): boolean =>
    snapshot.elements.some(({ role }) => role === 'option') ||
    placeOf(snapshot) !== placeOf(before);
  if (!isOpen(control)) return false;
  // A keyboard takes the first press.
  for (
    let presses = control.snapshot.window.keyboard ? 2 : 1;
    presses > 0 && isOpen(control);
    presses--
  ) {
    await control.throwIfAppLeft();
    await sendKey(control.context, 'BACK', control.snapshot);
    await control.read();
  }
  return true;
}
