import { readFileSync } from 'node:fs';
import { decodeText, messageOf, ThumbwrightError } from '@thumbwright/core';

/** The text with LF line endings. A file at its default place may be absent; a named one may not. */
export function readText(file: string, required: boolean): string {
  try {
    return decodeText(readFileSync(file)).replace(/\r\n?/g, '\n');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const missing = code === 'ENOENT' || code === 'ENOTDIR';
    if (missing && !required) return '';
    throw new ThumbwrightError(
      'BAD_CONFIG',
      missing ? `${file} does not exist` : `${file} cannot be read (${messageOf(error)})`,
      'Check that the path names a readable file.',
      { cause: error },
    );
  }
}
