import { areaOf, type Rect } from '@thumbwright/core';
import type { ElementEntry } from './entry.ts';
import { dialNumbersOf, numberOn } from './pickers.ts';
import { enclose, NOWHERE, widthOf } from './rects.ts';
import type { View } from './views.ts';

interface Block {
  entries: ElementEntry[];
  /** The box around the block's readable content, which may be far less than its view. */
  extent: Rect;
}

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;

/** Compose's ListItem gives the button at the end of a row before the row's texts. */
function trails(button: Block | undefined, texts: Block, { rect }: View): boolean {
  if (button?.entries.length !== 1 || !button.entries[0]?.control) return false;
  const { extent } = button;
  const isAtEnd =
    extent.left >= texts.extent.right && rect.right - extent.right < widthOf(rect) / 8;
  return (
    isAtEnd &&
    extent.bottom > texts.extent.top &&
    texts.entries.every(({ control, element }) => !control && !RIGHT_TO_LEFT.test(element.label))
  );
}

/**
 * Tree order, except that a block moves ahead of those that lie wholly below it. Compose lists a
 * top bar after the content that scrolls under it. The numbers of a clock face go by their value.
 */
export function inReadingOrder(
  views: readonly View[],
  entries: readonly ElementEntry[],
): ElementEntry[] {
  const byView = new Map(entries.map((entry) => [entry.title ?? entry.view, entry]));

  function blockOf(view: View): Block {
    const blocks: Block[] = [];
    const numbers = dialNumbersOf(view).sort((a, b) => (numberOn(a) ?? 0) - (numberOn(b) ?? 0));
    for (const child of new Set([...numbers, ...view.children])) {
      const block = blockOf(child);
      if (block.entries.length === 0) continue;
      const after = blocks.findLastIndex(
        ({ extent }) => numbers.length > 0 || extent.top < block.extent.bottom,
      );
      blocks.splice(trails(blocks[after], block, view) ? after : after + 1, 0, block);
    }
    const entry = byView.get(view);
    const [only, second] = blocks;
    if (!entry && only && !second) return only;
    // flatMap is several times slower, and this runs for every view.
    const inner = ([] as ElementEntry[]).concat(...blocks.map((block) => block.entries));
    const extent = blocks.map((block) => block.extent).reduce(enclose, NOWHERE);
    if (!entry) return { entries: inner, extent };
    const isLeaf = areaOf(extent) === 0 || (entry.control && !entry.backdrop);
    return { entries: [entry, ...inner], extent: isLeaf ? view.rect : extent };
  }

  return views.filter((view) => !view.parent).flatMap((root) => blockOf(root).entries);
}
