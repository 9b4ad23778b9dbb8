import { isUtf8 } from 'node:buffer';
import { readFile } from 'node:fs/promises';
import { Unmergeable } from './merge.ts';

/** The file's text with any BOM, or nothing when there is no file. */
export async function readText(file: string): Promise<string> {
  const bytes = await readFile(file).catch(ignoreMissing);
  // Anything else would not survive being written back, and the clients read only UTF-8.
  if (bytes && (!isUtf8(bytes) || bytes.includes(0)))
    throw new Unmergeable('is not saved as UTF-8');
  return bytes?.toString() ?? '';
}

function ignoreMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code === 'ENOENT') return undefined;
  throw error;
}
