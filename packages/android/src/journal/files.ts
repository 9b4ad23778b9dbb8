import { createHash, randomBytes } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { mkdir, readFile, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { writeFileAtomic } from '@thumbwright/core';
import { formatJournal, parseJournal, type Contents, type Entry } from './format.ts';
import { currentOwner } from './owner.ts';

// The device and the owner are in the name, so that even a damaged file says whose it is.
const NAME = /^([\da-f]{16})\.([1-9]\d*-\d+)\.[\da-f]{8}\.json$/;

/** One process's changes to one device. No two processes write the same file. */
export interface JournalFile {
  path: string;
  /** The device's key, as `deviceKey` gives it. */
  device: string;
  owner: string;
}

export function deviceKey(identity: string): string {
  return createHash('sha256').update(identity).digest('hex').slice(0, 16);
}

/** A path that belongs to this process. */
export async function newPath(folder: string, device: string): Promise<string> {
  return join(folder, `${device}.${await currentOwner()}.${randomBytes(4).toString('hex')}.json`);
}

/** It runs before every call, and the thread pool would take ten times as long as the listing. */
function namesIn(folder: string): string[] {
  try {
    return existsSync(folder) ? readdirSync(folder) : [];
  } catch {
    return [];
  }
}

/** Lists the journal files. An unreadable folder gives none, and the first write reports why. */
export function listFiles(folder: string): JournalFile[] {
  return namesIn(folder).flatMap((name) => {
    const [, device, owner] = NAME.exec(name) ?? [];
    return device && owner ? [{ path: join(folder, name), device, owner }] : [];
  });
}

/** Undefined if the file has gone, or is not for this user or this release to read. */
export function readContents(path: string): Promise<Contents | undefined> {
  return readFile(path, 'utf8').then(parseJournal, () => undefined);
}

/** With no entries, the file is removed. */
export async function writeEntries(path: string, entries: readonly Entry[]): Promise<void> {
  if (entries.length === 0) return rm(path, { force: true });
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await writeFileAtomic(path, formatJournal(entries), { mode: 0o600 });
}
