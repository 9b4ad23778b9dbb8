// Sets a date picker: its wheels, or the calendar of Android, Material or Compose.
import { badArgument, centerOf, containsRect, quote, type Element } from '@thumbwright/core';
import { calendarIn, type Calendar } from '@thumbwright/ui-tree';
import type { Control, Setting } from './control.ts';
import { searchOptions } from './option-list.ts';
import { setInTurn, wheelsOf } from './wheels.ts';
import { monthNamed, quantityOf } from './words.ts';

/** A date that is further off than this many months is reached through the list of years. */
const MAX_PAGES = 14;

interface Day {
  year: number;
  month: number;
  day: number;
}

export async function setDate(control: Control, text: string): Promise<Setting> {
  const [year = 0, month = 0, day = 0] = /^\d{4}-\d\d?-\d\d?$/.test(text.trim())
    ? text.split('-').map(Number)
    : [];
  const date = new Date(Date.UTC(year, month - 1, day));
  if (date.getUTCMonth() !== month - 1 || date.getUTCDate() !== day) {
    throw badArgument(`${quote(text, 60)} is not a date`, 'Write it as 2027-03-15.');
  }
  const wheels = wheelsOf(control);
  if (wheels.size === 0) return setCalendar(control, text, { year, month, day });

  // The day comes last, since the year and the month decide which days there are.
  const wanted = { Year: year, Month: month, Day: day };
  await setInTurn(control, text, wheels, wanted);
  const holds = ([name, number]: [string, number]): boolean => {
    const shown = wheels.get(name)?.wheel.value;
    return shown === undefined || (monthNamed(shown) ?? quantityOf(shown)?.amount) === number;
  };
  const value = control.element.value ?? text;
  if (Object.entries(wanted).every(holds)) return { value };
  throw control.mismatch(text, value);
}

async function setCalendar(control: Control, text: string, wanted: Day): Promise<Setting> {
  const calendar = (): Calendar => {
    const found = calendarIn(control.tree, control.element);
    if (!found) throw control.unconfirmed('shows no calendar that can be read');
    return found;
  };
  const pagesTo = ({ year, month }: Omit<Day, 'day'>): number => {
    const shown = monthOf(calendar());
    if (!shown) throw control.unconfirmed('does not name its month in a way that can be read');
    return 12 * (year - shown.year) + month - shown.month;
  };
  const turnTo = async (goal: Omit<Day, 'day'>): Promise<boolean> => {
    for (let pages = pagesTo(goal); pages !== 0;) {
      control.throwIfOutOfTime();
      const arrow = pages > 0 ? calendar().next : calendar().previous;
      if (!arrow || arrow.disabled) return false;
      await control.press(arrow, Math.min(Math.abs(pages), MAX_PAGES));
      const left = pagesTo(goal);
      if (left === pages) return false;
      pages = left;
    }
    return true;
  };

  const goTo = async (goal: Omit<Day, 'day'>): Promise<boolean> => {
    for (let pages = pagesTo(goal); Math.abs(pages) > MAX_PAGES;) {
      const { years } = calendar();
      if (years) await chooseYear(control, years, text, goal.year, pages);
      const left = pagesTo(goal);
      if (Math.abs(left) >= Math.abs(pages)) break;
      pages = left;
    }
    return turnTo(goal);
  };

  const first = monthOf(calendar());
  const chosenDay = (): [number, Element] | undefined =>
    [...calendar().days].find(([, { selected, checked }]) => selected || checked);
  const [held, firstDay] = [control.element.value, chosenDay()?.[0]];
  const cell = (): Element | undefined => calendar().days.get(wanted.day);
  const day = (await goTo(wanted)) ? cell() : undefined;
  if (!day || day.disabled) {
    const open = [...calendar().days]
      .filter(([, { disabled }]) => !disabled)
      .map(([number]) => number);
    const shown = monthOf(calendar());
    if (first) await goTo(first);
    // Android's own calendar moves the chosen date along with the year.
    const back = control.element.value !== held && firstDay && calendar().days.get(firstDay);
    if (back) await control.press(back);
    const { value } = control.element;
    if (value && value !== held) throw control.mismatch(text, value);
    const nearest = `${shown?.year}-${String(shown?.month).padStart(2, '0')}`;
    throw control.noSuchValue(text, `in ${nearest} the days ${open.join(', ') || 'all disabled'}`);
  }
  await control.press(day);
  const after =
    calendarIn(control.tree, control.element) && pagesTo(wanted) === 0 ? cell() : undefined;
  if (!after) return { value: text, unread: 'the calendar is no longer on the screen' };
  if (after.selected || after.checked) return { value: text };
  const chosen = chosenDay()?.[1];
  if (chosen) throw control.mismatch(text, chosen.label);
  return { value: text, unread: 'the calendar does not mark its chosen day' };
}

async function chooseYear(
  control: Control,
  opener: Element,
  text: string,
  year: number,
  pages: number,
): Promise<void> {
  const yearOf = ({ label }: Element): number => Number(/\b\d{4}\b/.exec(label)?.[0]);
  control.hasOpenList = true;
  await control.press(opener);
  const options = (): Element[] =>
    control.snapshot.elements.filter(
      (each) =>
        each.bounds.top >= centerOf(opener.bounds).y &&
        each.tappable &&
        each.point &&
        /^\D*(\d{4}\D*)+$/.test(each.label),
    );
  const off = (each: Element): number => Math.abs(yearOf(each) - year);
  const pick = (shown: Element[]): Element | undefined =>
    shown
      .filter((each) => off(each) === 0 || isHeldByPage(control))
      .sort((a, b) => off(a) - off(b))[0];
  const first = pages > 0 ? 'up' : 'down';
  const { option, seen } = await searchOptions(control, { options, pick, first, oneWay: true });
  // Android closes the list with a tap on the date, and the others with one on the button that opened it.
  const closer =
    option ??
    control.snapshot.elements.find(({ id }) => id.endsWith('/date_picker_header_date')) ??
    control.findAgain(opener);
  if (closer) await control.press(closer);
  control.hasOpenList = !closer;
  if (option) return;
  const end = /\d{4}/.exec(seen.at(pages > 0 ? -1 : 0) ?? '')?.[0];
  throw end
    ? control.noSuchValue(text, `years ${pages > 0 ? 'up to' : 'from'} ${end}`)
    : control.unconfirmed('shows no years that can be read');
}

/**
 * A page takes every swipe from Android's list of years, which is a ListView. That list opens around
 * the chosen year, so choosing the nearest one in sight gets there in steps.
 */
function isHeldByPage({ snapshot: { elements } }: Control): boolean {
  const list = elements.find(({ id }) => id.endsWith('/date_picker_year_picker'));
  return elements.some(
    (page) => list && page !== list && page.scrollable && containsRect(page.bounds, list.bounds),
  );
}

/** The month that a calendar shows, from the descriptions of its days and from its heading. */
function monthOf({ days, heading }: Calendar): Omit<Day, 'day'> | undefined {
  const text = `${days.get(15)?.label ?? ''} ${heading}`;
  const year = /(?<!\d)\d{4}(?!\d)/.exec(text)?.[0];
  // A weekday's short name may be a month's in another language, and comes first.
  const named = (text.match(/[\p{L}\p{M}]{3,}/gu) ?? [])
    .map(monthNamed)
    .findLast((month) => month !== undefined);
  const month = named ?? /(\d{1,2})\s?[月월]/.exec(text)?.[1];
  return year && month ? { year: Number(year), month: Number(month) } : undefined;
}
