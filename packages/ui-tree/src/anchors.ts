import type { Entry } from './entry.ts';
import { onOneLine } from './rects.ts';
import { isIcon } from './text.ts';
import { holds, type View } from './views.ts';

const REACH = 4;

/** Gives each element the nearest text that is not its own. `entries` are in tree order. */
export function setAnchors(entries: readonly Entry[], rows: Map<View, View>): void {
  const titled = entries.filter(({ element }) => element.label !== '' && !isIcon(element.label));
  // The first two titled elements under a view: one of them is not the element that asks.
  const firstIn = new Map<View, Entry[]>();
  const labelCounts = new Map<string, number>();
  for (const entry of titled) {
    for (let view: View | undefined = entry.view; view; view = view.parent) {
      const first = firstIn.get(view) ?? [];
      if (first.length === 2) break;
      firstIn.set(view, [...first, entry]);
    }
  }
  for (const { element } of entries) {
    labelCounts.set(element.label, (labelCounts.get(element.label) ?? 0) + 1);
  }
  const isUnique = ({ element }: Entry): boolean => labelCounts.get(element.label) === 1;

  entries.forEach((entry, at) => {
    const row = rows.get(entry.view);
    let scope = entry.view;
    let source: Entry | undefined;
    while (!source && scope !== row && scope.parent) {
      scope = scope.parent;
      source = firstIn.get(scope)?.find((other) => !holds(entry.view, other.view));
    }
    // Compose and Flutter lay plain rows out flat, so twins are told apart by the text beside them.
    if (!isUnique(entry) && !(source && onOneLine(source.view.rect, entry.view.rect))) {
      const near = entries.slice(Math.max(0, at - REACH), at + REACH + 1);
      source = near.find((other) => isCaptionOf(other, entry)) ?? source;
    }
    entry.element.anchor = source?.element.parts[0] ?? '';
  });
}

function isCaptionOf(text: Entry, { view }: Entry): boolean {
  const sibling = text.view !== view && text.view.parent === view.parent;
  return sibling && text.element.role === 'text' && onOneLine(text.view.rect, view.rect);
}
