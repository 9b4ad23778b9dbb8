import type { ElementEntry } from './entry.ts';
import { heightOf, onOneLine } from './rects.ts';
import { layoutKeyOf } from './rows.ts';
import type { TreeIndex } from './tree.ts';
import { containsView, isContainer, type View } from './views.ts';

export type Scope = (view: View) => boolean;

// A view taller than this share of the screen is a section, not a row.
const MAX_ROW_SHARE = 1 / 3;

/** Where to look for "Remove" within "Alpha", from narrow to wide. None reaches into another row. */
export function* scopesOf(view: View, index: TreeIndex): Generator<Scope> {
  yield (other) => other !== view && containsView(view, other);
  yield (other) => other === view;
  if (isContainer(view)) return;

  const row = index.rows.get(view);
  // A pager's row is a whole page, and in a flat list each piece of a row passes for one.
  if (row && row !== view && row.parent?.widget !== 'pager') {
    yield (other) => containsView(row, other);
    return;
  }
  const maxHeight = MAX_ROW_SHARE * index.screen.bottom;
  for (let own = view; own.parent && !isRepeated(own); own = own.parent) {
    const { parent, rect } = own;
    if (heightOf(rect) > maxHeight) return;
    const texts = entriesIn(parent, index).filter((entry) => !entry.control);
    const onlyText = texts.length === 1 && texts[0]?.view === view;
    const isCard = heightOf(parent.rect) <= maxHeight && (onlyText || isRepeated(parent));
    const siblings = parent.children.filter(
      (child) => (isCard || onOneLine(child.rect, rect)) && !isOtherItem(child, index),
    );
    yield (other) => siblings.some((mate) => containsView(mate, other));
    if (isContainer(parent)) return;
  }
}

function isRepeated(view: View): boolean {
  if (view.children.length < 2) return false;
  const shape = layoutKeyOf(view);
  return (
    view.parent?.children.some((other) => other !== view && layoutKeyOf(other) === shape) ?? false
  );
}

/** A layout with a title of its own, such as the next card in a grid. */
function isOtherItem(view: View, index: TreeIndex): boolean {
  const inside = entriesIn(view, index);
  const titled = inside.some(
    (entry) => entry.element.label !== '' && !entry.control !== (entry.view === view),
  );
  return titled && inside.length > 1;
}

function entriesIn(view: View, { views, owners }: TreeIndex): ElementEntry[] {
  const inside = views.slice(view.index, view.end).flatMap((inner) => owners.get(inner) ?? []);
  return [...new Set(inside)].filter(
    ({ element }) => element.role !== 'group' || element.label !== '',
  );
}
