import { readFile, stat } from 'node:fs/promises';
import { decodeText, quote, simplify } from '@thumbwright/core';
import { bad } from '../problems.ts';

const MAX_BYTES = 20_000_000;

export const isSameName = (a: string, b: string): boolean => simplify(a) === simplify(b);

export const textOf = (value: unknown): string =>
  typeof value === 'string' ? value : (JSON.stringify(value) ?? '');

export const foldName = (name: string): string =>
  name.normalize().toLowerCase().replace(/\s+/g, ' ');

/** The entry under that very name, or else the only one that differs in case or spacing. */
export function lookUp<T>(entries: ReadonlyMap<string, T>, name: string): T | undefined {
  if (entries.has(name)) return entries.get(name);
  const alike = [...entries].filter(([key]) => foldName(key) === foldName(name));
  return alike.length === 1 ? alike[0]?.[1] : undefined;
}

/** A file's text with `\n` for line ends, however it was saved. */
export async function readText(path: string): Promise<string> {
  const info = await stat(path).catch(() => undefined);
  if (!info?.isFile()) throw bad(`there is no file ${quote(path, 200)}`, 'Check the path.');
  if (info.size > MAX_BYTES) throw bad(`${quote(path, 200)} is over 20 MB`, 'Split it.');
  // Excel's plain "CSV" is in the Windows code page.
  const text = decodeText(await readFile(path), 'windows-1252');
  // Old DOS tools end a file with Ctrl-Z.
  const clean = text
    .replace(/\r+\n?/g, '\n')
    .replaceAll('\u001a', '')
    .replaceAll('\ufeff', '');
  // A file pasted from a chat keeps its code fence. The first line stays, blank, for line numbers.
  return /^```\w*(\n.*\n)```\s*$/s.exec(clean)?.[1] ?? clean;
}
