import { quote } from '@thumbwright/core';
import { addDays } from 'date-fns/addDays';
import { format } from 'date-fns/format';
import { isValid } from 'date-fns/isValid';
import { parse } from 'date-fns/parse';
import { bad } from '../problems.ts';

/** In optics' order, so 01/02/2026 is in January. */
const INPUTS = ['M/d/yyyy', 'd/M/yyyy', 'yyyy-M-d', 'd-M-yyyy', 'yyyy/M/d'];
/** strftime's letters as date-fns writes them. */
const FIELDS = new Map(
  'Y=yyyy y=yy m=MM -m=M d=dd -d=d B=MMMM b=MMM A=EEEE a=EEE H=HH -H=H I=hh -I=h M=mm S=ss p=a F=yyyy-MM-dd %=%'
    .split(' ')
    .map((pair) => pair.split('=') as [string, string]),
);

/** `other` is set when the day and the month could be the other way round. */
export function readDate(text: string): { date: Date; other?: Date } {
  if (/^(today|now)$/i.test(text)) return { date: new Date() };
  const [date, other] = INPUTS.map((input) => parse(text, input, new Date())).filter(
    (each) => isValid(each) && each.getFullYear() >= 1000,
  );
  if (date) return { date, other: other?.getTime() === date.getTime() ? undefined : other };
  throw bad(`${quote(text, 40)} is not a date`, 'Write it as 2026-03-31, or today.');
}

export function readDays(change: string): number {
  if (/^(today|now)$/i.test(change)) return 0;
  const [, sign, days] = /^([+-]?)\s*(\d{1,6})\s*(?:days?)?$/i.exec(change) ?? [];
  if (days) return Number(`${sign}${days}`);
  throw bad(`${quote(change, 40)} is not a change of date`, 'Write +2 days, -1 day or today.');
}

export function writeDate(date: Date, days: number, pattern: string): string {
  return pattern.replace(/%(-?.?)/g, (whole, letter: string) => {
    const field = FIELDS.get(letter);
    if (field) return format(addDays(date, days), field);
    const known = [...FIELDS.keys()].map((each) => `%${each}`).join(' ');
    throw bad(`${quote(whole)} is not a date field`, `Use ${known}.`);
  });
}
