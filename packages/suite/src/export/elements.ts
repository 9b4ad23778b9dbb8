import { Assets } from './assets.ts';
import { escaped } from './csv.ts';
import { UniqueNames, wordsOf } from './names.ts';
import type { ExportedLocator } from './targets.ts';

/** The named locators, secrets and templates of a project that is being written. */
export class ElementTable extends Assets {
  readonly rows: string[][] = [];
  readonly #known = new Map<string, string>();
  readonly #names = new UniqueNames('_');

  /** Adds the locator to the table, and gives the cell that refers to it. */
  locator({ targets, title, role }: ExportedLocator): string {
    const cells = targets.map((target) => escaped(`target:${this.target(target)}`));
    const key = JSON.stringify(cells);
    const known = this.#known.get(key);
    if (known) return known;
    const words = wordsOf(title);
    if (role && words.at(-1)?.toLowerCase() !== role) words.push(role);
    const reference = this.#add(words.join('_') || 'element', cells);
    this.#known.set(key, reference);
    return reference;
  }

  secret(field: string): string {
    const { variable, stem } = this.addVariable('SUITE', field);
    // A spreadsheet reads a leading @ as a formula, and the loader trims the space.
    return this.#add(stem, [` @:ENV:${variable}`]);
  }

  #add(wanted: string, cells: string[]): string {
    const name = this.#names.take(wanted.toLowerCase());
    this.rows.push([name, ...cells]);
    return `\${${name}}`;
  }
}
