import { createRequire } from 'node:module';
import { quote } from '@thumbwright/core';
import { bad } from '../problems.ts';

type DateFns = typeof import('date-fns');

/** date-fns takes 300 ms to load, so only a suite that has dates loads it. */
const dateFns = (): DateFns => createRequire(import.meta.url)('date-fns') as DateFns;

const INPUTS = [
  ...['/', '-', '.'].flatMap((mark) =>
    ['M_d_yyyy', 'd_M_yyyy', 'yyyy_M_d'].map((order) => order.replaceAll('_', mark)),
  ),
  'd MMMM yyyy',
  'MMMM d, yyyy',
];
/** strftime's letters as date-fns writes them. */
const FIELDS = new Map(
  'Y=yyyy y=yy m=MM -m=M d=dd -d=d B=MMMM b=MMM A=EEEE a=EEE H=HH -H=H I=hh -I=h M=mm S=ss p=a F=yyyy-MM-dd %=%'
    .split(' ')
    .map((pair) => pair.split('=') as [string, string]),
);

/** `pattern` is the strftime format of the text. Without it, the text must have only one reading. */
export function readDate(text: string, pattern?: string): Date {
  if (/^(today|now)$/i.test(text)) return new Date();
  const { format, isValid, parse } = dateFns();
  const [date, other] = (pattern === undefined ? INPUTS : [inputFormat(pattern)])
    .map((input) => parse(text, input, new Date()))
    .filter((each) => isValid(each) && each.getFullYear() >= 1000);
  if (!date && pattern !== undefined) {
    const cause = `${quote(text, 40)} is not a date in the format ${quote(pattern, 40)}`;
    throw bad(cause, 'Check the date and input_format.');
  }
  if (!date) {
    const hint = 'Write it as 2026-03-31 or today, or add a cell such as input_format=%d/%m/%y.';
    throw bad(`${quote(text, 40)} is not a date`, hint);
  }
  if (!other || other.getTime() === date.getTime()) return date;
  const readings = [date, other].map((each) => format(each, 'd MMMM')).join(' or ');
  const mark = /\D/.exec(text)?.[0] ?? '/';
  const cells = ['%m_%d_%Y', '%d_%m_%Y'].map(
    (each) => `input_format=${each.replaceAll('_', mark)}`,
  );
  const hint = `Add the cell ${cells.join(' or ')}.`;
  throw bad(`${quote(text, 40)} could be ${readings}`, hint);
}

/** A strftime format as date-fns parses it. */
export function inputFormat(pattern: string): string {
  const wanted = [/%[YyF]/, /%(-?m|[BbF])/, /%(-?d|F)/];
  const fields = pattern.match(/%-?./g) ?? [];
  if (new Set(fields).size < fields.length || !wanted.every((field) => field.test(pattern))) {
    const cause = `the input_format ${quote(pattern, 40)} does not have one year, month and day`;
    throw bad(cause, 'Write one such as %d/%m/%Y.');
  }
  return pattern.replace(/%(-?.?)|[^%]+/g, (whole, letter?: string) =>
    letter === undefined ? `'${whole.replaceAll("'", "''")}'` : fieldOf(letter),
  );
}

export function readDays(change: string): number {
  if (/^(today|now)$/i.test(change)) return 0;
  const [, sign, days] = /^([+-]?)\s*(\d{1,6})\s*(?:days?)?$/i.exec(change) ?? [];
  if (days) return Number(`${sign}${days}`);
  throw bad(`${quote(change, 40)} is not a change of date`, 'Write +2 days, -1 day or today.');
}

export function writeDate(date: Date, days: number, pattern: string): string {
  if (!pattern.includes('%')) {
    const hint = 'Write one such as %d/%m/%Y. In YAML, quote a change such as "+2 days".';
    throw bad(`the format ${quote(pattern, 40)} has no date field`, hint);
  }
  const { addDays, format } = dateFns();
  return pattern.replace(/%(-?.?)/g, (_, letter: string) =>
    format(addDays(date, days), fieldOf(letter)),
  );
}

function fieldOf(letter: string): string {
  const field = FIELDS.get(letter);
  if (field) return field;
  const known = [...FIELDS.keys()].map((each) => `%${each}`).join(' ');
  throw bad(`${quote(`%${letter}`)} is not a date field`, `Use ${known}.`);
}
