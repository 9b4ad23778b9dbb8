import type { Display } from '../system/display.ts';
import type { Phone } from '../system/phone.ts';

export type Fields = Record<string, unknown>;

/** A request that the agent answers with an error. */
export class RequestError extends Error {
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
  /** Whether any of the request's input events has been injected. */
  sent: boolean;
  /** Tells the client of something before the answer. */
  notify: (notice: object) => void;
}

export interface Reply {
  ok: object;
  body?: Buffer;
}

export const MAX_DURATION_MS = 600_000;

export const badArgument = (message: string): RequestError =>
  new RequestError('BAD_ARGUMENT', message);

export function numberIn(fields: Fields, name: string, least: number, most: number): number {
  const value = fields[name];
  if (typeof value === 'number' && value >= least && value <= most) return value;
  throw badArgument(`${name} must be a number from ${least} to ${most}`);
}

export const durationIn = (fields: Fields, name: string): number =>
  numberIn(fields, name, 0, MAX_DURATION_MS);

export function textIn(fields: Fields, name: string): string {
  const value = fields[name];
  if (typeof value === 'string') return value;
  throw badArgument(`${name} must be a text`);
}

export function listIn<Item>(fields: Fields, name: string, most: number): Item[] {
  const value = fields[name];
  if (Array.isArray(value) && value.length >= 1 && value.length <= most) return value as Item[];
  throw badArgument(`${name} must be a list of 1 to ${most}`);
}

/** The display that the request names, or else the focused one. */
export function displayIn(phone: Phone, fields: Fields): Display {
  if (fields.display === undefined) return phone.focusedDisplay;
  const id = numberIn(fields, 'display', 0, 2 ** 31 - 1);
  const display = phone.display(id);
  if (!display || display.panel.mirror)
    throw new RequestError('UNKNOWN_DISPLAY', `there is no display ${id}`);
  return display;
}
