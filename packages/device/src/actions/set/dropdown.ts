// Opens a dropdown, chooses an option, and reads the dropdown back.
import { containsRect, quote, sleep, ThumbwrightError, type Element } from '@thumbwright/core';
import { matchText } from '@thumbwright/ui-tree';
import { POLL_MS } from '../../poll.ts';
import { sendKey } from '../key.ts';
import { listValues, type Control, type Setting } from './control.ts';
import { searchOptions } from './option-list.ts';
import { isSameValue } from './words.ts';

/** Undefined when the tap opened no list and focused a field, as a web page's search box does. */
export async function setDropdown(control: Control, text: string): Promise<Setting | undefined> {
  const { element: closed, snapshot: before } = control;
  if (closed.value !== undefined && closed.value === text) return { value: text };
  const known = new Set(before.elements.map(({ ref }) => ref));
  const options = (): Element[] => optionsOn(control, known);
  await control.press(closed);
  if (options().length === 0) await readAgain(control);
  if (options().length === 0) {
    if (control.snapshot.elements.some(({ role, focused }) => role === 'field' && focused))
      return undefined;
    if (hasNewWindow(control, before)) await close(control, () => hasNewWindow(control, before));
    throw control.unconfirmed('was tapped, but no options could be read');
  }

  const isOpen = (): boolean => options().length > 0;
  const pick = (shown: Element[]): Element | undefined => matchText(shown, text)[0];
  const { option, seen } = await searchOptions(control, { options, pick }).catch(
    async (error: unknown) => {
      if (!control.context.signal.aborted) await close(control, isOpen);
      throw error;
    },
  );
  if (!option || option.disabled) {
    await close(control, isOpen);
    if (!option) throw control.noSuchValue(text, listValues(seen));
    const cause = `${quote(option.label, 60)} is disabled in ${control.name}`;
    throw new ThumbwrightError('NOT_FOUND', cause, 'Give another of its values.');
  }

  await control.press(option);
  const holdsIt = ({ value, parts }: Element): boolean =>
    [...(value?.split(' · ') ?? []), ...(value ? [value] : parts)].some((shown) =>
      [option.label, ...option.parts].some((name) => isSameValue(shown, name)),
    );
  const now = (): Element | undefined => control.findAgain(control.element);
  const first = now();
  if (!first || !holdsIt(first)) await readAgain(control);
  const after = now();
  if (after && holdsIt(after)) return { value: option.label };
  if (options().some(({ ref }) => ref === option.ref)) {
    await close(control, isOpen);
    throw control.mismatch(text, closed.value ?? closed.label);
  }
  if (after?.value && after.value === closed.value) throw control.mismatch(text, after.value);
  if (!after) return { value: option.label, unread: 'the dropdown is no longer on the screen' };
  const unread = after.value ? `it shows ${quote(after.value, 60)}` : 'it does not show its choice';
  return { value: option.label, unread };
}

/** A Spinner's rows are known as options. A menu's are the controls that came with the tap. */
function optionsOn({ snapshot }: Control, known: Set<string>): Element[] {
  const fresh = snapshot.elements.filter(
    ({ ref, label, point, tappable, role }) =>
      tappable &&
      point &&
      label &&
      !known.has(ref) &&
      !['field', 'dropdown', 'group'].includes(role),
  );
  const options = fresh.filter(({ role }) => role === 'option');
  if (options.length > 0) return options;
  const lists = snapshot.elements.filter(({ ref, scrollable }) => scrollable && !known.has(ref));
  const inList = fresh.filter(({ bounds }) =>
    lists.some((list) => containsRect(list.bounds, bounds)),
  );
  return inList.length > 0 ? inList : fresh;
}

function hasNewWindow(
  { snapshot: { window } }: Control,
  { window: old }: Control['snapshot'],
): boolean {
  return (window.dialog && !old.dialog) || window.covers.length > old.covers.length;
}

async function readAgain(control: Control): Promise<void> {
  await sleep(2 * POLL_MS, control.context.signal);
  await control.read();
}

/** Back is pressed only while a read shows the list, since it would otherwise leave the screen. */
async function close(control: Control, isOpen: () => boolean): Promise<void> {
  // A keyboard takes the first press.
  for (let presses = control.snapshot.window.keyboard ? 2 : 1; presses > 0 && isOpen(); presses--) {
    await sendKey(control.context, 'BACK', control.snapshot.display.id);
    await control.read();
  }
}
