/** The default budget is about 6,000 tokens at most, with characters weighed as in `costOf`. */
export const DEFAULT_MAX_CHARS = 17_500;

/** Keeps the lines that fit. If some do not, the last line is the note on how many. */
export function fitLines(
  lines: readonly string[],
  maxChars: number,
  note: (leftOut: number) => string,
): string[] {
  const costs = lines.map(costOf);
  if (costs.reduce((sum, cost) => sum + cost, 0) <= maxChars) return [...lines];
  let left = maxChars - costOf(note(lines.length));
  const kept = costs.findIndex((cost) => (left -= cost) < 0);
  return [...lines.slice(0, kept), note(lines.length - kept)];
}

/** A line's length, in which digits, signs and other scripts count for more, as they do in tokens. */
function costOf(line: string): number {
  let cost = 1;
  for (const character of line) {
    const code = character.codePointAt(0) ?? 0;
    if (code === 0x20 || (code >= 0x61 && code <= 0x7a)) cost += 1;
    else if (code < 0x800) cost += 2;
    else cost += code <= 0xffff ? 4 : 10;
  }
  return cost;
}
