import { isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';

type Encoding = typeof import('@exodus/bytes/encoding-lite.js');

// Line separators, bidi overrides and C1 controls, which JSON.stringify lets through.
const DISGUISES = /[\u007f-\u009f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;

/** Text from a screen or a user, quoted so that it stays on one line and cannot pass for ours. */
export function quote(text: string, maxLength = Infinity): string {
  const characters = text.length > maxLength ? Array.from(text) : [];
  const kept = characters.length > maxLength ? `${characters.slice(0, maxLength).join('')}…` : text;
  return JSON.stringify(kept).replace(
    DISGUISES,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/**
 * Decodes a file as editors and Windows shells save it: UTF-8 or UTF-16, with or without a BOM.
 * Anything else is read in `codePage`, or without one as damaged UTF-8.
 */
export function decodeText(input: string | Uint8Array, codePage?: 'windows-1252'): string {
  if (typeof input === 'string') return input.replace(/^\ufeff/, '');
  // UTF-16 without a BOM is known by the zero byte of its first character.
  const utf16 = ['utf-16be', 'utf-16le'][input.subarray(0, 2).indexOf(0)];
  if (!utf16 && isUtf8(input)) return new TextDecoder().decode(input);
  // Node 20.20 reads Windows-1252 as Latin-1, which loses € and curly quotes. The library takes
  // 20 ms to load, so UTF-8 goes without it.
  const library = createRequire(import.meta.url)('@exodus/bytes/encoding-lite.js') as Encoding;
  return library.legacyHookDecode(input, utf16 ?? codePage);
}

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${count} ${count === 1 ? one : many}`;
