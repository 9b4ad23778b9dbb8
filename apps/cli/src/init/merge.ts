import { isDeepStrictEqual } from 'node:util';

export type Table = Record<string, unknown>;

/** A file format whose text can be edited in place. */
export interface Format {
  /** Throws an Unmergeable for text that does not parse. */
  parse(text: string): Table;
  /** Replaces the value at `path`, or adds it to its parent, which exists. */
  set(text: string, path: string[], value: unknown): string;
}

/** Why a file cannot be edited, worded to follow its name. It never quotes the file's secrets. */
export class Unmergeable extends Error {}

export function isTable(value: unknown): value is Table {
  return Object.prototype.toString.call(value) === '[object Object]';
}

export function valueAt(document: Table, path: string[]): unknown {
  return path.reduce<unknown>((value, key) => (isTable(value) ? value[key] : undefined), document);
}

export function nest(path: string[], value: unknown): Table {
  return path.reduceRight((inner, key) => ({ [key]: inner }), value) as Table;
}

export function lineEnding(text: string): string {
  return /\r?\n/.exec(text)?.[0] ?? '\n';
}

export function splice(text: string, start: number, end: number, inserted: string): string {
  return text.slice(0, start) + inserted + text.slice(end);
}

/** Edits `text` so that it holds `wanted`. Tables are merged; any other value is replaced. */
export function merge(format: Format, text: string, wanted: Table): string {
  const expected = format.parse(text);
  let edited = text;

  const visit = (present: Table, additions: Table, parent: string[]): void => {
    for (const [key, value] of Object.entries(additions)) {
      const path = [...parent, key];
      const old = present[key];
      if (isTable(value) && isTable(old)) {
        visit(old, value, path);
      } else if (isTable(value) && old !== undefined) {
        throw new Unmergeable(`has a ${path.join('.')} that is not an object`);
      } else if (!isDeepStrictEqual(old, value)) {
        edited = format.set(edited, path, value);
        present[key] = value;
      }
    }
  };
  visit(expected, wanted, []);

  if (!parsesTo(format, edited, expected)) {
    throw new Unmergeable('is laid out in a way that cannot be edited safely');
  }
  return edited;
}

function parsesTo(format: Format, text: string, expected: Table): boolean {
  try {
    // Cloned because the parsers make objects without a prototype, and ours have one.
    return isDeepStrictEqual(structuredClone(format.parse(text)), structuredClone(expected));
  } catch {
    return false;
  }
}
