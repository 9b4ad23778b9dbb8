export type WarningListener = (warning: string) => void;

/** Passes warnings from outside any call, such as a fall back to a slower backend, to listeners. */
export class Warnings {
  readonly #listeners = new Set<WarningListener>();
  /** Warnings that came while nobody listened. The next listener gets them. */
  readonly #buffered = new Set<string>();

  readonly add = (warning: string): void => {
    if (this.#listeners.size === 0) this.#buffered.add(warning);
    for (const listener of this.#listeners) listener(warning);
  };

  /** Returns a function that removes the listener. */
  listen(listener: WarningListener): () => void {
    this.#listeners.add(listener);
    for (const warning of this.#buffered) listener(warning);
    this.#buffered.clear();
    return () => this.#listeners.delete(listener);
  }
}
