/** Random numbers that the same seed repeats. */
export class SeededRandom {
  #state: number;

  constructor(seed: number) {
    // Neighbouring seeds must not start alike, and a state of 0 would never change.
    this.#state = Math.imul(seed ^ (seed >>> 15), 0x9e3779b1) | 1;
    for (let turn = 0; turn < 8; turn++) this.below(1);
  }

  /** A whole number from 0, by xorshift. */
  below(limit: number): number {
    this.#state ^= this.#state << 13;
    this.#state ^= this.#state >>> 17;
    this.#state ^= this.#state << 5;
    return Math.floor(((this.#state >>> 0) / 2 ** 32) * limit);
  }

  oneIn(count: number): boolean {
    return this.below(count) === 0;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)] as T;
  }
}
