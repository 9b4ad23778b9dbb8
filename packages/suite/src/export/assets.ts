import { renameImages } from '../step/locators.ts';
import { UniqueNames, wordsOf } from './names.ts';
import { withoutExtension } from './targets.ts';

/** The templates and secrets that an exported test needs beside its steps. */
export abstract class Assets {
  /** The variables that a run needs. */
  readonly variables: string[] = [];
  /** The test's file for each template, by the name that it had in the session. */
  readonly templates = new Map<string, string>();
  readonly #files = new UniqueNames('_');
  readonly #variables = new UniqueNames('_');
  readonly #folder: string;

  /** `folder` goes before the name of each template. */
  constructor(folder = '') {
    this.#folder = folder;
  }

  /** The text that stands for a value which a run must be given. */
  abstract secret(field: string): string;

  /** The target, with its templates under the names that they have in the test. */
  target(text: string): string {
    return renameImages(text, (name) => {
      const source = /\.(png|jpe?g|webp)$/i.test(name) ? name : `${name}.png`;
      const stem = wordsOf(withoutExtension(source)).join('_').toLowerCase() || 'image';
      const file = this.templates.get(source) ?? `${this.#folder}${this.#files.take(stem)}.png`;
      this.templates.set(source, file);
      return file;
    });
  }

  /** The prefix keeps a field called "Path" or "User" from getting what the shell holds under that name. */
  protected addVariable(prefix: string, field: string): { variable: string; stem: string } {
    const words = wordsOf(field).filter((word) => /^\w+$/.test(word));
    const stem = words.join('_') || 'secret';
    const variable = this.#variables.take(`${prefix}_${stem.toUpperCase()}`);
    this.variables.push(variable);
    return { variable, stem };
  }
}
