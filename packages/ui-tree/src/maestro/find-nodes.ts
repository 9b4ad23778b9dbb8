import {
  centerOf,
  containsPoint,
  selectorsIn,
  type Element,
  type NodeSelector,
  type Point,
} from '@thumbwright/core';
import { entryOf, type ElementEntry } from '../entry.ts';
import { readable } from '../labels.ts';
import { searchInTime } from '../time-limit.ts';
import type { ElementTree, TreeIndex } from '../tree.ts';
import { takesTouches, type View } from '../views.ts';
import { selectViews } from '../xpath.ts';
import { explainMiss, type Miss } from './explain.ts';
import { NodeFilter } from './filters.ts';
import { hierarchyOf, isUnderKeyboard, type Node } from './hierarchy.ts';

interface NodeSearch {
  /** An element for each matching node, in Maestro's order of preference. */
  elements: Element[];
  /** Present if there is none. */
  miss?: Miss;
}

/** What a CSS selector matches: the keys of DOM nodes, or an XPath for the same nodes. */
export type CssMatches = ReadonlySet<number | undefined> | string;

/** A wait searches one tree again and again, and its index keeps every element that it gave out. */
const matchedBefore = new WeakMap<View, Element>();

/** Finds the nodes that a selector of Maestro's names. `byCss` has the matches of each `css` in it. */
export function findNodes(
  { index }: ElementTree,
  selector: NodeSelector,
  byCss?: ReadonlyMap<string, CssMatches>,
): NodeSearch {
  const cssViews = new Map<string, Set<View>>();
  for (const [css, matches] of byCss ?? []) {
    const views =
      typeof matches === 'string'
        ? selectViews(index.views, matches)
        : index.views.filter(({ node }) => matches.has(node.dom?.key));
    cssViews.set(css, new Set(views));
  }
  const filterOn = (counts: (view: View) => boolean): NodeFilter =>
    new NodeFilter(hierarchyOf(index, counts), cssViews);
  const written = JSON.stringify(selector);
  const { nodes, miss } = searchInTime(written, () => search(selector, index.views, filterOn));
  return { elements: nodes.map((node) => elementOf(node, index)), ...(miss && { miss }) };
}

const isShown = (view: View): boolean => view.visible && !isUnderKeyboard(view);
const isPaintedOver = (view: View): boolean => view.hiddenRect !== undefined;

function search(
  selector: NodeSelector,
  views: readonly View[],
  filterOn: (counts: (view: View) => boolean) => NodeFilter,
): { nodes: Node[]; miss?: Miss } {
  const findWith = (hidden: (view: View) => boolean): Node[] =>
    views.some(hidden) ? filterOn((view) => isShown(view) || hidden(view)).find(selector) : [];
  // Maestro counts the nodes of a screen that is painted over, and flows use `index` to get past them.
  if (selectorsIn(selector).some(({ index }) => index !== undefined)) {
    const nodes = findWith(isPaintedOver).filter(({ view }) => !isPaintedOver(view));
    if (nodes.length > 0) return { nodes };
  }
  const filter = filterOn(isShown);
  const nodes = filter.find(selector);
  if (nodes.length > 0) return { nodes };
  const why =
    findWith(isUnderKeyboard).length > 0
      ? 'its match is under the keyboard: hide that first'
      : findWith(isPaintedOver).length > 0 && 'it needs a node of a screen that is painted over';
  return { nodes, miss: why ? { selector, why } : explainMiss(filter, selector) };
}

/**
 * The node's own place and text, with the ref, role and label of the element that it is part of. A
 * wrapper takes its label from what a touch on it reaches, since that is what a policy has to judge.
 */
function elementOf({ view, rect }: Node, index: TreeIndex): Element {
  const owner = index.owners.get(view);
  const control = owner?.control ?? takesTouches(view);
  const { reach } = index.locateTap({ ...view, rect }, control, true);
  const point = reach.point ?? centerOf(rect);
  const isListed = owner !== undefined && !owner.element.ref.startsWith('px:');
  const entry = isListed ? owner : entryForUnlisted(view, point, index);
  const inner = entry.element.label === '' ? entryAt(view, point, index)?.element : undefined;
  const { node } = view;
  const fresh: Element = {
    ...entry.element,
    ...(inner && !entry.element.scrollable && { label: inner.label, parts: inner.parts }),
    point: reach.point,
    coveredBy: reach.coveredBy,
    outOfSight: reach.outOfSight,
    id: node.id || entry.element.id,
    bounds: { ...rect },
    nodeText: readable(node) || node.hint || node.description,
  };
  const element = Object.assign(matchedBefore.get(view) ?? {}, fresh);
  matchedBefore.set(view, element);
  index.entries.set(element, { ...entry, element });
  return element;
}

/** It is in no listing, so its ref is a point. */
function entryForUnlisted(view: View, { x, y }: Point, index: TreeIndex): ElementEntry {
  const item = { view, members: [], control: takesTouches(view), backdrop: false };
  const entry = entryOf(item, index.display, index.rows.has(view));
  entry.element.ref = `px:${x},${y}`;
  if (!item.control && !view.hasLabel && view.children.length > 0) entry.element.role = 'group';
  return entry;
}

/** The innermost labelled element inside the view at that point. */
function entryAt(view: View, point: Point, index: TreeIndex): ElementEntry | undefined {
  for (const child of view.children.toReversed()) {
    if (child.visible && !containsPoint(child.rect, point)) continue;
    const entry =
      entryAt(child, point, index) ?? (child.visible ? index.owners.get(child) : undefined);
    if (entry?.element.label) return entry;
  }
  return undefined;
}
