// What a cell can be besides plain text.
import { parseJson } from '@thumbwright/core';

const SECRET = '@:';

/** The variable that the whole cell names. */
export const variableIn = (cell: string): string | undefined =>
  /^\$\{([^{}]+)\}$/.exec(cell)?.[1]?.trim();

/** `literal:"…"` holds a JSON string that means nothing but itself. */
export function literalIn(cell: string): string | undefined {
  const value = cell.startsWith('literal:"') ? parseJson(cell.slice('literal:'.length)) : undefined;
  return typeof value === 'string' ? value : undefined;
}

export const secretIn = (cell: string): string | undefined =>
  cell.startsWith(SECRET) ? cell.slice(SECRET.length) : undefined;

/** `@:ENV:NAME` is a secret that the environment holds. */
export const environmentIn = (cell: string): string | undefined =>
  /^@:ENV:\s*(\w+)$/.exec(cell)?.[1];

export const plainOf = (cell: string): string => literalIn(cell) ?? secretIn(cell) ?? cell;
