import { quote } from '@thumbwright/core';
import { bad, placed, type Problems } from '../problems.ts';
import { readTable } from './table.ts';
import { simplify } from './text.ts';
import type { Place, Project, Step } from './types.ts';

/** The two columns that tell each kind of file. */
export const HEADERS = {
  cases: ['test_case', 'test_step'],
  modules: ['module_name', 'module_step'],
  elements: ['Element_Name', 'Element_ID'],
  errors: ['error_code', 'match_string'],
} as const;
type Kind = keyof typeof HEADERS;

const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', '\\': '\\' };

/** What one file adds to a project. */
export interface Part extends Pick<Project, 'errors' | 'notices'> {
  cases: Map<string, Step[]>;
  modules: Map<string, Step[]>;
  elements: Map<string, string[]>;
}

export function emptyPart(): Part {
  return { cases: new Map(), modules: new Map(), elements: new Map(), errors: [], notices: [] };
}

export function append<T>(groups: Map<string, T[]>, name: string, ...items: T[]): void {
  groups.set(name, [...(groups.get(name) ?? []), ...items]);
}

function unescape(cell: string): string {
  if (cell.startsWith('literal:"')) return cell;
  return cell.replace(/\\([nrt\\])/g, (whole, letter: string) => ESCAPES[letter] ?? whole);
}

function columnsOf(header: string[], name: string): number[] {
  const several = name === 'Element_ID' || name === 'param';
  const fits = (cell: string): boolean =>
    several ? simplify(cell).startsWith(simplify(name)) : simplify(cell) === simplify(name);
  // param_2 is the second wherever its column has been moved to.
  const number = (at: number): number => Number(/\d+/.exec(header[at] ?? '')?.[0] ?? 0);
  const columns = header.flatMap((cell, at) => (fits(cell) ? [at] : []));
  return columns.toSorted((a, b) => number(a) - number(b));
}

function kindOf(header: string[]): Kind | undefined {
  return (Object.keys(HEADERS) as Kind[]).find((kind) =>
    HEADERS[kind].every((name) => columnsOf(header, name).length > 0),
  );
}

/** A table of another kind adds nothing: it may be data for Read Data. */
export function readCsv(text: string, file: string, problems: Problems): Part {
  const part = emptyPart();
  const table = readTable(text, (cells) => kindOf(cells) !== undefined);
  const kind = table && kindOf(table.header);
  if (!table || !kind) {
    const top = simplify(text.slice(0, 500));
    const like = Object.values(HEADERS).find((names) =>
      names.some((n) => top.includes(simplify(n))),
    );
    if (like) part.notices.push(`${file} was not read: no header has both ${like.join(' and ')}`);
    return part;
  }
  const { header, rows } = table;
  const [nameColumn, valueColumn] = HEADERS[kind];
  const width = header.findLastIndex(Boolean) + 1;
  for (const { cells, line } of rows) {
    const at: Place = { file, line };
    const all = (column: string): string[] =>
      columnsOf(header, column).flatMap((index) => cells[index] || []);
    const [[name], values] = [all(nameColumn), all(valueColumn)];
    const [value] = values;
    const beyond = cells.slice(width).filter(Boolean);
    if (value === undefined) {
      if (name === undefined || name.startsWith('#')) continue;
      part.notices.push(
        placed(at, `${quote(name, 60)} has no ${valueColumn}, so the row is skipped`),
      );
    } else if (name === undefined) {
      problems.add(at, bad(`the row has no ${nameColumn}`, 'Write it on every row.'));
    } else if (kind === 'cases' && beyond.length > 0) {
      const hint = 'Give each module a row of its own, and quote a name with a comma.';
      problems.add(at, bad('the row has more cells than the header', hint));
    } else if (kind === 'cases') {
      append(part.cases, name, { keyword: value, params: [], at });
    } else if (kind === 'modules') {
      const params = [...all('param'), ...beyond].map(unescape);
      append(part.modules, name, { keyword: value, params, at });
    } else if (kind === 'elements') {
      append(part.elements, name, ...values.map(unescape));
      if (beyond.length > 0 && columnsOf(header, valueColumn).includes(width - 1)) {
        const fault =
          'has more cells than the header, which are ignored; quote a value with a comma';
        part.notices.push(placed(at, `${quote(name, 60)} ${fault}`));
      }
    } else {
      const [[description = ''], [severity = '']] = [all('description'), all('severity')];
      part.errors.push({ code: name, match: value, description, severity });
    }
  }
  return part;
}
