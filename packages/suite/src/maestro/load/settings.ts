// Reads the keys of a flow's header and of config.yaml.
import { countEdits, findIntended, quote, simplify } from '@thumbwright/core';
import { flag } from '../fields.ts';
import type { Findings } from './findings.ts';
import { NO_VALUE, noteIfCut } from './values.ts';
import { entriesOf, type Entry, type Mapping, type Node, type Scalar } from './yaml.ts';

/** Below this length, a name that is near a known one may well be a word of its own. */
const SHORTEST_TYPO = 6;

export class Settings {
  readonly #entries: Map<string, Entry>;
  readonly #findings: Findings;

  constructor(map: Mapping | undefined, findings: Findings) {
    this.#entries = new Map(map ? entriesOf(map, findings) : []);
    this.#findings = findings;
  }

  /**
   * Maestro passes over other keys. One that is plainly a misspelling is refused, since its hook
   * or filter would be lost. One that holds an anchor is there to be referred to.
   */
  checkKeys(known: string[], alsoTaken: string[] = []): void {
    for (const [key, { at, value }] of this.#entries) {
      if (known.includes(key) || alsoTaken.includes(key) || value.anchored) continue;
      const unused = known.filter((each) => !this.#entries.has(each));
      const intended = findIntended(key, unused);
      const cause = `the key ${quote(key, 40)} is not read`;
      if (intended && isMisspelling(key, intended))
        this.#findings.refuse(at, cause, `Did you mean ${intended}?`);
      else this.#findings.notice(at, intended ? `${cause}. Did you mean ${intended}?` : cause);
    }
  }

  node(key: string): Node | undefined {
    const node = this.#entries.get(key)?.value;
    return node?.kind === 'empty' ? undefined : node;
  }

  text(key: string): string | undefined {
    const node = this.node(key);
    if (node?.kind === 'scalar') noteIfCut(node, this.#findings);
    if (!node || node.kind === 'scalar') return node?.text;
    return this.#refuse(key, 'a text', 'Quote a text that starts with [ or {, or holds ": ".');
  }

  flag(key: string): boolean | undefined {
    const text = this.text(key);
    if (text === undefined) return undefined;
    return flag.safeParse(text).data ?? this.#refuse(key, 'true or false', 'Write one of them.');
  }

  /** With `orOne`, a text stands for a list of one. */
  list(key: string, orOne = false): Scalar[] | undefined {
    const node = this.node(key);
    if (!node) return undefined;
    if (orOne && node.kind === 'scalar') return [node];
    if (node.kind !== 'list') return this.#refuse(key, 'a list', `Write "${key}: [one, two]".`);
    return node.items.flatMap((item) => {
      if (item.kind === 'scalar') return item;
      this.#findings.refuse(item.at, `an item of ${key} is not a text`, 'Put it in quotes.');
      return [];
    });
  }

  section(key: string): Settings {
    const node = this.node(key);
    if (node && node.kind !== 'map')
      this.#refuse(key, 'keys with values', 'Indent "name: value" lines under it, with no dashes.');
    return new Settings(node?.kind === 'map' ? node : undefined, this.#findings);
  }

  /** Every key, with its text. */
  texts(): Record<string, string> {
    const pairs = [...this.#entries].map(([key, { at, value }]) => {
      if (value.kind === 'empty')
        this.#findings.refuse(at, `${quote(key, 40)} has no value`, NO_VALUE);
      return [key, this.text(key) ?? ''] as const;
    });
    return Object.fromEntries(pairs);
  }

  #refuse(key: string, kind: string, hint: string): undefined {
    this.#findings.refuse(this.#entries.get(key)?.at, `${quote(key, 40)} is not ${kind}`, hint);
  }
}

function isMisspelling(key: string, intended: string): boolean {
  const [given, known] = [simplify(key), simplify(intended)];
  const letters = (word: string): string => Array.from(word.replace(/s$/, '')).sort().join('');
  if (given.replace(/s$/, '') === known.replace(/s$/, '') || letters(given) === letters(known))
    return true;
  return known.length >= SHORTEST_TYPO && countEdits(given, known) <= 2;
}
