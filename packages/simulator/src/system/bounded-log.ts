const LIMIT = 5000;

/** Appends to a log that forgets its oldest entries. */
export function appendBounded<Entry>(log: Entry[], entry: Entry): void {
  if (log.push(entry) > LIMIT) log.shift();
}
