// Opens a dropdown, chooses an option, and reads the dropdown back.
import {
  containsRect,
  intersect,
  quote,
  sleep,
  ThumbwrightError,
  type Element,
  type Role,
} from '@thumbwright/core';
import { matchText } from '@thumbwright/ui-tree';
import { POLL_MS } from '../../poll.ts';
import type { Snapshot } from '../../read/snapshot.ts';
import { sendKey } from '../key.ts';
import { listValues, type Control, type Setting } from './control.ts';
import { searchOptions } from './option-list.ts';
import { isSameValue } from './words.ts';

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
  await control.press(closed);
  if (options().length === 0) await readAgain(control);
  const takesKeys = (): boolean =>
    control.snapshot.elements.some(
      ({ role, focused, bounds }) =>
        role === 'field' &&
        focused &&
        (options().length === 0 || intersect(bounds, control.element.bounds)),
    );
  const shut = async (): Promise<void> => {
    if (await goBack(control, before)) return;
    // A list that opened inside the page closes as it opened.
    const opener = options().length > 0 ? control.findAgain(closed) : undefined;
    if (opener?.point) await control.press(opener);
  };
  if (options().length === 0 && !takesKeys()) {
    await shut();
    throw control.unconfirmed('was tapped, but no options could be read');
  }

  const pick = (shown: Element[]): Element | undefined => matchText(shown, text)[0];
  if (takesKeys() && !pick(options())) return undefined;
  const { option, seen } = await searchOptions(control, { options, pick }).catch(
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

  await control.press(option);
  const holdsIt = ({ value, parts }: Element): boolean =>
    [...(value?.split(' · ') ?? []), ...(value ? [value] : parts)].some((shown) =>
      [option.label, ...option.parts].some((name) => isSameValue(shown, name)),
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
  if (after?.value && after.value === closed.value) throw control.mismatch(text, after.value);
  if (!after) return { value: option.label, unread: 'the dropdown is no longer on the screen' };
  const unread = after.value ? `it shows ${quote(after.value, 60)}` : 'it does not show its choice';
  return { value: option.label, unread };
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
    await sendKey(control.context, 'BACK', control.snapshot.display.id);
    await control.read();
  }
  return true;
}
