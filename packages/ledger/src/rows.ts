import { isRecord, parseJson } from '@thumbwright/core';
const FORMAT_VERSION = 1;

/** A claim on the budget, written before the call. */
export interface ReserveRow {
  type: 'reserve';
  id: string;
  time: number;
  /** What the call counts as until its cost is known. */
  heldUsd: number | null;
  /** The caller had no estimate, so `heldUsd` comes from earlier calls. */
  guessed: boolean;
  pid?: number;
  host?: string;
}

/** The outcome of a call. mobile-mcp-opengl writes such rows, without an id or a provider. */
export interface SettleRow {
  type: 'settle';
  id?: string;
  time: number;
  costUsd: number | null;
  failed: boolean;
  provider?: string;
  model?: string;
}

/** What the ledger reads from a line. A line also holds fields that only people read. */
export type Row =
  | ReserveRow
  | SettleRow
  | { type: 'withdraw'; id: string }
  | { type: 'newer'; time: number }
  | { type: 'bad' };

const BAD: Row = { type: 'bad' };

// Quotes inside JSON strings are escaped, so this can only be the start of one of our rows.
const ROW_START = /(?=\{"v":\d)/;
const ISO_TIME =
  /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/i;

export function formatRow(type: string, time: number, fields: object): string {
  const timestamp = new Date(time).toISOString();
  return JSON.stringify({ v: FORMAT_VERSION, type, timestamp, ...fields });
}

/** A line holds one row, unless a row was appended straight after one that was cut short. */
export function parseLine(line: string): Row[] {
  // A power cut can leave a run of zero bytes. `trim` also drops a byte order mark.
  const text = line.replaceAll('\0', '').trim();
  if (!text) return [];
  const row = parseRow(text);
  return row === BAD ? text.split(ROW_START).map(parseRow) : [row];
}

function parseRow(text: string): Row {
  const fields = parseJson(text);
  if (!isRecord(fields)) return BAD;
  const time = timeOf(fields.timestamp);
  if (Number.isNaN(time)) return BAD;
  if (typeof fields.v === 'number' && fields.v > FORMAT_VERSION) return { type: 'newer', time };

  const id = textOf(fields.id);
  switch (fields.type ?? 'settle') {
    case 'reserve': {
      const heldUsd = amountOf(fields.heldUsd);
      if (id === undefined || heldUsd === undefined) return BAD;
      const guessed = amountOf(fields.estimateUsd) === null;
      const pid = typeof fields.pid === 'number' ? fields.pid : undefined;
      return { type: 'reserve', id, time, heldUsd, guessed, pid, host: textOf(fields.host) };
    }
    case 'settle': {
      const costUsd = amountOf(fields.costUsd);
      if (costUsd === undefined) return BAD;
      const [provider, model] = [textOf(fields.provider), textOf(fields.model)];
      const failed = typeof fields.error === 'string';
      return { type: 'settle', id, time, costUsd, failed, provider, model };
    }
    case 'withdraw':
      return id === undefined ? BAD : { type: 'withdraw', id };
    default:
      return BAD;
  }
}

function textOf(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

/** Null for an unknown amount, undefined for something that is not an amount. */
function amountOf(value: unknown): number | null | undefined {
  if (value === null || value === undefined) return null;
  const amount = typeof value === 'string' && value.trim() ? Number(value) : value;
  return isAmount(amount) ? amount : undefined;
}

export function isAmount(value: unknown): value is number {
  return typeof value === 'number' && Number.isFinite(value) && value >= 0;
}

/** Reads only ISO 8601, as UTC unless it names a zone: `Date.parse` alone would guess local time. */
function timeOf(value: unknown): number {
  const match = typeof value === 'string' ? ISO_TIME.exec(value.trim()) : null;
  return match ? Date.parse(`${match[1]}T${match[2] ?? '00:00'}${match[3] ?? 'Z'}`) : NaN;
}
