import { didYouMean } from '@thumbwright/core';
import type { Secrets } from '@thumbwright/policy';
import { readVariable } from '../flow/data.ts';
import { variablesIn, type Scope } from '../flow/expression.ts';
import type { HostAccess } from '../host.ts';
import { bad } from '../problems.ts';
import { lookUp } from '../project/text.ts';
import { environmentIn, plainOf, secretIn, variableIn } from './cells.ts';

export interface Value {
  text: string;
  /** The cell was marked as a secret or a literal, so the text is no locator, key or list. */
  literal: boolean;
}

/**
 * `cells` come from the project. What a step stores is never read as a cell, as a screen may have
 * said it.
 */
export type VariableEntry = { cells: string[] } | { text: string; items: string[] };

export function missingVariable(name: string, known: Iterable<string>): Error {
  const hint = `${didYouMean(name, [...known])}Add it to the elements, or set it in an earlier step.`;
  return bad(`there is no variable \${${name}}`, hint);
}

/** The project's elements, and what steps have stored over them. */
export class Variables implements Scope {
  readonly secrets: Secrets;
  readonly #host: HostAccess;
  readonly #entries: Map<string, VariableEntry>;

  constructor(entries: Map<string, VariableEntry>, host: HostAccess, secrets: Secrets) {
    this.#entries = entries;
    this.#host = host;
    this.secrets = secrets;
  }

  copy(): Variables {
    return new Variables(new Map(this.#entries), this.#host, this.secrets);
  }

  variable(name: string): string {
    return this.resolve(`\${${name}}`)[0]?.text ?? '';
  }

  list(name: string): string[] {
    const entry = this.#entry(name);
    return 'items' in entry ? entry.items : entry.cells.map((cell) => this.#read(cell).text);
  }

  /** What a cell stands for, fallbacks included. */
  resolve(cell: string): Value[] {
    const name = variableIn(cell);
    const entry = name === undefined ? { cells: [cell] } : this.#entry(name);
    if ('text' in entry) return [{ text: entry.text, literal: false }];
    return entry.cells.map((each) => this.#read(each));
  }

  /** Whether the cell is a secret, or names one anywhere in it. */
  isSecret(cell: string): boolean {
    const named = variablesIn(cell).map((name) => this.variable(name));
    return secretIn(cell) !== undefined || this.secrets.within(named);
  }

  set(name: string, text: string, items = [text]): void {
    const names = new Map([...this.#entries.keys()].map((key) => [key, key]));
    this.#entries.set(lookUp(names, name) ?? name, { text, items });
  }

  /** Stores values from a file, the environment or an API. As text, they are joined by commas. */
  setList(name: string, values: string[], secret: boolean): void {
    const items = values.map((value) => secretIn(value) ?? value);
    items.forEach((item, at) => (secret || item !== values[at]) && this.secrets.add(item));
    this.set(name, items.join(','), items);
  }

  #entry(name: string): VariableEntry {
    const entry = lookUp(this.#entries, name);
    if (entry) return entry;
    throw missingVariable(name, this.#entries.keys());
  }

  #read(cell: string): Value {
    const outside = environmentIn(cell);
    const text = outside === undefined ? plainOf(cell) : readVariable(outside, this.#host);
    if (secretIn(cell) !== undefined) this.secrets.add(text);
    return { text, literal: text !== cell };
  }
}
