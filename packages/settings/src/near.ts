/** The known name that `name` is a slip for, ignoring case and separators. */
export function nearest(name: string, known: readonly string[]): string | undefined {
  const wanted = simplify(name);
  let best: string | undefined;
  let bestDistance = Math.min(2, Math.ceil(wanted.length / 4)) + 1;
  for (const candidate of known) {
    const distance = editDistance(wanted, simplify(candidate));
    if (distance < bestDistance) [best, bestDistance] = [candidate, distance];
  }
  return best;
}

/** A sentence and a space to start a hint with, or nothing. */
export function didYouMean(name: string, known: readonly string[]): string {
  const near = nearest(name, known);
  return near === undefined ? '' : `Did you mean ${near}? `;
}

function simplify(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

/** Swapped neighbours count as one edit. Counting stops at `limit`, which keeps the recursion short. */
function editDistance(a: string, b: string, limit = 3): number {
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  const [x, y] = [a.slice(same), b.slice(same)];
  if (x === '' || y === '' || limit === 0) return Math.min(limit, x.length + y.length);
  const after = (skipX: number, skipY: number): number =>
    1 + editDistance(x.slice(skipX), y.slice(skipY), limit - 1);
  const swapped = x[0] === y[1] && x[1] === y[0];
  return Math.min(after(1, 0), after(0, 1), after(1, 1), swapped ? after(2, 2) : limit);
}
