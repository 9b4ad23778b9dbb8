import { resolve } from 'node:path';
import {
  asError,
  counted,
  didYouMean,
  isRecord,
  parseJson,
  quote,
  simplify,
} from '@thumbwright/core';
import type { HostAccess } from '../host.ts';
import { bad } from '../problems.ts';
import { readTable } from '../project/table.ts';
import { isSameName, lookUp, readText, textOf } from '../project/text.ts';
import { interpolate, parseExpression, type Expression, type Scope } from './expression.ts';
import { Cell, isTrue } from './values.ts';

interface DataRow {
  cells: Map<string, string>;
  /** Such as `users.csv:3`. */
  location: string;
  /** Set when the row has too few cells, which may then stand in the wrong columns. */
  short?: Error;
}

export function readVariable(name: string, host: HostAccess): string {
  const value = host.variable(name);
  if (value !== undefined) return value;
  throw bad(`the environment variable ${quote(name, 60)} is not set`, 'Set it before the run.');
}

/** The text of `ENV:NAME`, of a file in the project, or of JSON written in place. */
export async function readSource(source: string, root: string, host: HostAccess): Promise<string> {
  if (source.startsWith('ENV:')) return readVariable(source.slice(4).trim(), host);
  if (source.startsWith('[')) return source;
  if (/\.(csv|tsv|json)$/i.test(source)) {
    return readText(await host.locate(resolve(root, source.replaceAll('\\', '/'))));
  }
  throw bad(`${quote(source, 80)} is no source of data`, 'Give a .csv or .json file, or ENV:NAME.');
}

/** A query has parts between semicolons: `select=a,b`, and filters that must all hold. */
export function parseQuery(query: string): { select: string[]; filters: Expression[] } {
  const parts = (query.match(/(?:'[^']*'|"[^"]*"|[^;])+/g) ?? []).map((part) => part.trim());
  const selects = parts.filter((part) => /^select\s*=(?!=)/i.test(part));
  const filters = parts.filter((part) => part && !selects.includes(part));
  return {
    select: selects.flatMap((part) => part.replace(/^[^=]*=/, '').split(',')).map((c) => c.trim()),
    filters: filters.map((filter) => {
      const [, column, value = ''] = /^([\p{L}\p{N}_. ]+?)\s*=(?!=)\s*(.*)$/u.exec(filter) ?? [];
      const literal = /^['"]/.test(value) ? value : JSON.stringify(value);
      const written = column === undefined ? filter : `\`${column}\` == ${literal}`;
      return parseExpression(written, (word) => /^[\p{L}\p{N}_]/u.test(word));
    }),
  };
}

/** The rows of a source, or undefined for a variable of the environment that is one plain value. */
export function readData(
  source: string,
  text: string,
  query: string,
  wanted: string[],
): DataRow[] | undefined {
  const name = source.startsWith('[') ? 'the list' : source;
  const json = parseJson(text);
  if (json === undefined && (/\.json$/i.test(source) || source.startsWith('['))) {
    throw bad(`${quote(name, 80)} is not valid JSON`, 'Check its commas and quotes.');
  }
  if (typeof json === 'object' && json !== null) return jsonRows(json, name);
  return source.startsWith('ENV:') && query === '' ? undefined : csvRows(text, wanted, name);
}

/** The selected cells of the rows that pass, row by row. */
export function queryData(source: string, text: string, query: string, scope: Scope): string[] {
  const { select, filters } = parseQuery(query);
  const columns = select.map((column) => interpolate(column, scope));
  const rows = readData(source, text, query, columns);
  if (!rows) return [text];
  const known = [...new Set(rows.flatMap(({ cells }) => [...cells.keys()]))];
  const names = new Map(known.map((name) => [name, name]));
  const nameOf = (column: string): string => {
    const name = lookUp(names, column) ?? known.find((each) => isSameName(each, column));
    if (name !== undefined) return name;
    // The columns are not listed, as a file that lacks its header may start with a password.
    const hint = `${didYouMean(column, known)}Name a column of its header.`;
    throw bad(`${quote(source, 80)} has no column ${quote(column, 40)}`, hint);
  };
  const cell = ({ cells }: DataRow, column: string): string => cells.get(nameOf(column)) ?? '';
  const passes = (row: DataRow, filter: Expression): boolean => {
    let last: string | undefined;
    const word = (column: string): Cell => {
      last = undefined;
      const value = cell(row, column);
      last = column;
      return new Cell(value, `column ${quote(nameOf(column), 40)}`);
    };
    try {
      return isTrue(filter({ variable: (n) => scope.variable(n), word }));
    } catch (thrown) {
      if (last === undefined) throw thrown;
      const hint = `Mend the row, or pass over it with a filter such as ${last} != '' before this one.`;
      throw bad(`${row.location}: ${asError(thrown).message}`, hint);
    }
  };
  const found = rows.filter((row) => filters.every((filter) => passes(row, filter)));
  if (found.length === 0) throw bad(`no row of ${quote(source, 80)} matches`, 'Check the query.');
  const short = found.find((row) => row.short)?.short;
  if (short) throw short;
  return found.flatMap((row) => (columns.length > 0 ? columns : known).map((c) => cell(row, c)));
}

function rowOf(header: string[], cells: string[], location: string): DataRow {
  const width = header.findLastIndex(Boolean) + 1;
  if (cells.slice(width).some(Boolean)) throw ragged(location, cells.length, width);
  const named = header.flatMap((name, at) => (name ? [[name, cells[at] ?? ''] as const] : []));
  const short = cells.length < width ? ragged(location, cells.length, width) : undefined;
  return { cells: new Map(named), location, short };
}

function ragged(location: string, cells: number, columns: number): Error {
  const cause = `${location}: the row has ${counted(cells, 'cell')}, and the header has ${columns}`;
  return bad(cause, 'Quote a value that holds the delimiter, and leave no cell out.');
}

function csvRows(text: string, wanted: string[], source: string): DataRow[] {
  const hasWanted = (cells: string[]): boolean =>
    wanted.length > 0 && wanted.every((name) => cells.some((c) => isSameName(c, name)));
  const filled = (least: number) => (cells: string[]) => cells.filter(simplify).length >= least;
  const table = [hasWanted, filled(2), filled(1)]
    .map((isHeader) => readTable(text, isHeader))
    .find(Boolean);
  if (!table) return [];
  const { header, line, rows } = table;
  const twice = header.find((name, at) => name && header.indexOf(name) < at);
  if (twice)
    throw bad(`${source}:${line}: two columns are named ${quote(twice, 40)}`, 'Rename one.');
  // Some programs end every row with a delimiter. One row that does so has had its cells shifted.
  const usual = rows.reduce((least, { cells }) => Math.min(least, cells.length), Infinity);
  return rows.map(({ cells, line: at }) => {
    if (cells.length > Math.max(header.length, usual))
      throw ragged(`${source}:${at}`, cells.length, header.length);
    return rowOf(header, cells, `${source}:${at}`);
  });
}

/**
 * Objects give a row each, with dotted names for what is nested. In a list of lists the first is
 * the header.
 */
function jsonRows(json: object, source: string): DataRow[] {
  const items: unknown[] = Array.isArray(json) ? json : [json];
  const [header, ...rest] = items;
  const flatten = (value: unknown, name: string): [string, string][] =>
    isRecord(value)
      ? Object.entries(value).flatMap(([key, each]) => flatten(each, name ? `${name}.${key}` : key))
      : [[name || 'value', textOf(value ?? '')]];
  const locationOf = (at: number): string => `item ${at + 1} of ${source}`;
  if (!Array.isArray(header))
    return items.map((item, at) => ({
      cells: new Map(flatten(item, '')),
      location: locationOf(at),
    }));
  const textsOf = (row: unknown): string[] => [row].flat().map((each) => textOf(each ?? ''));
  return rest.map((row, at) => rowOf(textsOf(header), textsOf(row), locationOf(at + 1)));
}
