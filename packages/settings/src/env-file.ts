import { readText } from './read-file.ts';
import { badConfig } from './values.ts';

export interface EnvFile {
  path: string;
  variables: Record<string, string>;
  /** The line on which each variable was set. */
  lines: Map<string, number>;
}

const ASSIGNMENT = /^(?:export\s+)?([A-Za-z_][\w.-]*)\s*=(.*)$/s;
const QUOTED = /^(["'`])(.*?)\1\s*(?:#.*)?$/s;

/**
 * Node's parseEnv is no use here: it reads "C:\new" as holding a line break, and on Node 20 a
 * malformed line swallows the next variable without a word.
 */
export function readEnvFile(path: string, required: boolean): EnvFile {
  const file: EnvFile = { path, variables: {}, lines: new Map() };
  for (const [index, untrimmed] of readText(path, required).split('\n').entries()) {
    const line = untrimmed.trim();
    if (line === '' || line.startsWith('#')) continue;
    // The line may hold a secret, so errors give only its number.
    const place = `${path} line ${index + 1}`;
    const [, name, written] = ASSIGNMENT.exec(line) ?? [];
    if (name === undefined || written === undefined) {
      throw badConfig(
        `${place} is not of the form NAME=value`,
        'Correct the line, or start it with # to make it a comment.',
      );
    }
    file.variables[name] = unquote(written, place);
    file.lines.set(name, index + 1);
  }
  return file;
}

function unquote(written: string, place: string): string {
  const value = written.trim();
  if (!/^["'`“”‘’]/.test(value)) return written.replace(/\s#.*/s, '').trim();
  const inner = QUOTED.exec(value)?.[2];
  if (inner !== undefined) return inner;
  throw badConfig(
    `the value in ${place} is not between a pair of straight quotes`,
    'Close the quote on the same line, or leave the quotes out.',
  );
}
