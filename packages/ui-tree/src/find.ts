import {
  centerOf,
  containsRect,
  type Element,
  type NodeSelector,
  type Point,
  type Query,
} from '@thumbwright/core';
import { entryOf, type ElementEntry } from './entry.ts';
import { findNodes } from './maestro/find-nodes.ts';
import { matchContains, matchRegex, matchText } from './match.ts';
import { scopesOf, type Scope } from './scopes.ts';
import { foldCase, normalize, shortId } from './text.ts';
import type { ElementTree, TreeIndex } from './tree.ts';
import type { View } from './views.ts';
import { isToggle } from './widgets.ts';
import { selectViews } from './xpath.ts';

/**
 * Every match, in reading order, or in Maestro's for its selector. `within` limits the search to an element, or else to its row.
 * `admits` leaves out elements before their texts are compared, so that an exact match elsewhere does not win. */
export function findElements(
  tree: ElementTree,
  query: Query,
  within?: Element,
  admits?: (element: Element) => boolean,
): Element[] {
  if (query.kind === 'maestro') {
    const { elements } = findNodes(tree, JSON.parse(query.value) as NodeSelector);
    return elements.filter(({ bounds }) => !within || containsRect(within.bounds, bounds));
  }
  return inScopes(tree, within, (scope, context) =>
    search(tree, query, { scope, context, admits }),
  );
}

/** The elements of the DOM nodes that have these keys. */
export function findByKeys(
  tree: ElementTree,
  keys: Set<number | undefined>,
  within?: Element,
): Element[] {
  const views = tree.index.views.filter(({ visible, node }) => visible && keys.has(node.dom?.key));
  return inScopes(tree, within, (scope) => elementsOf(tree, views.filter(scope)));
}

function inScopes(
  tree: ElementTree,
  within: Element | undefined,
  find: (scope: Scope, context?: View) => Element[],
): Element[] {
  if (!within) return find(() => true);
  const view = tree.index.entries.get(within)?.view;
  // An element from elsewhere has no subtree here, only its bounds.
  if (!view) return find(({ rect }) => containsRect(within.bounds, rect));
  for (const scope of scopesOf(view, tree.index)) {
    const found = find(scope, view);
    if (found.length > 0) return found;
  }
  return [];
}

interface Limits {
  scope: Scope;
  context?: View;
  admits?: (element: Element) => boolean;
}

function search(
  tree: ElementTree,
  query: Query,
  { scope, context, admits = () => true }: Limits,
): Element[] {
  const { index } = tree;
  if (query.kind === 'id' || query.kind === 'xpath') {
    const views =
      query.kind === 'id'
        ? index.views.filter(({ node: { id } }) => isId(id, query.value))
        : selectViews(index.views, query.value, context);
    const shown = views.filter((view) => view.visible && scope(view));
    return elementsOf(tree, shown).filter(admits);
  }
  const inScope = tree.elements.filter(admits).filter((element) => {
    const entry = index.entries.get(element);
    return entry && (scope(entry.view) || (entry.view !== context && entry.members.some(scope)));
  });
  if (query.kind === 'contains') return withoutRepeats(matchContains(inScope, query.value), index);
  const found = withoutRepeats(
    (query.kind === 'regex' ? matchRegex : matchText)(inScope, query.value),
    index,
  );
  const controls = new Set(
    found.filter(({ tappable }) => tappable).map((element) => index.entries.get(element)?.view),
  );
  // A row's title means the row, not the switch in it that goes by the same name.
  return found.filter((element) => {
    let around = isToggle(element.role) ? index.entries.get(element)?.view.parent : undefined;
    while (around && !controls.has(around)) around = around.parent;
    return !around;
  });
}

/** A link stands for the text around it, when the same words match both. */
function withoutRepeats(found: Element[], { entries, owners }: TreeIndex): Element[] {
  const around = new Set<Element | undefined>();
  for (const element of found) {
    const entry = element.role === 'link' ? entries.get(element) : undefined;
    if (entry) around.add(owners.get(entry.view)?.element);
  }
  return found.filter((element) => !around.has(element));
}

/** Whether a query matches any element of an earlier screen, whose tree is gone. */
export function wouldMatch(elements: readonly Element[], { kind, value }: Query): boolean {
  if (kind === 'id') return elements.some(({ id }) => isId(id, value));
  if (kind === 'regex') return matchRegex(elements, value).length > 0;
  return (kind === 'contains' ? matchContains : matchText)(elements, value).length > 0;
}

/** Whether the element shows the words as text. A description, a hint or a page's label may not be drawn. */
export function drawsText({ index }: ElementTree, element: Element, words: string): boolean {
  const entry = index.entries.get(element);
  const wanted = foldCase(normalize(words));
  // A field's value can change by a letter as thin as its caret.
  if (!entry || wanted === '' || element.role === 'field') return false;
  return [entry.view, ...entry.members, entry.title ?? entry.view].some(
    ({ node, inWeb }) => !inWeb && foldCase(normalize(node.text)).includes(wanted),
  );
}

/** Whether a sheet or a bar is painted over that point of the element. */
export function isPaintedOver({ index }: ElementTree, element: Element, { x, y }: Point): boolean {
  const view = index.entries.get(element)?.view;
  const rect = { left: x, top: y, right: x + 1, bottom: y + 1 };
  const reach = view && index.locateTap({ ...view, rect }, false).reach;
  return reach?.outOfSight === true && reach.coveredBy === 'element';
}

const isId = (id: string, wanted: string): boolean =>
  id !== '' && id.endsWith(wanted) && (id === wanted || shortId(id) === wanted);

function elementsOf({ elements, index }: ElementTree, views: View[]): Element[] {
  const entries = new Set(views.map((view) => index.owners.get(view) ?? makeGroup(view, index)));
  const places = new Map(elements.map((element, at) => [element, at]));
  // A group is read just before the first element in it.
  const placeOf = ({ element, view }: ElementEntry): number => {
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
function makeGroup(view: View, index: TreeIndex): ElementEntry {
  const item = { view, members: [], control: false, backdrop: false };
  const entry = entryOf(item, index.display, index.rows.has(view));
  const { reach } = index.locateTap(view, false);
  const { x, y } = reach.point ?? centerOf(view.rect);
  Object.assign(entry.element, reach, { role: 'group', ref: `px:${x},${y}` });
  index.entries.set(entry.element, entry);
  index.owners.set(view, entry);
  return entry;
}
