// Android's NumberPicker, and the date and time pickers that are made of wheels, a dial or a calendar.
import type { Rect } from '@thumbwright/core';
import { heightOf } from './rects.ts';
import { shortId } from './text.ts';
import { containsView, type View } from './views.ts';

/** A button that turns a wheel by one value. The oldest themes do not show which value. */
export interface WheelButton {
  bounds: Rect;
  value?: string;
}

export interface Wheel {
  value: string;
  /** Absent at an end of a wheel that does not wrap. */
  previous?: WheelButton;
  next?: WheelButton;
  /** A button may be missing only because it is scrolled out of sight. */
  isCut: boolean;
}

/** Android's pickers are known by their class, and Material's and Compose's by their face. */
export function markPickers(views: readonly View[]): void {
  let marked: View | undefined;
  for (const view of views) {
    if (!view.visible || view.inWeb) continue;
    const [numbers, days] = [dialNumbersOf(view), daysOf(view)];
    for (const cell of [...numbers, ...days]) cell.isCell = true;
    if (marked && containsView(marked, view)) continue;
    const { className } = view.node;
    if (className.endsWith('.TimePicker') || numbers.length > 0) view.picks = 'time';
    else if (className.endsWith('.DatePicker') || days.length > 0) view.picks = 'date';
    else continue;
    marked = view;
  }
}

export function descendantsOf(view: View): View[] {
  return view.children.flatMap((child) => [child, ...descendantsOf(child)]);
}

/**
 * A wheel is a field between two buttons, which show the values on either side. See
 * NumberPicker.AccessibilityNodeProviderImpl:
 * https://android.googlesource.com/platform/frameworks/base/+/android-15.0.0_r36/core/java/android/widget/NumberPicker.java
 */
export function wheelOf({ children, rect }: View): Wheel | undefined {
  const at = children.findIndex(({ widget }) => widget === 'field');
  const input = children[at];
  if (!input) return undefined;
  const [above, below] = [children[at - 1], children[at + 1]].map((button) =>
    button?.visible ? { bounds: button.rect, value: button.node.text || undefined } : undefined,
  );
  // The oldest themes have the plus button on top.
  const isFlipped = children.some(({ node }) => shortId(node.id) === 'increment');
  const [previous, next] = isFlipped ? [below, above] : [above, below];
  const room = heightOf(input.node.bounds) / 2;
  const isCut =
    (!above && input.rect.top - rect.top < room) ||
    (!below && rect.bottom - input.rect.bottom < room);
  return { value: input.node.text, previous, next, isCut };
}

/** The wheels of a date or time picker have no names in the tree, and the language sets their order. */
export function wheelNameOf(view: View): string | undefined {
  let picker = view.parent;
  while (picker && !picker.picks) picker = picker.parent;
  if (!picker) return undefined;
  const valueOf = (wheel: View): string => wheelOf(wheel)?.value ?? '';
  const wheels = descendantsOf(picker).filter(({ widget }) => widget === 'wheel');
  const numeric = wheels.filter((wheel) => /\d/.test(valueOf(wheel)));
  if (picker.picks === 'time') return ['Hour', 'Minute'][numeric.indexOf(view)] ?? 'AM/PM';
  const isYear = (wheel: View): boolean => /\d{4}/.test(valueOf(wheel));
  if (isYear(view)) return 'Year';
  if (!numeric.includes(view)) return 'Month';
  const [first, second] = numeric.filter((wheel) => !isYear(wheel));
  // Where months are numbers, the year comes first and the day last, or the other way round.
  const isDayFirst = wheels.some(isYear) && wheels.findIndex(isYear) > 0;
  return !second || (view === first) === isDayFirst ? 'Day' : 'Month';
}

/** What a whole date or time picker shows: its header, or else its wheels. */
export function shownByPicker(view: View): string {
  const inside = descendantsOf(view).filter(({ visible }) => visible);
  const wheels = inside.flatMap(
    (inner) => (inner.widget === 'wheel' && wheelOf(inner)?.value) || [],
  );
  const textOf = (...ids: string[]): string[] =>
    inside.filter(({ node }) => ids.includes(shortId(node.id))).map(({ node }) => node.text);
  if (view.picks === 'date') {
    const header = [...textOf('date_picker_header_date'), ...textOf('date_picker_header_year')];
    return (wheels.length > 0 ? wheels : header).join(' ');
  }
  const [hour, minute, ...half] = wheels.length > 0 ? wheels : textOf('hours', 'minutes');
  const checked = inside.filter(({ widget, node }) => widget === 'radio' && node.checked);
  if (hour === undefined || minute === undefined) return '';
  return [`${hour}:${minute}`, ...half, ...checked.map(({ node }) => node.text)].join(' ');
}

const MIN_DIAL_NUMBERS = 12;
/** Compose trims the bounds of numbers that overlap, which moves their centres off the ring. */
const RING_SHARE = 0.85;

/** The numbers of a clock face, which lie in a ring or two, or none if the view is no such face. */
export function dialNumbersOf(view: View): View[] {
  if (view.children.length < MIN_DIAL_NUMBERS || view.children.length > 3 * MIN_DIAL_NUMBERS)
    return [];
  const numbers = view.children.filter((child) => numberOn(child) !== undefined);
  if (numbers.length < MIN_DIAL_NUMBERS) return [];
  const xs = numbers.map(({ rect }) => (rect.left + rect.right) / 2);
  const ys = numbers.map(({ rect }) => (rect.top + rect.bottom) / 2);
  const middleOf = (all: number[]): number => (Math.min(...all) + Math.max(...all)) / 2;
  const [x, y] = [middleOf(xs), middleOf(ys)];
  const radii = xs.map((each, at) => Math.hypot(each - x, (ys[at] ?? 0) - y));
  const outer = Math.max(...radii);
  const onRing = radii.filter((radius) => radius > RING_SHARE * outer).length;
  const isRound =
    Math.max(...xs) - x > RING_SHARE * outer && Math.max(...ys) - y > RING_SHARE * outer;
  return isRound && onRing >= MIN_DIAL_NUMBERS ? numbers : [];
}

const MIN_DAYS = 28;

/** The days of a month, from the first, or none if the view's children are not such a grid. */
export function daysOf(view: View): View[] {
  if (view.children.length < MIN_DAYS) return [];
  const days: View[] = [];
  for (const child of view.children) {
    const { text, description } = child.node;
    // A grid of numbers is a calendar only if they are described as dates.
    if (!child.visible || !/\p{L}/u.test(text + description)) continue;
    const numbers = `${text} ${description}`.match(/\d+/g) ?? [];
    if (numbers.map(Number).includes(days.length + 1)) days.push(child);
  }
  const [first, second, eighth] = [0, 1, 7].map((at) => days[at]?.rect.left);
  const isWeekly = Math.abs((first ?? 0) - (eighth ?? 0)) <= 2 && first !== second;
  return days.length >= MIN_DAYS && days.length <= 31 && isWeekly ? days : [];
}

/** Compose describes a number on a child of the view that takes the tap. */
export function numberOn({ node, visible }: View): number | undefined {
  const words = node.text || node.description || (node.children[0]?.description ?? '');
  const digits = visible ? /\d+/.exec(words)?.[0] : undefined;
  return digits === undefined ? undefined : Number(digits);
}
