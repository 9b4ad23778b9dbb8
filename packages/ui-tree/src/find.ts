import { centerOf, containsRect, type Element, type Query } from '@thumbwright/core';
import { entryOf, type Entry } from './entry.ts';
import { matchContains, matchText } from './match.ts';
import { heightOf, onOneLine } from './rects.ts';
import { shapeOf } from './rows.ts';
import { shortId } from './text.ts';
import type { ElementTree, TreeIndex } from './tree.ts';
import { holds, isContainer, type View } from './views.ts';
import { selectViews } from './xpath.ts';

type Scope = (view: View) => boolean;

/** Every match, in reading order. `within` limits the search to an element, or else to its row. */
export function findElements(tree: ElementTree, query: Query, within?: Element): Element[] {
  if (!within) return search(tree, query, () => true);
  const view = tree.index.entries.get(within)?.view;
  // An element from elsewhere has no subtree here, only its bounds.
  if (!view) return search(tree, query, ({ rect }) => containsRect(within.bounds, rect));
  for (const scope of scopesOf(view, tree.index)) {
    const found = search(tree, query, scope, view);
    if (found.length > 0) return found;
  }
  return [];
}

/** From narrow to wide, and never so wide as to reach the next row's "Remove". */
function* scopesOf(view: View, { rows, screen }: TreeIndex): Generator<Scope> {
  yield (other) => other !== view && holds(view, other);
  yield (other) => other === view;
  if (isContainer(view)) return;
  const row = rows.get(view);
  // A pager's row is a whole page, which may hold rows of its own.
  const isListRow = row !== undefined && row.parent?.widget !== 'pager';
  for (let around = view.parent; around && view !== row; around = around.parent) {
    const scope = around;
    if (scope === row ? isListRow : looksLikeRow(scope, view, screen.bottom / 3)) {
      yield (other) => holds(scope, other);
    }
    if (scope === row || isContainer(scope) || (!isListRow && isRepeated(scope))) break;
  }
  // Compose and Flutter have no node for a plain row.
  yield (other) => other.parent === view.parent && onOneLine(other.rect, view.rect);
}

function looksLikeRow(view: View, text: View, maxHeight: number): boolean {
  if (isContainer(view) || heightOf(view.rect) > maxHeight) return false;
  const branch = view.children.find((child) => holds(child, text));
  const level = view.children.every(
    (child) => !child.visible || (branch && onOneLine(child.rect, branch.rect)),
  );
  return level || isRepeated(view);
}

function isRepeated(view: View): boolean {
  const shape = shapeOf(view);
  const siblings = view.children.length > 1 ? (view.parent?.children ?? []) : [];
  return siblings.some((other) => other !== view && shapeOf(other) === shape);
}

function search(tree: ElementTree, query: Query, scope: Scope, context?: View): Element[] {
  const { index } = tree;
  if (query.kind === 'id' || query.kind === 'xpath') {
    const views =
      query.kind === 'id'
        ? index.views.filter(({ node: { id } }) => id && [id, shortId(id)].includes(query.value))
        : selectViews(index.views, query.value, context);
    return elementsOf(
      tree,
      views.filter((view) => view.visible && scope(view)),
    );
  }
  const inScope = tree.elements.filter((element) => {
    const entry = index.entries.get(element);
    return entry && (scope(entry.view) || (entry.view !== context && entry.members.some(scope)));
  });
  if (query.kind === 'contains') return matchContains(inScope, query.value);
  const found = new Set(matchText(inScope, query.value));
  // The plain title means the row, not the switch that borrowed it.
  return [...found].filter((element) => {
    const lender = index.entries.get(element)?.lender;
    return !lender || !found.has(lender.element);
  });
}

function elementsOf({ elements, index }: ElementTree, views: View[]): Element[] {
  const entries = new Set(views.map((view) => index.owners.get(view) ?? makeGroup(view, index)));
  const places = new Map(elements.map((element, at) => [element, at]));
  // A group is read just before the first element in it.
  const placeOf = ({ element, view }: Entry): number => {
    const own = places.get(element);
    if (own !== undefined) return own;
    for (let at = view.index; at < index.views.length; at++) {
      const next = index.views[at];
      const place = next && places.get(index.owners.get(next)?.element ?? element);
      if (place !== undefined) return place - 0.5;
    }
    return elements.length;
  };
  return [...entries]
    .map((entry) => ({ entry, place: placeOf(entry) }))
    .sort((a, b) => a.place - b.place)
    .map(({ entry }) => entry.element);
}

/** An element for a wrapper. It is in no listing, so its ref is a point. */
function makeGroup(view: View, index: TreeIndex): Entry {
  const item = { view, members: [], control: false, backdrop: false };
  const entry = entryOf(item, index.display, index.rows.has(view));
  const place = index.aim(view, false);
  const { x, y } = place.point ?? centerOf(view.rect);
  Object.assign(entry.element, place, { role: 'group', ref: `px:${x},${y}` });
  index.entries.set(entry.element, entry);
  index.owners.set(view, entry);
  return entry;
}
