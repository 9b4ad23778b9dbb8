import { quote } from '@thumbwright/core';
import { didYouMean } from '@thumbwright/settings';
import type { Keyword } from '../keywords/keyword.ts';
import { isLocator, isOutput, paramsOf, readValue, type Param } from '../keywords/params.ts';
import { bad } from '../problems.ts';
import type { Project } from '../project/types.ts';
import { variableIn } from './cells.ts';
import { locatorsOf, splitAtBars, type Locator } from './locators.ts';
import type { Args } from './types.ts';
import type { Variables } from './variables.ts';

const MAX_WAIT_MS = 3_600_000;

/** An area starts with two numbers. Anything else there is the rest of a value that lacks its quotes. */
const isStray = ([x, y]: string[]): boolean =>
  ![x, y].every((cell = '') => /^(\d[\d.]*%?|\$\{.*\})$/.test(cell));

/** Gives each cell to its parameter. */
function bind({ name: keyword, signature }: Keyword, cells: string[]): Map<string, string[]> {
  const params = paramsOf(signature);
  const names = params.map(({ name }) => name);
  const takes = `${keyword} takes: ${names.join(', ') || 'nothing'}.`;
  const bound = new Map<string, string[]>();
  const named = (word = ''): Param | undefined =>
    params.find(({ name }) => name === word.toLowerCase() || name === `${word.toLowerCase()}_str`);

  for (const [at, cell] of cells.entries()) {
    const next = params.find(
      ({ name, positional, rest }) => positional && (rest || !bound.has(name)),
    );
    const [, word, value = ''] = /^(\w+)\s*=(?!=)\s*(.*)$/s.exec(cell) ?? [];
    // Where an element belongs, text=Save is a locator.
    const param = word === 'text' && next && isLocator(next.name) ? undefined : named(word);
    if (param && !bound.has(param.name)) {
      bound.set(param.name, [value]);
    } else if (param && !next?.required) {
      throw bad(`${param.name} is given twice`, takes);
    } else if (
      word !== undefined &&
      !next?.required &&
      !/^(query|element|from|to)$/.test(next?.name ?? '')
    ) {
      throw bad(`there is no parameter ${quote(word, 40)}`, didYouMean(word, names) + takes);
    } else if (next && !(next.name === 'aoi_x' && isStray(cells.slice(at)))) {
      bound.set(next.name, [...(bound.get(next.name) ?? []), cell]);
    } else {
      throw bad('the step has too many cells', `Quote a value with commas or spaces. ${takes}`);
    }
  }
  for (const { name, required, fallback } of params.filter((param) => !bound.has(param.name))) {
    if (required) throw bad(`${name} is missing`, takes);
    if (fallback !== undefined) bound.set(name, [fallback]);
  }
  return bound;
}

/** A step's cells by parameter. Variables are read when a value is asked for. */
export class Arguments {
  readonly #bound: Map<string, string[]>;
  readonly #variables: Variables;
  readonly #project: Project;

  constructor(keyword: Keyword, cells: string[], variables: Variables, project: Project) {
    this.#bound = bind(keyword, cells);
    this.#variables = variables;
    this.#project = project;
  }

  get names(): string[] {
    return [...this.#bound.keys()];
  }

  has(name: string): boolean {
    return this.#bound.has(name);
  }

  /** As they were written. */
  cells(name: string): string[] {
    return this.#bound.get(name) ?? [];
  }

  cell(name: string): string {
    return this.cells(name)[0] ?? '';
  }

  /** Whether they are known without running anything. */
  isFixed(...names: string[]): boolean {
    return names
      .flatMap((name) => this.cells(name))
      .every((cell) => variableIn(cell) === undefined);
  }

  isLiteral(name: string): boolean {
    return this.#variables.resolve(this.cell(name))[0]?.literal ?? false;
  }

  texts(name: string): string[] {
    return this.cells(name).map((cell) => this.#variables.resolve(cell)[0]?.text ?? '');
  }

  optional(name: string): string | undefined {
    return this.texts(name)[0];
  }

  text(name: string): string {
    return this.optional(name) ?? '';
  }

  choice(name: string): string {
    return String(readValue(name, this.text(name)));
  }

  number(name: string, otherwise = 0): number {
    return this.has(name) ? Number(readValue(name, this.text(name))) : otherwise;
  }

  /** Suites count in seconds. */
  milliseconds(name: string): number {
    const ms = Math.round(this.number(name) * 1000);
    if (ms <= MAX_WAIT_MS) return ms;
    throw bad(`${name} is over an hour`, 'Give it in seconds.');
  }

  /** Those of them that were given, as a tool takes them. */
  pick(...names: string[]): Args {
    const given = names.filter((name) => this.has(name));
    return Object.fromEntries(given.map((name) => [name, readValue(name, this.text(name))]));
  }

  /** The variable that the step stores its result in. */
  output(): string | undefined {
    const name = this.names.find(isOutput);
    return name && (variableIn(this.cell(name)) ?? this.cell(name));
  }

  locators(name: string): Locator[] {
    return locatorsOf(this.#variables.resolve(this.cell(name)), this.#project);
  }

  /** The elements of `a|b`, each with its fallbacks. */
  locatorGroups(name: string): Locator[][] {
    return splitAtBars(this.cell(name)).flatMap((cell) => {
      const values = this.#variables.resolve(cell);
      const [only] = values;
      const groups =
        only && values.length === 1 && !only.literal
          ? splitAtBars(only.text).map((text) => [{ text, literal: false }])
          : [values];
      return groups.map((group) => locatorsOf(group, this.#project));
    });
  }
}
