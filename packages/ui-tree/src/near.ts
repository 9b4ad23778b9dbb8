import type { Element } from '@thumbwright/core';
import { distance } from 'fastest-levenshtein';
import { namesOf } from './match.ts';
import { foldCase, normalize, shortId } from './text.ts';
import type { ElementTree } from './tree.ts';

const MAX_GAP = 0.45;

/** What a text that matched nothing may have meant, best first. */
export function nearMatches(
  tree: Pick<ElementTree, 'elements'>,
  text: string,
  limit = 5,
): Element[] {
  const wanted = foldCase(normalize(text));
  if (wanted === '') return [];
  return tree.elements
    .map((element) => {
      const names = [...namesOf(element), shortId(element.id)].filter((name) => name !== '');
      return {
        element,
        gap: names.reduce(
          (least, name) => Math.min(least, gapBetween(wanted, foldCase(name))),
          Infinity,
        ),
      };
    })
    .filter(({ gap }) => gap <= MAX_GAP)
    .sort((a, b) => a.gap - b.gap)
    .slice(0, limit)
    .map(({ element }) => element);
}

/** From 0 for equal texts to 1 for texts with nothing in common. */
function gapBetween(wanted: string, name: string): number {
  const longer = Math.max(wanted.length, name.length);
  const extra = Math.abs(wanted.length - name.length) / longer;
  if (name.includes(wanted)) return 0.3 * extra;
  if (name.length >= 3 && wanted.includes(name)) return MAX_GAP * extra;
  // A slip in the first words of a longer name.
  const start = distance(wanted, name.slice(0, wanted.length)) / wanted.length + 0.15;
  return extra > MAX_GAP ? start : Math.min(start, distance(wanted, name) / longer);
}
