import { messageOf } from '@thumbwright/core';
import { CsvError, parse } from 'csv-parse/sync';
import { bad } from '../problems.ts';
import { isSameName } from './text.ts';

const DELIMITERS = [',', ';', '\t', '|'];
/** How far down a title and notes may push the header. */
export const HEADER_LINES = 30;

export interface Row {
  cells: string[];
  line: number;
}

export interface Table {
  header: string[];
  /** The line of the header. */
  line: number;
  rows: Row[];
  /** The lines above the header, cut at each delimiter. */
  above: Row[];
}

/** Reads from the first line that `isHeader` accepts, with whichever delimiter makes it one. */
export function readTable(text: string, isHeader: (cells: string[]) => boolean): Table | undefined {
  const lines = text.split('\n');
  for (const [at, line] of lines.slice(0, HEADER_LINES).entries()) {
    const [delimiter] = DELIMITERS.toSorted(
      (a, b) => line.split(b).length - line.split(a).length,
    ).filter((each) => isHeader(line.split(each)));
    if (delimiter === undefined) continue;
    const [first, ...rows] = readRows(lines.slice(at).join('\n'), delimiter, at);
    const header = first?.cells ?? [];
    // Files that were joined, or printed in pages, repeat their header.
    const repeats = ({ cells }: Row): boolean => isSameName(cells.join(), header.join());
    const filled = rows.filter((row) => row.cells.some(Boolean) && !repeats(row));
    return { header, line: at + 1, rows: filled, above: roughRows(lines.slice(0, at)) };
  }
  return undefined;
}

/** Splits lines that may not be a table at all. */
export function roughRows(lines: string[]): Row[] {
  const cellsOf = (line: string): string[] =>
    line.split(/[,;\t|]/).map((cell) => cell.replaceAll('"', '').trim());
  return lines
    .map((line, at) => ({ cells: cellsOf(line), line: at + 1 }))
    .filter(({ cells }) => cells.some(Boolean));
}

function readRows(text: string, delimiter: string, linesAbove: number): Row[] {
  const rows: Row[] = [];
  let linesRead = linesAbove;
  try {
    parse(text, {
      delimiter,
      record_delimiter: '\n',
      // XPath is written with bare quotes in it, and rows are as long as they need to be.
      relax_quotes: true,
      relax_column_count: true,
      ltrim: true,
      on_record: (cells: string[], { lines }) => {
        rows.push({ cells: cells.map(trimCell), line: linesRead + 1 });
        linesRead = linesAbove + lines;
        return null;
      },
    });
  } catch (error) {
    const unclosed = error instanceof CsvError && error.code === 'CSV_QUOTE_NOT_CLOSED';
    const fault = unclosed ? 'opens a quote that never closes' : messageOf(error).split(':')[0];
    throw bad(
      `line ${linesRead + 1} ${fault}`,
      'Quote the whole cell, and double the quotes in it.',
    );
  }
  return rows;
}

/** The parser leaves the quotes on a cell that has padding after its closing quote. */
function trimCell(cell: string): string {
  const padded = /^"(.*)"\s+$/s.exec(cell);
  return (padded?.[1] ?? cell).replace(/^[\s\u200b]+|[\s\u200b]+$/g, '');
}
