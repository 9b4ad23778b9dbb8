import { parseTarget, quote, type Element } from '@thumbwright/core';
import { nearMatches, renderElement } from '@thumbwright/ui-tree';
import { wordsOf } from '../locate/near-matches.ts';

const keyOf = ({ role, id, label }: Element): string => `${role} ${id} ${label}`;

/** Remembers what came closest to a target while a list scrolled by. */
export class NearMisses {
  readonly #text: string;
  #best: Element[] = [];
  #inSight = new Set<Element>();

  constructor(until: string) {
    const target = parseTarget(until);
    const named =
      target.kind === 'element' && target.path.findLast(({ kind }) => kind !== 'nearest');
    this.#text = named ? wordsOf(named) : '';
  }

  see(elements: readonly Element[]): void {
    this.#inSight = new Set(elements);
    const keys = new Set(elements.map(keyOf));
    const past = this.#best.filter((element) => !keys.has(keyOf(element)));
    this.#best = nearMatches({ elements: [...elements, ...past] }, this.#text);
  }

  /** Best first. One that has scrolled past has no ref, as that would be stale. */
  lines(): string[] {
    return this.#best.map((element) => {
      if (this.#inSight.has(element)) return renderElement(element);
      const { role, label, id } = element;
      return `scrolled past: ${role} ${quote(label || (id ?? ''), 80)}`;
    });
  }
}
