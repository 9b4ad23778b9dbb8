import type { Field } from '../ui/view.ts';
import { characterOf, META } from './keycodes.ts';
import type { Visit } from './tasks.ts';

export function focusField(visit: Visit, field: Field): void {
  visit.field = field.name;
  visit.cursor = field.value.length;
  visit.allSelected = false;
}

/** Replaces the selection, or else the characters `from` up to `to`. */
function replace(visit: Visit, field: Field, from: number, to: number, text: string): void {
  const before = visit.allSelected ? '' : field.value.slice(0, Math.max(0, from));
  const after = visit.allSelected ? '' : field.value.slice(to);
  const room = (field.maxLength ?? Infinity) - before.length - after.length;
  const added = text.slice(0, Math.max(0, room));
  const edited = before + added + after;
  const value = field.format?.(edited) ?? edited;
  // A mask that adds or drops characters puts the cursor after the last letter or digit.
  visit.cursor =
    value.length === edited.length
      ? before.length + added.length
      : value.replace(/[^\p{L}\p{N}]+$/u, '').length;
  visit.allSelected = false;
  field.onChange(value);
}

/** `fields` are all those of the screen, in order. */
export function insert(visit: Visit, fields: Field[], field: Field, text: string): void {
  const fills = field.value.length + text.length === field.maxLength;
  replace(visit, field, visit.cursor, visit.cursor, text);
  const next = fields[fields.indexOf(field) + 1];
  if (field.advances && fills && next) focusField(visit, next);
}

/** What a key does in the focused one of a screen's single-line fields. */
export function editWithKey(visit: Visit, fields: Field[], key: string, meta: number): void {
  const index = fields.findIndex(({ name }) => name === visit.field);
  const field = fields[index];
  const shift = (meta & META.SHIFT) !== 0;
  if (key === 'TAB') {
    const next = fields.at(shift ? Math.max(index, 0) - 1 : (index + 1) % fields.length);
    if (next) focusField(visit, next);
    return;
  }
  if (!field) return;

  const { cursor, allSelected } = visit;
  const end = field.value.length;
  const moves: Record<string, number> = {
    DPAD_LEFT: allSelected ? 0 : Math.max(0, cursor - 1),
    DPAD_RIGHT: allSelected ? end : Math.min(end, cursor + 1),
    MOVE_HOME: 0,
    MOVE_END: end,
  };
  const destination = moves[key];
  if (destination !== undefined) {
    visit.cursor = destination;
    visit.allSelected = false;
  } else if (key === 'DEL') replace(visit, field, cursor - 1, cursor, '');
  else if (key === 'FORWARD_DEL') replace(visit, field, cursor, cursor + 1, '');
  else if (key === 'ENTER' || key === 'NUMPAD_ENTER') {
    const next = fields[index + 1];
    if (field.onEnter) field.onEnter();
    else if (next) focusField(visit, next);
  } else if (meta & META.CTRL) {
    if (key === 'A') visit.allSelected = end > 0;
  } else {
    const character = characterOf(key, shift);
    if (character) insert(visit, fields, field, character);
  }
}
