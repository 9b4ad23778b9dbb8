import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { HostRoot } from '@thumbwright/policy';

/**
 * The host root of a person's flows. They name files anywhere, as in `../media/cat.png`, so each
 * path has its own folder for a root. Thumbwright's own files stay out of reach.
 */
export class FlowRoot extends HostRoot {
  readonly #folder: string;
  readonly #excluded: readonly string[];

  constructor(folder: string, excluded: readonly string[]) {
    super(folder, excluded);
    this.#folder = folder;
    this.#excluded = excluded;
  }

  override locate(given: string): Promise<string> {
    const path = this.#resolve(given);
    return this.#rootOf(path).locate(path);
  }

  override writable(given: string): Promise<string> {
    const path = resolve(this.#folder, given);
    return this.#rootOf(path).writable(path);
  }

  /** A file that is not beside the flows is also read from the working directory, as for a suite. */
  #resolve(given: string): string {
    const own = resolve(this.#folder, given);
    return existsSync(own) || !existsSync(given) ? own : resolve(given);
  }

  #rootOf(path: string): HostRoot {
    let folder = path === this.#folder ? path : dirname(path);
    while (!existsSync(folder) && dirname(folder) !== folder) folder = dirname(folder);
    return new HostRoot(folder, this.#excluded);
  }
}
