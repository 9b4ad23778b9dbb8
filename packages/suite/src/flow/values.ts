// The values of expressions, which follow Python's.
import { isRecord, parseJson, quote } from '@thumbwright/core';
import { bad } from '../problems.ts';

/** Longer runs of digits are identifiers, which a double cannot tell apart. */
const NUMERIC = /^[+-]?(\d{1,15}(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** Text from a variable or a table, whose type depends on the other operand. */
export class Cell {
  readonly text: string;
  /** The column of a table that it comes from. */
  readonly origin?: string;

  constructor(text: string, origin?: string) {
    this.text = text;
    this.origin = origin;
  }
}

const badExpression = (cause: string): Error =>
  bad(cause, 'Check the expression and its variables.');

/**
 * A cell is text if the other operand is text. Otherwise it is the number, boolean or list that it
 * spells.
 */
function coerce(value: unknown, other?: unknown): unknown {
  if (!(value instanceof Cell)) return value;
  const { text } = value;
  if (typeof other === 'string') return text;
  if (NUMERIC.test(text.trim())) return Number(text);
  // A spreadsheet may write 1,5 for 1.5, but 1,500 could be either of two numbers.
  if (value.origin && /^-?\d{1,15},\d{1,2}$/.test(text)) return Number(text.replace(',', '.'));
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === 'true';
  return text.startsWith('[') ? (parseJson(text) ?? text) : text;
}

export function isTrue(given: unknown): boolean {
  const value = coerce(given);
  return typeof value === 'object' && value !== null ? lengthOf(value) > 0 : Boolean(value);
}

export function lengthOf(given: unknown): number {
  const value = given instanceof Cell && !given.text.startsWith('[') ? given.text : coerce(given);
  if (typeof value === 'string') return Array.from(value).length;
  if (typeof value === 'object' && value !== null) return Object.keys(value).length;
  throw badExpression(`${show(value)} has no length`);
}

/** A value as a variable stores it. */
export function toText(value: unknown): string {
  if (value instanceof Cell) return value.text;
  if (typeof value === 'string') return value;
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (value === null) return 'None';
  return JSON.stringify(value, (_, each: unknown) => coerce(each));
}

const show = (value: unknown): string => quote(toText(value), 40);

export function numberOf(given: unknown): number {
  const value = coerce(typeof given === 'string' ? new Cell(given) : given);
  if (typeof value === 'number' || typeof value === 'boolean') return Number(value);
  const origin = given instanceof Cell ? given.origin : undefined;
  const blank = toText(given).trim() === '';
  if (origin)
    throw badExpression(`${origin} is ${blank ? 'blank' : show(given)}, and a number is needed`);
  throw badExpression(`${show(given)} is not a number`);
}

function pair(a: unknown, b: unknown): [unknown, unknown] {
  return [coerce(a, coerce(b)), coerce(b, coerce(a))];
}

function equal(a: unknown, b: unknown): boolean {
  const [x, y] = pair(a, b);
  if (!Array.isArray(x) || !Array.isArray(y)) return JSON.stringify(x) === JSON.stringify(y);
  return x.length === y.length && x.every((item, at) => equal(item, y[at]));
}

function order(a: unknown, b: unknown): number {
  const [x, y] = pair(a, b);
  if (typeof x !== 'string' || typeof y !== 'string' || (NUMERIC.test(x) && NUMERIC.test(y))) {
    return numberOf(a) - numberOf(b);
  }
  return Number(x > y) - Number(x < y);
}

function contains(item: unknown, given: unknown): boolean {
  const whole = coerce(given);
  if (Array.isArray(whole)) return whole.some((each) => equal(item, each));
  return isRecord(whole)
    ? Object.hasOwn(whole, toText(item))
    : toText(given).includes(toText(item));
}

type Operator<T> = (a: unknown, b: unknown) => T;

export const COMPARISONS = new Map<string, Operator<boolean>>([
  ['==', equal],
  ['is', equal],
  ['!=', (a, b) => !equal(a, b)],
  ['is not', (a, b) => !equal(a, b)],
  ['<', (a, b) => order(a, b) < 0],
  ['<=', (a, b) => order(a, b) <= 0],
  ['>', (a, b) => order(a, b) > 0],
  ['>=', (a, b) => order(a, b) >= 0],
  ['in', contains],
  ['not in', (a, b) => !contains(a, b)],
]);

function numeric(work: (x: number, y: number) => number): Operator<number> {
  return (a, b) => {
    const result = work(numberOf(a), numberOf(b));
    if (Number.isFinite(result)) return result;
    throw badExpression('the expression divides by zero, or its result is too large');
  };
}

function add(a: unknown, b: unknown): unknown {
  const [x, y] = pair(a, b);
  if (typeof x === 'string' && typeof y === 'string') return x + y;
  if (Array.isArray(x) && Array.isArray(y)) return x.concat(y);
  return numberOf(a) + numberOf(b);
}

export const SUMS = new Map<string, Operator<unknown>>([
  ['+', add],
  ['-', numeric((x, y) => x - y)],
]);
export const PRODUCTS = new Map<string, Operator<unknown>>([
  ['*', numeric((x, y) => x * y)],
  ['/', numeric((x, y) => x / y)],
  ['//', numeric((x, y) => Math.floor(x / y))],
  ['%', numeric((x, y) => x - y * Math.floor(x / y))],
]);
export const power = numeric((x, y) => x ** y);
