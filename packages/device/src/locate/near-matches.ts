// What to offer when a target matches nothing.
import type { Element, NodeSelector, Selector } from '@thumbwright/core';
import { nearMatches } from '@thumbwright/ui-tree';
import type { ElementQuery, FindResult } from './target-finder.ts';

/** The words in a regular expression. */
const withoutSyntax = (pattern: string): string =>
  pattern
    .replace(
      /\(\?[\w-]*[:)]|\\[a-zA-Z](?:\{\w+\})?|\[[^\]]*\]|\{[\d,]+\}|\.[*+?]|\\(.)|[()|^$*+?]/g,
      '$1',
    )
    .trim();

/** The words of a selector that a label could be a misspelling of. */
export function wordsOf({ kind, value }: Selector): string {
  if (kind === 'nearest') return '';
  if (kind !== 'maestro') return kind === 'regex' ? withoutSyntax(value) : value;
  const { text, id } = JSON.parse(value) as NodeSelector;
  return withoutSyntax(text ?? id ?? '');
}

export function nearMatchesOf(
  { path }: ElementQuery,
  { snapshot, results, missed }: FindResult,
): Element[] {
  const failed = results.at(-1)?.selector;
  const selector = failed?.side ? failed : path.at(-1);
  const words = missed === undefined ? selector && wordsOf(selector) : withoutSyntax(missed);
  return words ? nearMatches(snapshot, words) : [];
}
