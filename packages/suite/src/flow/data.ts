import { resolve } from 'node:path';
import { quote } from '@thumbwright/core';
import { didYouMean } from '@thumbwright/settings';
import type { Host } from '../host.ts';
import { bad } from '../problems.ts';
import { readTable } from '../project/table.ts';
import { isRecord, lookUp, readText, simplify, textOf } from '../project/text.ts';
import { fill, parseExpression, type Expression, type Scope } from './expression.ts';
import { Cell, isTrue, parseJson } from './values.ts';

type DataRow = Map<string, string>;

export function readVariable(name: string, host: Host): string {
  const value = host.variable(name);
  if (value !== undefined) return value;
  throw bad(`the environment variable ${quote(name, 60)} is not set`, 'Set it before the run.');
}

/** The text of `ENV:NAME`, of a file in the project, or of JSON written in place. */
export async function readSource(source: string, root: string, host: Host): Promise<string> {
  if (source.startsWith('ENV:')) return readVariable(source.slice(4).trim(), host);
  if (source.startsWith('[')) return source;
  if (/\.(csv|tsv|json)$/i.test(source)) {
    return readText(await host.locate(resolve(root, source.replaceAll('\\', '/'))));
  }
  throw bad(`${quote(source, 80)} is no source of data`, 'Give a .csv or .json file, or ENV:NAME.');
}

/** Parts between semicolons: `select=a,b`, and filters that must all hold. */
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

/** The selected cells of the rows that pass, row by row. */
export function queryData(source: string, text: string, query: string, scope: Scope): string[] {
  const { select, filters } = parseQuery(query);
  const columns = select.map((column) => fill(column, scope));
  const json = parseJson(text);
  if (json === undefined && /\.json$/i.test(source)) {
    throw bad(`${quote(source, 80)} is not valid JSON`, 'Check its commas and quotes.');
  }
  const structured = typeof json === 'object' && json !== null;
  if (source.startsWith('ENV:') && !structured && query === '') return [text];
  const rows = structured ? jsonRows(json) : csvRows(text, columns);
  const known = [...new Set(rows.flatMap((row) => [...row.keys()]))];
  const names = new Map(known.map((name) => [name, name]));
  const cell = (row: DataRow, column: string): string => {
    const name = lookUp(names, column) ?? known.find((each) => simplify(each) === simplify(column));
    if (name !== undefined) return row.get(name) ?? '';
    const hint = `${didYouMean(column, known)}Its columns are ${quote(known.join(', '), 200)}.`;
    throw bad(`${quote(source, 80)} has no column ${quote(column, 40)}`, hint);
  };
  const found = rows.filter((row) =>
    filters.every((filter) =>
      isTrue(filter({ variable: (n) => scope.variable(n), word: (n) => new Cell(cell(row, n)) })),
    ),
  );
  if (found.length === 0) throw bad(`no row of ${quote(source, 80)} matches`, 'Check the query.');
  return found.flatMap((row) => (columns.length > 0 ? columns : known).map((c) => cell(row, c)));
}

function csvRows(text: string, wanted: string[]): DataRow[] {
  const hasWanted = (cells: string[]): boolean =>
    wanted.length > 0 && wanted.every((name) => cells.some((c) => simplify(c) === simplify(name)));
  const filled = (least: number) => (cells: string[]) => cells.filter(simplify).length >= least;
  const table = [hasWanted, filled(2), filled(1)]
    .map((isHeader) => readTable(text, isHeader))
    .find(Boolean);
  const { header = [], rows = [] } = table ?? {};
  return rows.map(
    ({ cells }) => new Map(header.flatMap((name, at) => (name ? [[name, cells[at] ?? '']] : []))),
  );
}

/** Objects give a row each, with dotted names for what is nested. In a list of lists the first is the header. */
function jsonRows(json: object): DataRow[] {
  const items: unknown[] = Array.isArray(json) ? json : [json];
  const [header, ...rest] = items;
  const flatten = (value: unknown, name: string): [string, string][] =>
    isRecord(value)
      ? Object.entries(value).flatMap(([key, each]) => flatten(each, name ? `${name}.${key}` : key))
      : [[name || 'value', textOf(value ?? '')]];
  if (!Array.isArray(header)) return items.map((item) => new Map(flatten(item, '')));
  return rest.map(
    (row) => new Map(header.map((name, at) => [textOf(name), textOf([row].flat()[at] ?? '')])),
  );
}
