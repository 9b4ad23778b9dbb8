import { closeSync, fstatSync, openSync, readSync, writeSync } from 'node:fs';

const NEWLINE = 0x0a;

/**
 * Adds a line to a log that any number of processes share, and that only its owner may read. After a
 * line that a full disk or a kill cut short, it starts a new one, so that only the torn line is lost.
 */
export function appendLineSync(path: string, line: string): void {
  const file = openSync(path, 'a+', 0o600);
  try {
    const { size } = fstatSync(file);
    const last = Buffer.of(NEWLINE);
    if (size > 0) readSync(file, last, 0, 1, size - 1);
    // The system never interleaves one write in append mode with another.
    const bytes = Buffer.from(`${last[0] === NEWLINE ? '' : '\n'}${line}\n`);
    if (writeSync(file, bytes) < bytes.length) throw new Error('the disk took only part of a line');
  } finally {
    closeSync(file);
  }
}
