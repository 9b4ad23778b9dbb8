import { findSimilar, type Element } from '@thumbwright/core';
import { namesOf } from './match.ts';
import { foldCase, normalize, shortId } from './text.ts';
import type { ElementTree } from './tree.ts';

/** What a text that matched nothing may have meant, best first. */
export function nearMatches(
  tree: Pick<ElementTree, 'elements'>,
  text: string,
  limit = 5,
): Element[] {
  const names = (element: Element): string[] =>
    [...namesOf(element), shortId(element.id)].map(foldCase);
  return findSimilar(foldCase(normalize(text)), tree.elements, names, limit);
}
