import { renameImages } from '../step/locators.ts';
import { escaped } from './csv.ts';
import { UniqueNames, wordsOf } from './names.ts';
import { withoutExtension, type ExportedLocator } from './targets.ts';

/** The named locators, secrets and templates of a project that is being written. */
export class ElementTable {
  readonly rows: string[][] = [];
  /** The variables of the environment that a run needs. */
  readonly variables: string[] = [];
  /** The project's file for each template, by the name that it had in the session. */
  readonly templates = new Map<string, string>();
  readonly #known = new Map<string, string>();
  readonly #names = new UniqueNames('_');
  readonly #files = new UniqueNames('_');
  readonly #variables = new UniqueNames('_');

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

  /** The target, with its templates under the names that they have in the project. */
  target(text: string): string {
    return renameImages(text, (name) => {
      const source = /\.(png|jpe?g|webp)$/i.test(name) ? name : `${name}.png`;
      const stem = wordsOf(withoutExtension(source)).join('_').toLowerCase() || 'image';
      const file = this.templates.get(source) ?? `${this.#files.take(stem)}.png`;
      this.templates.set(source, file);
      return file;
    });
  }

  /**
   * A value that is read from the environment. The prefix keeps a field called "Path" or "User"
   * from being filled with what the shell holds under that name.
   */
  secret(field: string): string {
    const words = wordsOf(field).filter((word) => /^\w+$/.test(word));
    const stem = words.join('_') || 'secret';
    const variable = this.#variables.take(`SUITE_${stem.toUpperCase()}`);
    this.variables.push(variable);
    // A spreadsheet reads a leading @ as a formula, and the loader trims the space.
    return this.#add(stem, [` @:ENV:${variable}`]);
  }

  #add(wanted: string, cells: string[]): string {
    const name = this.#names.take(wanted.toLowerCase());
    this.rows.push([name, ...cells]);
    return `\${${name}}`;
  }
}
