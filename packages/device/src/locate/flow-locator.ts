// Finds the selector of Maestro's that means the same as a target, by trying it on the recorded screen.
// An element is merged from several nodes, and Maestro matches one node by rules of its own.
import {
  centerOf,
  containsPoint,
  containsRect,
  parseTarget,
  sameRect,
  toNodeSelector,
  type Element,
  type FlowLocator,
  type PlainSelector,
  type Query,
  type ReplayLocator,
} from '@thumbwright/core';
import { findElements, findNodes, type ElementTree } from '@thumbwright/ui-tree';
import type { ResolvedPoint } from '../perception.ts';
import type { Snapshot } from '../read/snapshot.ts';

/** Longer texts are content, which changes, and not a name. */
const MAX_NAME = 120;
/** Each index that is tried costs a search. */
const MAX_INDEX = 30;
const STATES: Record<string, PlainSelector> = {
  enabled: { enabled: true },
  disabled: { enabled: false },
  checked: { checked: true },
  unchecked: { checked: false },
  selected: { selected: true },
  focused: { focused: true },
};

/** For a touch: a selector whose first choice is a node of the element that was touched. */
export function flowLocatorForTouch(
  written: string,
  locator: ReplayLocator,
  resolved: ResolvedPoint,
  before: Snapshot | undefined,
): FlowLocator {
  const snapshot = resolved.snapshot ?? before;
  const element = resolved.element ?? snapshot?.elements.findLast(isUnder(resolved, locator));
  if (element?.drawn) return { drawn: true };
  const tree = snapshot?.tree;
  if (!tree || element?.source !== 'tree') return {};
  const empty = (element.role === 'field' && !element.value) || undefined;
  // Words in a sentence are touched where they are drawn, which no selector can say.
  if (element.role === 'link' || (queryOf(written)?.kind === 'contains' && !element.tappable))
    return { empty };

  const { targets, among } = locator;
  const hasShare = /@[\d.]+%,[\d.]+%$/.test(targets[0] ?? among?.target ?? '');
  const isIt = (match: Element | undefined): boolean =>
    match?.ref === element.ref &&
    (hasShare ? sameRect(match.bounds, element.bounds) : reaches(match, element, tree));
  const names = namesOf(element, [written, ...targets]);
  const isOnly = (selector: PlainSelector): boolean => {
    const matches = matchesOf(tree, selector);
    return matches.every(({ ref }) => ref === element.ref) && isIt(matches[0]);
  };
  // Maestro takes a clickable node first, as a tap takes a button over a title with the same words.
  const isOnlyControl = (selector: PlainSelector): boolean => {
    const [first, ...others] = matchesOf(tree, selector);
    return isIt(first) && element.tappable && others.every(({ tappable }) => !tappable);
  };
  const numbered = (name: PlainSelector): PlainSelector[] =>
    matchesOf(tree, name)
      .slice(0, MAX_INDEX)
      .map((_, index) => ({ ...name, index }));
  const selector =
    names.find(isOnly) ??
    names.find(isOnlyControl) ??
    related(names, element.anchor).find(isOnly) ??
    // A number says less than any target that names the element.
    (among && names.slice(0, 1).flatMap(numbered).find(isOnly));
  return { selector, empty };
}

/** For a wait: a selector that matches what the target did, and nothing else. */
export function flowLocatorForSeen(
  written: string,
  locator: ReplayLocator,
  element: Element,
  { tree }: Snapshot,
  state = 'visible',
): FlowLocator {
  if (element.drawn) return { drawn: true };
  const query = checkedQuery(written, locator);
  if (!tree || !query || element.source !== 'tree') return {};
  const name = selectorOf(query);
  const wanted = STATES[state];
  const matches = matchesOf(tree, name);
  const meant = wanted ? [element] : findElements(tree, query);
  const isSame =
    matches.length > 0 && matches.every(({ ref }) => meant.some((each) => each.ref === ref));
  if (!isSame) return {};
  if (!wanted) return { selector: name };

  // A caption is enabled and unchecked whatever its control is, so only the control's own node will do.
  const entry = tree.index.entries.get(element);
  const views = entry ? [entry.view, ...entry.members] : [];
  const own = 'checked' in wanted ? views.find(({ node }) => node.checkable) : views[0];
  const { id, text, description, hint } = own?.node ?? {};
  const names = query.kind === 'id' ? [id?.replace(/^.*\//, '')] : [text, description, hint];
  const selector = { ...name, ...wanted };
  const isOwn = matches.length === 1 && names.includes(query.value);
  return isOwn && matchesOf(tree, selector).length === 1 ? { selector } : {};
}

/** For an absence: a selector that was seen to match, and no longer does. Any other might never match. */
export function flowLocatorForGone(
  written: string,
  locator: ReplayLocator,
  before: { elements: Element[]; snapshot: Snapshot } | undefined,
  { tree }: Snapshot,
): FlowLocator {
  const shown = before?.elements[0];
  if (!shown) return {};
  const seen = flowLocatorForSeen(written, locator, shown, before.snapshot);
  const { selector } = seen;
  return selector && (!tree || matchesOf(tree, selector).length > 0) ? {} : seen;
}

/** Tells the element that a locator names at a point that was given in pixels. */
const isUnder =
  ({ point }: ResolvedPoint, { element }: ReplayLocator) =>
  ({ role, label, id, bounds }: Element): boolean =>
    role === element?.role &&
    label === element.label &&
    id === element.id &&
    containsPoint(bounds, point);

/** Whether a touch in the middle of the node goes to the element, and to no control within it. */
function reaches({ bounds }: Element, element: Element, { elements }: ElementTree): boolean {
  const takesIt = (other: Element): boolean =>
    other.tappable &&
    !containsRect(other.bounds, element.bounds) &&
    containsPoint(other.bounds, centerOf(bounds));
  return containsRect(element.bounds, bounds) && !elements.some(takesIt);
}

/** What the element was called, then its title and its id. A field's content is no name for it. */
function namesOf(
  { parts, id, value, role }: Element,
  [written = '', ...targets]: string[],
): PlainSelector[] {
  const queries = [written, ...targets].flatMap((each) => queryOf(each) ?? []);
  const given = queryOf(written);
  const texts = [
    ...queries.filter(({ kind }) => kind === 'text').map((each) => each.value),
    ...parts.slice(0, 1),
  ];
  const names: PlainSelector[] = [
    ...(given ? [selectorOf(given)] : []),
    ...texts.filter((text) => text.length <= MAX_NAME).map((text) => ({ text })),
    ...(id ? [{ id: id.replace(/^.*\//, '') }] : []),
  ];
  const unique = new Map(names.map((name) => [JSON.stringify(name), name]));
  return [...unique.values()].filter(({ text }) => role !== 'field' || !value || text !== value);
}

/** Each name, tied to the text that tells the element from others like it. */
function related(names: PlainSelector[], anchor: string): PlainSelector[] {
  if (anchor === '') return [];
  const text = { text: anchor };
  return [{ childOf: { containsChild: text } }, { below: text }].flatMap((relation) =>
    names.map((name) => ({ ...name, ...relation })),
  );
}

/** An export checks a ref by its label, and by its id only if it has none. */
function checkedQuery(written: string, { targets }: ReplayLocator): Query | undefined {
  const target = parseTarget(written);
  const isRef = target.kind === 'element' && target.path.some(({ kind }) => kind === 'ref');
  const named = isRef ? (targets.find((each) => !each.startsWith('#')) ?? targets[0]) : written;
  return named === undefined ? undefined : queryOf(named);
}

/** The target's one selector, if Maestro has its like. */
function queryOf(text: string): Query | undefined {
  const target = parseTarget(text);
  const [only, more] = target.kind === 'element' ? target.path : [];
  const isPlain = only?.kind === 'text' || only?.kind === 'contains' || only?.kind === 'id';
  return isPlain && !more ? only : undefined;
}

const selectorOf = ({ kind, value }: Query): PlainSelector => ({ [kind]: value });

function matchesOf(tree: ElementTree, selector: PlainSelector): Element[] {
  return findNodes(tree, toNodeSelector(selector)).elements;
}
