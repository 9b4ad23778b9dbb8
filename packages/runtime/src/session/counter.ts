import { randomInt, randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { IdSource } from '@thumbwright/device';

const ATTEMPTS = 200;

/**
 * Numbers that no process using `folder` has had before, so that a ref from before a restart can
 * never name something else. The next number is the name of the folder's one file. Only one process
 * can rename that file, so there is no lock to be left behind.
 */
export function sharedCounter(folder: string, onError: (error: unknown) => void): IdSource {
  let own: number | undefined;
  return (count) => {
    try {
      if (own === undefined) return take(folder, count);
    } catch (error) {
      onError(error);
    }
    // With nowhere to write, a random start keeps one run clear of the next.
    own = (own ?? randomInt(100_000, 900_000)) + count;
    return own - count;
  };
}

function take(folder: string, count: number): number {
  let failure: unknown;
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    try {
      const numbers = readdirSync(folder).filter((name) => /^\d+$/.test(name));
      // A listing made during a rename can come out empty.
      if (numbers.length === 0 && attempt < ATTEMPTS / 2) continue;
      if (numbers.length === 0) writeFileSync(join(folder, '1'), '');
      const next = Math.max(1, ...numbers.map(Number));
      renameSync(join(folder, String(next)), join(folder, String(next + count)));
      return next;
    } catch (error) {
      failure = error;
      if ((error as NodeJS.ErrnoException).syscall === 'scandir') create(folder);
    }
  }
  throw failure;
}

/** Creates the counter's folder atomically, with its file already in it. */
function create(folder: string): void {
  const draft = `${folder}.${randomUUID()}`;
  mkdirSync(draft, { recursive: true });
  writeFileSync(join(draft, '1'), '');
  try {
    renameSync(draft, folder);
  } catch {
    // Another process was first.
    rmSync(draft, { recursive: true, force: true });
  }
}
