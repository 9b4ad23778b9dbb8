import { quote, simplify } from '@thumbwright/core';
import { bad, withLocation, type Problems } from '../problems.ts';
import { unescape } from './escapes.ts';
import { append, emptyContents, type FileContents, type UnreadSection } from './file-contents.ts';
import { withoutTyped } from './step-line.ts';
import { HEADER_LINES, readTable, roughRows, type Row } from './table.ts';
import { isSameName } from './text.ts';
import type { SourceLocation } from './types.ts';

export const CSV = /\.(csv|tsv)$/i;

/** The two columns that tell each kind of file. */
const HEADERS = {
  cases: ['test_case', 'test_step'],
  modules: ['module_name', 'module_step'],
  elements: ['Element_Name', 'Element_ID'],
  errors: ['error_code', 'match_string'],
} as const;
type Kind = keyof typeof HEADERS;

/** A column that is not read may hold remarks, but not under one of these names. */
const MEANT_AS_CELLS =
  /^(par[am]*(eter)?s?|args?|arguments?|values?|(test|module)?steps?|test(case)?)\d*$/;

function columnsOf(header: string[], name: string): number[] {
  const several = name === 'Element_ID' || name === 'param';
  const fits = (cell: string): boolean =>
    several ? simplify(cell).startsWith(simplify(name)) : isSameName(cell, name);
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
export function readCsv(text: string, file: string, problems: Problems): FileContents {
  const contents = emptyContents();
  const table = readTable(text, (cells) => kindOf(cells) !== undefined);
  const kind = table && kindOf(table.header);
  if (!table || !kind) return { ...contents, unread: [unknownTable(text, file)] };

  const [stepColumn = 1] = columnsOf(table.header, HEADERS[kind][1]);
  for (const { cells, line } of table.above) {
    const error = bad('the row stands above the header', 'Move the header to the top.');
    const texts = cells.slice(stepColumn, stepColumn + 1);
    contents.unread.push({ at: { file, line }, error, texts });
  }
  for (const row of table.rows) {
    const at = { file, line: row.line };
    try {
      readRow(contents, kind, table.header, row.cells, at);
    } catch (error) {
      problems.add(at, error);
    }
  }
  return contents;
}

function unknownTable(text: string, file: string): UnreadSection {
  const rows = roughRows(text.split('\n', HEADER_LINES));
  const singular = (name: string): string => simplify(name).replace(/s$/, '');
  const isIn = ({ cells }: Row, names: readonly string[]): boolean =>
    cells.filter(Boolean).length > 1 &&
    cells.some((cell) => names.some((name) => singular(cell) === singular(name)));
  const header = rows.find((row) => isIn(row, Object.values(HEADERS).flat()));
  const like = Object.values(HEADERS).filter((names) => !header || isIn(header, names));
  const wanted = like.map((names) => names.join(',')).join(' or ');
  const hint = `Head it ${wanted}, or move it out of the project.`;
  return {
    at: { file, line: header?.line ?? 1 },
    error: bad('the header is not one that a suite has, so no row would be read', hint),
    texts: rows.slice(rows.length > 1 ? 1 : 0).flatMap(({ cells }) => cells[1] || []),
    suspect: header !== undefined,
  };
}

function readRow(
  contents: FileContents,
  kind: Kind,
  header: string[],
  cells: string[],
  at: SourceLocation,
): void {
  const [nameColumn, valueColumn] = HEADERS[kind];
  const all = (column: string): string[] =>
    columnsOf(header, column).flatMap((index) => cells[index] || []);
  // A no-break or doubled space in one row must not make a second name.
  const name = all(nameColumn)[0]?.replace(/\s+/g, ' ');
  const values = all(valueColumn);
  const [value] = values;
  const width = header.findLastIndex(Boolean) + 1;
  const beyond = cells.slice(width).filter(Boolean);
  const tooWide = (hint: string): Error => bad('the row has more cells than the header', hint);

  if (value === undefined && name?.startsWith('#')) return;
  if (name === undefined) {
    const isRemark = value === undefined && all('param').length + beyond.length === 0;
    if (isRemark) return;
    throw bad(`the row has no ${nameColumn}`, 'Write it on every row.');
  }
  if (value === undefined) {
    // A row with another delimiter is one cell, and the rest of it may be a password.
    const [cell = ''] = all(nameColumn);
    const start = cell.replace(kind === 'elements' ? /[\s,;|=:].*/s : /[\t,;|].*/s, '…');
    const cause = `${quote(withoutTyped(start), 60)} has no ${valueColumn}`;
    // Projects for optics, the test framework whose format this is, list variables that a step will set.
    // So this is only a notice. Using a variable that is unset is an error.
    if (kind === 'elements') return void contents.notices.push(withLocation(at, cause));
    throw bad(cause, 'Fill it in, or start the row with # to make it a comment.');
  }
  if (kind === 'errors') {
    const [[description = ''], [severity = '']] = [all('description'), all('severity')];
    contents.errors.push({ code: name, match: value, description, severity, at });
  } else if (kind === 'elements') {
    if (beyond.length > 0 && columnsOf(header, valueColumn).includes(width - 1))
      throw tooWide('Quote a value with a comma, and give each fallback an Element_ID column.');
    append(contents.elements, name, at, values.map(unescape));
  } else {
    refuseUnreadCells(kind, header, cells);
    if (kind === 'cases' && beyond.length > 0)
      throw tooWide('Give each module a row of its own, and quote a name with a comma.');
    const params = kind === 'cases' ? [] : [...all('param'), ...beyond].map(unescape);
    append(contents[kind], name, at, [{ keyword: value, params, at }]);
  }
}

function refuseUnreadCells(kind: 'cases' | 'modules', header: string[], cells: string[]): void {
  const read = [
    ...HEADERS[kind].map((name) => columnsOf(header, name)[0]),
    ...(kind === 'modules' ? columnsOf(header, 'param') : []),
  ];
  const [first, last] = [header.findIndex(Boolean), header.findLastIndex(Boolean)];
  const isLost = (name: string, at: number): boolean => {
    if (!cells[at] || read.includes(at)) return false;
    if (name === '') return at > first && at < last;
    // Sheets often number their rows in a column such as "Step".
    const isCounter = /^(test|step)$/.test(simplify(name)) && /^\d+$/.test(cells[at]);
    return MEANT_AS_CELLS.test(simplify(name)) && !isCounter;
  };
  const lost = header.findIndex(isLost);
  if (lost < 0) return;
  const cause = `the cell in column ${lost + 1} (${quote(header[lost] ?? '', 40)}) would not be read`;
  const hint =
    kind === 'modules'
      ? 'Head the cells param_1, param_2 and so on.'
      : 'Give each module a row of its own.';
  throw bad(cause, hint);
}
