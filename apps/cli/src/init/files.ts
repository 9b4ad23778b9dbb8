import { isUtf8 } from 'node:buffer';
import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { Unmergeable } from './merge.ts';

/** The file's text with any BOM, or nothing when there is no file. */
export async function readText(file: string): Promise<string> {
  const bytes = await fs.readFile(file).catch(ignoreMissing);
  // Anything else would not survive being written back, and the clients read only UTF-8.
  if (bytes && (!isUtf8(bytes) || bytes.includes(0)))
    throw new Unmergeable('is not saved as UTF-8');
  return bytes?.toString() ?? '';
}

/** A running client sees the old file or the new one, never half of either. */
export async function writeAtomically(file: string, text: string): Promise<void> {
  const target = await followLinks(file);
  const old = await fs.stat(target).catch(ignoreMissing);
  // A rename would replace a read-only file without complaint.
  if (old) await fs.access(target, fs.constants.W_OK);
  await fs.mkdir(dirname(target), { recursive: true });

  const temporary = `${target}.${randomUUID()}.tmp`;
  try {
    await fs.writeFile(temporary, text, { mode: old ? 0o600 : 0o666, flag: 'wx', flush: true });
    if (old) {
      // Under sudo the file must stay the user's. Without it, this may be refused and is not needed.
      await fs.chown(temporary, old.uid, old.gid).catch(() => undefined);
      await fs.chmod(temporary, old.mode & 0o7777);
    }
    await fs.rename(temporary, target);
  } finally {
    await fs.rm(temporary, { force: true });
  }
}

/** Like realpath, but a link into a dotfiles folder may point at a file that is not there yet. */
async function followLinks(file: string): Promise<string> {
  const real = await fs.realpath(file).catch(ignoreMissing);
  if (real !== undefined) return real;
  const link = await fs.readlink(file).catch(ignoreMissing);
  return link === undefined ? file : followLinks(resolve(await fs.realpath(dirname(file)), link));
}

function ignoreMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code === 'ENOENT') return undefined;
  throw error;
}
