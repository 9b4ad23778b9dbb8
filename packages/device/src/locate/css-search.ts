import { ThumbwrightError, type Element, type WebPages } from '@thumbwright/core';
import { domFailures, findDomMatches, hasDom, hasNodesFor } from '@thumbwright/ui-tree';
import type { Snapshot } from '../read/snapshot.ts';
import type { SearchResult } from './image-search.ts';

/** Finds `css=` targets in the web views of a device. */
export class CssSearch {
  readonly #pages: WebPages;
  /** The selectors that have matched, which are gone once no page is left. */
  readonly #matched = new Set<string>();

  constructor(pages: WebPages) {
    this.#pages = pages;
  }

  async find(
    selector: string,
    { tree, display }: Snapshot,
    scopes: Element[] | undefined,
    signal?: AbortSignal,
  ): Promise<SearchResult & { keys?: Set<number> }> {
    const none = { elements: [], notes: [] };
    if (!tree) return none;
    const [failure] = domFailures(tree);
    if (!hasDom(tree)) {
      const noPage = {
        why: 'the screen shows no web view or browser tab',
        hint: 'Use a label, #id or xpath=.',
      };
      return {
        ...none,
        inconclusive: failure ?? (this.#matched.has(selector) ? undefined : noPage),
      };
    }
    const { matches, incomplete } = await this.#pages.select(selector, display.id, signal);
    // Some of the matches alone could pass for the only one.
    if (!hasNodesFor(tree, matches))
      return {
        ...none,
        inconclusive: { why: 'the page changed while it was read', hint: 'Try again.' },
      };
    const found = (scopes ?? [undefined]).flatMap((scope) => findDomMatches(tree, matches, scope));
    if (found.length > 0) this.#matched.add(selector);
    const keys = new Set(matches.map(({ key }) => key));
    return { elements: [...new Set(found)], keys, notes: [], inconclusive: incomplete ?? failure };
  }
}

/** The error for a `css=` target on a screen where no selector can run. Undefined on any other. */
export function cssUnavailable(
  { tree }: Snapshot,
  reason: SearchResult['inconclusive'],
): ThumbwrightError | undefined {
  if (!reason || !tree || hasDom(tree)) return undefined;
  return new ThumbwrightError('NOT_FOUND', `css= cannot be used here: ${reason.why}`, reason.hint, {
    inconclusive: true,
  });
}
