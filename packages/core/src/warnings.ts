export type WarningListener = (warning: string) => void;

/** Carries what went wrong outside any one call, such as a fall back to a slower backend, to whoever listens. */
export class Warnings {
  readonly #listeners = new Set<WarningListener>();
  /** Warnings from before anyone listened. */
  readonly #unheard = new Set<string>();

  readonly add = (warning: string): void => {
    if (this.#listeners.size === 0) this.#unheard.add(warning);
    for (const listener of this.#listeners) listener(warning);
  };

  /** Returns the function that stops the listening. */
  listen(listener: WarningListener): () => void {
    this.#listeners.add(listener);
    for (const warning of this.#unheard) listener(warning);
    this.#unheard.clear();
    return () => this.#listeners.delete(listener);
  }
}
