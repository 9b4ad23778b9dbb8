// Parses a file into nodes that know their lines, with aliases and merge keys resolved.
import { quote } from '@thumbwright/core';
import * as yaml from 'yaml';
import { bad } from '../../problems.ts';
import type { SourceLocation } from '../../project/types.ts';
import { indentContinuations } from './continuations.ts';
import type { Findings } from './findings.ts';
import { isNull } from './scalars.ts';
import { explainSyntax } from './syntax-errors.ts';

/** Both count what aliases expand to. */
const MAX_VALUES = 200_000;
const MAX_DEPTH = 100;

interface Located {
  at: SourceLocation;
  /** It or something in it has an anchor. */
  anchored?: boolean;
}
export interface Scalar extends Located {
  kind: 'scalar';
  text: string;
  /** It has no quotes, so it may be a number or a boolean. */
  plain: boolean;
  /** A `#` with no space after it ends it, as in `Order #12`. */
  isCut: boolean;
}
export interface List extends Located {
  kind: 'list';
  items: Node[];
}
export interface Mapping extends Located {
  kind: 'map';
  entries: Map<string, Entry>;
}
export interface Entry {
  /** Where the key is. */
  at: SourceLocation;
  value: Node;
  /** Where the same key stood before, whose value this one replaces. */
  replaces?: SourceLocation;
}
export type Node = Scalar | List | Mapping | (Located & { kind: 'empty' });

/** The documents that hold anything. Undefined if the file is not valid YAML. */
export function parseYaml(text: string, file: string, findings: Findings): Node[] | undefined {
  const asWritten = parse(text);
  const indented = asWritten.errors.length > 0 ? indentContinuations(text) : text;
  const { documents, errors, lineAt } = indented === text ? asWritten : parse(indented);
  if (errors.length > 0) {
    // Mending joins a quote that is really missing to the next one, and so moves its error.
    const lacksQuote = asWritten.errors.some(({ error }) => /closing .quote/.test(error.message));
    const lines = text.split('\n');
    for (const { error, line } of lacksQuote ? asWritten.errors : errors) {
      const [cause, hint] = explainSyntax(error, lines, line);
      findings.refuse({ file, line }, cause, hint);
    }
    return undefined;
  }

  const locate = (offset = 0): SourceLocation => ({ file, line: lineAt(offset) });
  const tree = new Tree(locate);
  try {
    return documents
      .map(({ contents }) => tree.build(contents, locate(), 0))
      .filter(({ kind }) => kind !== 'empty');
  } catch (error) {
    findings.add(tree.at, error);
    return undefined;
  }
}

interface Parsed {
  documents: yaml.Document.Parsed[];
  /** The first of each document, as the others mostly follow from it. */
  errors: { error: yaml.YAMLError; line: number }[];
  lineAt: (offset: number) => number;
}

function parse(text: string): Parsed {
  const lineCounter = new yaml.LineCounter();
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line;
  const options = { lineCounter, schema: 'failsafe', uniqueKeys: false, prettyErrors: false };
  const documents = yaml.parseAllDocuments(text, options);
  const errors = documents.flatMap((document) => {
    // Maestro takes a comment that follows a quote with no space.
    const error = document.errors.find(({ message }) => !message.startsWith('Comments must be'));
    return error ? { error, line: lineAt(error.pos[0]) } : [];
  });
  return { documents, errors, lineAt };
}

/** Builds the nodes of one file. An anchor in the header also holds for the commands. */
class Tree {
  /** Where the build has got to. */
  at: SourceLocation | undefined;
  readonly #locate: (offset?: number) => SourceLocation;
  readonly #anchors = new Map<string, { node: Node; values: number; height: number }>();
  #values = 0;
  #deepest = 0;

  constructor(locate: (offset?: number) => SourceLocation) {
    this.#locate = locate;
  }

  build(source: yaml.ParsedNode | null, near: SourceLocation, depth: number): Node {
    if (!source) return { kind: 'empty', at: near };
    const at = (this.at = this.#locate(source.range[0]));
    if (yaml.isAlias(source)) {
      const anchor = this.#anchors.get(source.source);
      const hint = 'Define the anchor first, or quote a text that starts with *.';
      if (!anchor) throw bad('an alias has no anchor before it', hint);
      this.#count(anchor.values, depth + anchor.height);
      return { ...anchor.node, at };
    }
    const [valuesBefore, deepestBefore] = [this.#values, this.#deepest];
    this.#deepest = 0;
    this.#count(1, depth);
    const node = this.#content(source, at, depth + 1);
    if (source.anchor) {
      node.anchored = true;
      const [values, height] = [this.#values - valuesBefore, this.#deepest - depth];
      this.#anchors.set(source.anchor, { node, values, height });
    }
    this.#deepest = Math.max(this.#deepest, deepestBefore);
    return node;
  }

  #count(values: number, depth: number): void {
    this.#values += values;
    this.#deepest = Math.max(this.#deepest, depth);
    if (depth > MAX_DEPTH) throw bad(`this is nested over ${MAX_DEPTH} deep`, 'Flatten it.');
    if (this.#values > MAX_VALUES)
      throw bad(`the file holds over ${MAX_VALUES} values, aliases included`, 'Split it.');
  }

  #content(source: Exclude<yaml.ParsedNode, yaml.Alias>, at: SourceLocation, depth: number): Node {
    if (yaml.isScalar(source)) {
      const [text, plain] = [
        source.source,
        source.type === 'PLAIN' && !source.tag?.endsWith('str'),
      ];
      // YAML reads `!word` as a tag, and would drop it from the text.
      if (source.tag?.startsWith('!'))
        throw bad('YAML takes a value that starts with ! for a tag', 'Put it in quotes.');
      const isCut = plain && /^[^\s#]/.test(source.comment ?? '');
      return plain && isNull(text)
        ? { kind: 'empty', at }
        : { kind: 'scalar', at, text, plain, isCut };
    }
    if (yaml.isSeq(source)) {
      const items = source.items.map((item) => this.build(item, at, depth));
      return { kind: 'list', at, items, anchored: items.some((item) => item.anchored) };
    }
    const entries = new Map<string, Entry>();
    const merged = new Map<string, Entry>();
    let anchored = false;
    for (const pair of source.items) {
      const key = this.build(pair.key, at, depth);
      const value = this.build(pair.value, key.at, depth);
      anchored ||= Boolean(value.anchored);
      this.at = key.at;
      if (key.kind !== 'scalar')
        throw bad('a key is not a name', 'Put a text that starts with { or [ in quotes.');
      // The key is not quoted: in `{PIN:1234}` it is all of that text.
      if (!pair.value)
        throw bad(
          'something in { } has no value',
          'Put a space after its colon, or quote a text that starts with {.',
        );
      if (key.plain && key.text === '<<') merge(value, merged);
      else entries.set(key.text, { at: key.at, value, replaces: entries.get(key.text)?.at });
    }
    return { kind: 'map', at, anchored, entries: new Map([...merged, ...entries]) };
  }
}

function merge(value: Node, merged: Map<string, Entry>): void {
  for (const map of value.kind === 'list' ? value.items : [value]) {
    if (map.kind !== 'map') throw bad('<< merges only maps', 'Give it an alias of a map.');
    for (const [key, entry] of map.entries) if (!merged.has(key)) merged.set(key, entry);
  }
}

/** A map's entries. Of a key that is there twice the last counts, as in Maestro. */
export function entriesOf({ entries }: Mapping, findings: Findings): [string, Entry][] {
  for (const [key, { at, replaces }] of entries) {
    if (replaces)
      findings.notice(at, `${quote(key, 40)} is also on line ${replaces.line}, which is not read`);
  }
  return [...entries];
}

/** The location of what a path leads to, or of the last thing on the way that is there. */
export function locationOf(node: Node, path: readonly PropertyKey[], at = node.at): SourceLocation {
  const [key, ...rest] = path;
  const item = node.kind === 'list' && typeof key === 'number' ? node.items[key] : undefined;
  if (item) return locationOf(item, rest);
  const entry = node.kind === 'map' && typeof key === 'string' ? node.entries.get(key) : undefined;
  return entry ? locationOf(entry.value, rest, entry.at) : at;
}
