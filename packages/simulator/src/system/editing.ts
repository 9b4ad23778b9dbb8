import type { Field } from '../ui/view.ts';
import { characterOf, META } from './keycodes.ts';
import type { BackStackEntry } from './task.ts';

export function focusField(entry: BackStackEntry, field: Field): void {
  entry.field = field.name;
  entry.cursor = field.value.length;
  entry.allSelected = false;
}

/** Replaces the selection, or else the characters `from` up to `to`. */
function replace(
  entry: BackStackEntry,
  field: Field,
  from: number,
  to: number,
  text: string,
): void {
  const before = entry.allSelected ? '' : field.value.slice(0, Math.max(0, from));
  const after = entry.allSelected ? '' : field.value.slice(to);
  const room = (field.maxLength ?? Infinity) - before.length - after.length;
  const added = text.slice(0, Math.max(0, room));
  const edited = before + added + after;
  const value = field.format?.(edited) ?? edited;
  // A mask that adds or drops characters puts the cursor after the last letter or digit.
  entry.cursor =
    value.length === edited.length
      ? before.length + added.length
      : value.replace(/[^\p{L}\p{N}]+$/u, '').length;
  entry.allSelected = false;
  field.onChange(value);
}

/** Types text at the cursor. `fields` holds every field of the screen, in order. */
export function insert(entry: BackStackEntry, fields: Field[], field: Field, text: string): void {
  const fills = field.value.length + text.length === field.maxLength;
  replace(entry, field, entry.cursor, entry.cursor, text);
  const next = fields[fields.indexOf(field) + 1];
  if (field.advances && fills && next) focusField(entry, next);
}

/** Applies a key to the focused field. All fields have a single line. */
export function editWithKey(
  entry: BackStackEntry,
  fields: Field[],
  key: string,
  meta: number,
): void {
  const index = fields.findIndex(({ name }) => name === entry.field);
  const field = fields[index];
  const shift = (meta & META.SHIFT) !== 0;
  if (key === 'TAB') {
    const next = fields.at(shift ? Math.max(index, 0) - 1 : (index + 1) % fields.length);
    if (next) focusField(entry, next);
    return;
  }
  if (!field) return;

  const { cursor, allSelected } = entry;
  const end = field.value.length;
  const moves: Record<string, number> = {
    DPAD_LEFT: allSelected ? 0 : Math.max(0, cursor - 1),
    DPAD_RIGHT: allSelected ? end : Math.min(end, cursor + 1),
    MOVE_HOME: 0,
    MOVE_END: end,
  };
  const destination = moves[key];
  if (destination !== undefined) {
    entry.cursor = destination;
    entry.allSelected = false;
  } else if (key === 'DEL') replace(entry, field, cursor - 1, cursor, '');
  else if (key === 'FORWARD_DEL') replace(entry, field, cursor, cursor + 1, '');
  else if (key === 'ENTER' || key === 'NUMPAD_ENTER') {
    const next = fields[index + 1];
    if (field.onEnter) field.onEnter();
    else if (next) focusField(entry, next);
  } else if (meta & META.CTRL) {
    if (key === 'A') entry.allSelected = end > 0;
  } else {
    const character = characterOf(key, shift);
    if (character) insert(entry, fields, field, character);
  }
}
