import { parse } from 'smol-toml';
import { isTable } from './merge.ts';

/** A `key = value`. The offsets are those of the value. */
export interface Pair {
  path: string[];
  start: number;
  end: number;
  /** The comments inside the value. */
  comments: string[];
}

/** The top of the file, what follows a `[header]`, or an `{ inline table }`. */
export interface Section {
  path: string[];
  inline: boolean;
  /** The offset just after the header or the opening brace. */
  start: number;
  pairs: Pair[];
}

// Strings come first, so that a `#` or a `[header]` inside one is not taken for the real thing.
const TOKEN =
  /"""(?:\\[^]|[^\\])*?"{3,5}|'''[^]*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#[^\r\n]*|[\n[\]{}=,]|[^\s[\]{}=,#"']+/g;

/** Finds where each key is written, which smol-toml does not tell. `text` must be valid TOML. */
export function findSections(text: string): Section[] {
  const tokens = [...text.matchAll(TOKEN)];
  let next = 0;
  const peek = (): string => tokens[next]?.[0] ?? '';
  const offset = (): number => tokens[next]?.index ?? text.length;
  const endOfLast = (): number =>
    (tokens[next - 1]?.index ?? 0) + (tokens[next - 1]?.[0].length ?? 0);
  const isFiller = (): boolean => /^[\n#,]/.test(peek());

  let current: Section = { path: [], inline: false, start: 0, pairs: [] };
  const sections = [current];

  function readKey(closer: string): string[] {
    const start = offset();
    while (next < tokens.length && peek() !== closer) next++;
    const key = splitKey(text.slice(start, offset()));
    next++;
    return key;
  }

  function readPair(section: Section): void {
    const path = [...section.path, ...readKey('=')];
    const [first, start] = [next, offset()];
    readValue(path);
    const inside = tokens.slice(first, next).map(([token]) => token);
    const comments = inside.filter((token) => token.startsWith('#'));
    section.pairs.push({ path, start, end: endOfLast(), comments });
  }

  function readValue(path: string[]): void {
    const opener = peek();
    next++;
    if (opener === '{') {
      const section: Section = { path, inline: true, start: endOfLast(), pairs: [] };
      sections.push(section);
      readUntil('}', () => readPair(section));
    } else if (opener === '[') {
      readUntil(']', () => readValue([...path, '[]']));
    } else if (/^\d/.test(peek())) {
      next++; // The time of a date written with a space.
    }
  }

  function readUntil(closer: string, readItem: () => void): void {
    while (next < tokens.length && peek() !== closer) {
      if (isFiller()) next++;
      else readItem();
    }
    next++;
  }

  readUntil('', () => {
    if (peek() !== '[') return readPair(current);
    while (peek() === '[') next++;
    const path = readKey(']');
    if (peek() === ']') next++;
    current = { path, inline: false, start: endOfLast(), pairs: [] };
    sections.push(current);
  });
  return sections;
}

/** Leaves the dots, quotes and escapes of a key to the real parser. */
function splitKey(written: string): string[] {
  const path: string[] = [];
  let value: unknown = parse(`${written} = 0`);
  while (isTable(value)) {
    path.push(...Object.keys(value));
    value = Object.values(value)[0];
  }
  return path;
}
