const MAX_WORDS = 4;
const MAX_LENGTH = 40;

/** The first few words of a label or an id, with nothing in them that a file format gives meaning to. */
export function wordsOf(text: string): string[] {
  const spaced = text.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').replace(/['’]/g, '');
  const words = spaced.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? [];
  return words.slice(0, MAX_WORDS).map((word) => Array.from(word).slice(0, MAX_LENGTH).join(''));
}

/** Gives out names that differ from each other in any letter case. */
export class UniqueNames {
  readonly #taken = new Set<string>();
  readonly #joiner: string;

  constructor(joiner: string) {
    this.#joiner = joiner;
  }

  take(wanted: string): string {
    let name = wanted;
    for (let count = 2; this.#taken.has(name.toLowerCase()); count++)
      name = `${wanted}${this.#joiner}${count}`;
    this.#taken.add(name.toLowerCase());
    return name;
  }
}
