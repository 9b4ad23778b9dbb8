import type { Display } from '../system/display.ts';
import type { Phone } from '../system/phone.ts';

export type Fields = Record<string, unknown>;

/** A request that the agent answers with an error. */
export class Refused extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

/** One request while it runs. */
export interface Job {
  fields: Fields;
  signal: AbortSignal;
  /** Whether any of its events has gone out. */
  sent: boolean;
}

export interface Reply {
  ok: object;
  body?: Buffer;
}

export const LONGEST_MS = 600_000;

export const bad = (message: string): Refused => new Refused('BAD_ARGUMENT', message);

export function numberIn(fields: Fields, name: string, least: number, most: number): number {
  const value = fields[name];
  if (typeof value === 'number' && value >= least && value <= most) return value;
  throw bad(`${name} must be a number from ${least} to ${most}`);
}

export function textIn(fields: Fields, name: string): string {
  const value = fields[name];
  if (typeof value === 'string') return value;
  throw bad(`${name} must be a text`);
}

export function listIn<Item>(fields: Fields, name: string, most: number): Item[] {
  const value = fields[name];
  if (Array.isArray(value) && value.length >= 1 && value.length <= most) return value as Item[];
  throw bad(`${name} must be a list of 1 to ${most}`);
}

/** The focused one, unless the request names another. */
export function displayIn(phone: Phone, fields: Fields): Display {
  if (fields.display === undefined) return phone.focusedDisplay;
  const id = numberIn(fields, 'display', 0, 2 ** 31 - 1);
  const display = phone.display(id);
  if (!display) throw new Refused('UNKNOWN_DISPLAY', `there is no display ${id}`);
  return display;
}
