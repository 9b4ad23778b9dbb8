/** A line of a dump, with the lines that are indented under it. */
export interface OutlineNode {
  text: string;
  children: OutlineNode[];
}

export function parseOutline(dump: string): OutlineNode[] {
  const top: OutlineNode[] = [];
  const open: { indent: number; children: OutlineNode[] }[] = [];
  for (const line of dump.split('\n')) {
    const indent = line.search(/\S/);
    if (indent < 0) continue;
    while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
    const entry = { text: line.trim(), children: [] };
    (open.at(-1)?.children ?? top).push(entry);
    open.push({ indent, children: entry.children });
  }
  return top;
}

/** What lies under the first entry that starts with `heading`. */
export function childrenUnder(entries: readonly OutlineNode[], heading: string): OutlineNode[] {
  return entries.find(({ text }) => text.startsWith(heading))?.children ?? [];
}

/** The first group of the first entry that fits. */
export function valueIn(entries: readonly OutlineNode[], pattern: RegExp): string | undefined {
  return entries.map(({ text }) => pattern.exec(text)?.[1]).find((value) => value !== undefined);
}
