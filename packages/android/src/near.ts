/** The few names that look most like the one given, best first. */
export function nearNames(given: string, names: readonly string[], limit = 5): string[] {
  const wanted = pairsOf(given);
  const likeness = (name: string): number => {
    const pairs = pairsOf(name);
    const shared = [...wanted].filter((pair) => pairs.has(pair)).length;
    return (2 * shared) / (wanted.size + pairs.size);
  };
  return names
    .map((name) => ({ name, score: Math.max(...[name, ...partsOf(name)].map(likeness)) }))
    .filter(({ score }) => score >= 0.45)
    .sort((a, b) => b.score - a.score)
    .slice(0, limit)
    .map(({ name }) => name);
}

/** Leaves out the first part of a package name, which is nearly always "com". */
function partsOf(name: string): string[] {
  return name.replace(/^\w+\./, '').split(/[._]/);
}

function pairsOf(text: string): Set<string> {
  const padded = ` ${text.toLowerCase()} `;
  return new Set(Array.from({ length: padded.length - 1 }, (_, at) => padded.slice(at, at + 2)));
}
