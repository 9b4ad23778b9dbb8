// The parts of a clock face or a calendar. Android, Material and Compose lay them out alike.
import type { Element } from '@thumbwright/core';
import { daysOf, dialNumbersOf, numberOn } from './pickers.ts';
import { onOneLine } from './rects.ts';
import { shortId } from './text.ts';
import type { ElementTree } from './tree.ts';
import type { View } from './views.ts';

export interface Clock {
  /** The hours or the minutes, whichever the face shows now. */
  numbers: Map<number, Element>;
  /** The buttons that show the time, and that bring up the hours or the minutes. */
  hour: { element: Element; value: number };
  minute: { element: Element; value: number };
  /** AM and PM. A 24-hour clock has neither. */
  halves: Element[];
}

export interface Calendar {
  days: Map<number, Element>;
  /** The text that names the month, where the days' own descriptions may leave out the year. */
  heading: string;
  previous?: Element;
  next?: Element;
  /** Opens the list of years. */
  years?: Element;
}

/** The face of the picker that `picker` is. */
export function clockIn(tree: ElementTree, picker: Element): Clock | undefined {
  const { cells, others } = faceOf(tree, picker, dialNumbersOf);
  const numbers = new Map(cells.map(([view, element]) => [numberOn(view) ?? -1, element]));
  const selectors = others.flatMap((element) => {
    const digits = element.parts.find((part) => /^\d\d?$/.test(part));
    return element.tappable && digits ? { element, value: Number(digits) } : [];
  });
  const [hour, minute] = selectors
    .slice(0, 2)
    .sort((a, b) => a.element.bounds.left - b.element.bounds.left);
  if (!hour || !minute || !onOneLine(hour.element.bounds, minute.element.bounds)) return undefined;
  const halves = others
    .filter(({ checked, label }) => checked !== undefined && /^\D{2,12}$/.test(label))
    .slice(0, 2);
  halves.sort((a, b) => a.bounds.top - b.bounds.top || a.bounds.left - b.bounds.left);
  return { numbers, hour, minute, halves: halves.length === 2 ? halves : [] };
}

export function calendarIn(tree: ElementTree, picker: Element): Calendar | undefined {
  const { cells, others } = faceOf(tree, picker, daysOf);
  if (cells.length === 0) return undefined;
  const named = (id: RegExp, label: RegExp): Element | undefined =>
    others.find((each) => each.tappable && (id.test(shortId(each.id)) || label.test(each.label)));
  const years = others.find(({ tappable, label }) => tappable && /(?<!\d)\d{4}(?!\d)/.test(label));
  return {
    days: new Map(cells.map(([, element], at) => [at + 1, element])),
    heading: years?.label ?? '',
    previous: named(/^(prev|month_navigation_previous)$/, /previous month/i),
    next: named(/^(next|month_navigation_next)$/, /next month/i),
    years,
  };
}

/** The cells of a face, and the other elements of its window, the nearest in reading order first. */
function faceOf(
  { index, elements }: ElementTree,
  picker: Element,
  cellsOf: (view: View) => View[],
): { cells: [View, Element][]; others: Element[] } {
  const whole = index.entries.get(picker)?.view;
  const inside = whole ? index.views.slice(whole.index, whole.end) : [];
  const cells = (inside.map(cellsOf).find((views) => views.length > 0) ?? []).flatMap((view) => {
    const element = index.owners.get(view)?.element;
    return element ? [[view, element] as [View, Element]] : [];
  });
  const own = new Set(cells.map(([, element]) => element));
  const [first, last] = [
    elements.findIndex((each) => own.has(each)),
    elements.findLastIndex((each) => own.has(each)),
  ];
  const others = elements
    .map((element, at) => ({ element, distance: Math.max(first - at, at - last) }))
    .filter(
      ({ element }) =>
        !own.has(element) &&
        element !== picker &&
        index.entries.get(element)?.view.layer === whole?.layer,
    )
    .sort((a, b) => a.distance - b.distance)
    .map(({ element }) => element);
  return { cells, others: cells.length > 0 ? others : [] };
}
