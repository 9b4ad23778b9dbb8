import { createHash } from 'node:crypto';

/** A random source that makes the same choices for the same seed and purpose. */
export class SeededRandom {
  private readonly name: string;
  private draws = 0;

  constructor(seed: number, purpose: string) {
    this.name = `${seed} ${purpose}`;
  }

  between(least: number, most: number): number {
    const digest = createHash('sha256').update(`${this.name} ${this.draws++}`).digest();
    return least + (digest.readUInt32LE() / 2 ** 32) * (most - least);
  }

  boolean(): boolean {
    return this.between(0, 1) < 0.5;
  }

  shuffle<Item>(items: Item[]): Item[] {
    const ranked = items.map((item) => ({ item, rank: this.between(0, 1) }));
    return ranked.toSorted((a, b) => a.rank - b.rank).map(({ item }) => item);
  }
}
