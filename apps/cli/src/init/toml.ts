import { parse, stringify, TomlError } from 'smol-toml';
import { isTable, lineEnding, nest, splice, Unmergeable, type Format } from './merge.ts';
import { findSections, type Pair, type Section } from './toml-layout.ts';

/** TOML. Only the edited values are printed, so every other byte stays where it is. */
export const toml: Format = {
  parse(text) {
    try {
      return parse(text, { integersAsBigInt: 'asNeeded' });
    } catch (error) {
      if (!(error instanceof TomlError)) throw error;
      // The later lines of the message quote the file.
      const fault = error.message.split('\n')[0]?.replace('Invalid TOML document: ', '');
      throw new Unmergeable(`is not valid TOML at line ${error.line} (${fault})`);
    }
  },

  set(text, path, value) {
    const sections = findSections(text);
    const old = sections
      .flatMap((section) => section.pairs)
      .find((pair) => pair.path.length === path.length && startsWith(path, pair.path));
    if (old) return replace(text, old, value);

    const section = sections
      .filter((each) => startsWith(path, each.path))
      .reduce((a, b) => (b.path.length > a.path.length ? b : a));
    const key = path.slice(section.path.length);
    // A table begun inline or with dotted keys cannot be reopened under a header.
    const stem = path.slice(0, section.path.length + 1);
    const closed = section.inline || section.pairs.some((pair) => startsWith(pair.path, stem));
    const ownKey = key.length === 1 && !isTable(value);
    if (closed || ownKey) return addPair(text, section, `${printKey(key)} = ${printValue(value)}`);
    return addSection(text, stringify(nest(path, value)));
  },
};

function replace(text: string, old: Pair, value: unknown): string {
  // Comments among the old arguments move to the head of the new ones.
  const eol = lineEnding(text);
  const comments = old.comments.map((comment) => `${eol}  ${comment}`).join('');
  const head = comments === '' ? '[' : `[${comments}${eol} `;
  const printed = printValue(value).replace(/^\[/, () => head);
  return splice(text, old.start, old.end, printed);
}

function addPair(text: string, section: Section, pair: string): string {
  const last = section.pairs.at(-1);
  const after = last?.end ?? section.start;
  if (section.inline) return splice(text, after, after, last ? `, ${pair}` : ` ${pair} `);
  const lineEnd = after + text.slice(after).search(/\r?\n|$/);
  const lineStart = text.lastIndexOf('\n', last?.start ?? after - 1) + 1;
  const indent = /^[ \t]*/.exec(text.slice(lineStart))?.[0] ?? '';
  return splice(text, lineEnd, lineEnd, lineEnding(text) + indent + pair);
}

function addSection(text: string, section: string): string {
  const eol = lineEnding(text);
  const ended = text === '' || text.endsWith('\n') ? text : text + eol;
  const gap = /(^|\n\r?\n)$/.test(ended) ? '' : eol;
  return ended + gap + `${section.trimEnd()}\n`.replaceAll('\n', eol);
}

function printKey(path: string[]): string {
  return path.map((key) => (/^[\w-]+$/.test(key) ? key : printValue(key))).join('.');
}

function printValue(value: unknown): string {
  if (!isTable(value)) return stringify({ value }).trimEnd().slice('value = '.length);
  const pairs = Object.entries(value).map(
    ([key, each]) => `${printKey([key])} = ${printValue(each)}`,
  );
  return `{ ${pairs.join(', ')} }`;
}

function startsWith(path: string[], prefix: string[]): boolean {
  return prefix.every((key, index) => path[index] === key);
}
