// Finds the selector of Maestro's that means the same as a target, by trying it on the recorded screen.
// An element is merged from several nodes, and Maestro matches one node by rules of its own.
import {
  centerOf,
  containsPoint,
  containsRect,
  parseTarget,
  sameRect,
  sizeOf,
  toNodeSelector,
  type Element,
  type FlowLocator,
  type PlainSelector,
  type Point,
  type Query,
  type ReplayLocator,
  type Selector,
} from '@thumbwright/core';
import { findElements, findNodes, type ElementTree } from '@thumbwright/ui-tree';
import type { ResolvedPoint } from '../perception.ts';
import type { Snapshot } from '../read/snapshot.ts';

/** Longer texts are content, which changes, and not a name. */
const MAX_NAME = 120;
/** Each index that is tried costs a search. */
const MAX_INDEX = 30;
/** What Maestro's eraseText removes. */
const MAX_ERASED = 50;
/** A generous width of a character in a field, and of the padding and icon before the first. */
const CHARACTER_DP = 10;
const INDENT_DP = 56;
/** The second lies before an icon at the end of the field. */
const FIELD_ENDS = [99, 80];
const NOT_LEFT_TO_RIGHT = /[\n\p{Script=Arabic}\p{Script=Hebrew}]/u;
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
  const find = (isWhole: boolean): PlainSelector | undefined =>
    selectorToTouch(element, tree, { written, locator, isWhole });
  const selector = find(/@[\d.]+%,[\d.]+%$/.test(targets[0] ?? among?.target ?? ''));
  const percent = pastText(element, tree, snapshot.display.density);
  const whole = percent && find(true);
  return { selector, empty, textEnd: whole ? { selector: whole, percent } : undefined };
}

/** With `isWhole`, the node must have the element's bounds, since a point is measured in them. */
function selectorToTouch(
  element: Element,
  tree: ElementTree,
  { written, locator, isWhole }: { written: string; locator: ReplayLocator; isWhole: boolean },
): PlainSelector | undefined {
  const isIt = (match: Element | undefined): boolean =>
    match?.ref === element.ref &&
    (isWhole ? sameRect(match.bounds, element.bounds) : reaches(match, element, tree));
  const own = namesOf(element, [written, ...locator.targets]);
  const names = isWhole ? [...own, ...own.map((name) => ({ containsChild: name }))] : own;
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

  // The button of the only row must not be taken for that of another row in a later run.
  const [scope, ...rest] = pathOf(written);
  if (scope && rest.length > 0 && scope.kind !== 'ref' && !locator.among) {
    const anchor = isPlain(scope) && !scope.side ? selectorOf(scope) : textOf(element.anchor);
    const upper = { ...scope, side: undefined };
    const below = scope.side === 'below' && isPlain(upper) ? selectorOf(upper) : undefined;
    const asWritten = below ? names.map((name) => ({ ...name, below })) : [];
    return [...asWritten, ...related(names, anchor, element, tree)].find(isOnly);
  }
  return (
    names.find(isOnly) ??
    names.find(isOnlyControl) ??
    related(names, textOf(element.anchor), element, tree).find(isOnly) ??
    // A number says less than any target that names the element.
    (locator.among && names.slice(0, 1).flatMap(numbered).find(isOnly))
  );
}

/** A place in a filled field that lies after its text and on no icon, in percent of its width. */
function pastText(field: Element, tree: ElementTree, density: number): number | undefined {
  const { role, value, bounds } = field;
  if (role !== 'field' || !value || value.length > MAX_ERASED) return undefined;
  if (NOT_LEFT_TO_RIGHT.test(value)) return undefined;
  const { width } = sizeOf(bounds);
  const textWidth = ((value.length * CHARACTER_DP + INDENT_DP) * density) / 160;
  return FIELD_ENDS.find((percent) => {
    const offset = (width * percent) / 100;
    const point = { x: bounds.left + offset, y: centerOf(bounds).y };
    return textWidth < offset && !isTaken(point, field, tree);
  });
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
  if (!own) return {};
  const { id, text, description, hint } = own.node;
  const ownId = id.replace(/^.*\//, '');
  const isOwn = (query.kind === 'id' ? [ownId] : [text, description, hint]).includes(query.value);
  const ways = isOwn
    ? [name]
    : [{ containsChild: name }, ...related(ownId ? [{ id: ownId }] : [], name, element, tree)];
  const isOnlyOwn = (selector: PlainSelector): boolean => {
    const [first, other] = matchesOf(tree, selector);
    return !other && first?.ref === element.ref && sameRect(first.bounds, own.rect);
  };
  const way = ways.find((each) => isOnlyOwn(each) && isOnlyOwn({ ...each, ...wanted }));
  return way ? { selector: { ...way, ...wanted } } : {};
}

/** For an absence: a selector that would match if the target did. Any other could never fail. */
export function flowLocatorForGone(
  written: string,
  locator: ReplayLocator,
  before: { elements: Element[]; snapshot: Snapshot } | undefined,
  now: Snapshot,
): FlowLocator {
  const shown = before?.elements[0];
  const found = shown
    ? flowLocatorForSeen(written, locator, shown, before.snapshot)
    : { selector: neverSeen(written, now) };
  const { selector } = found;
  return selector && (!now.tree || matchesOf(now.tree, selector).length > 0) ? {} : found;
}

/** A target forgives other marks and reads pixels, and Maestro does neither. */
function neverSeen(written: string, snapshot: Snapshot): PlainSelector | undefined {
  const query = queryOf(written);
  const isLiteral =
    query?.kind === 'id' || /^[\p{L}\p{N}]+( [\p{L}\p{N}]+)*$/u.test(query?.value ?? '');
  return query && isLiteral && isNative(snapshot) ? selectorOf(query) : undefined;
}

export const isNative = ({ tree, elements }: Snapshot): boolean =>
  tree !== undefined &&
  elements.every(({ role, source }) => source === 'tree' && role !== 'canvas');

/** Tells the element that a locator names at a point that was given in pixels. */
const isUnder =
  ({ point }: ResolvedPoint, { element }: ReplayLocator) =>
  ({ role, label, id, bounds }: Element): boolean =>
    role === element?.role &&
    label === element.label &&
    id === element.id &&
    containsPoint(bounds, point);

/** Whether a touch in the middle of the node goes to the element. */
function reaches({ bounds }: Element, element: Element, tree: ElementTree): boolean {
  return containsRect(element.bounds, bounds) && !isTaken(centerOf(bounds), element, tree);
}

/** Whether a control within or over the element would get a touch at that point. */
function isTaken(point: Point, element: Element, { elements }: ElementTree): boolean {
  return elements.some(
    ({ tappable, bounds }) =>
      tappable && !containsRect(bounds, element.bounds) && containsPoint(bounds, point),
  );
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

/** Each name, tied to the anchor that tells the element from others like it. */
function related(
  names: PlainSelector[],
  anchor: PlainSelector | undefined,
  { role }: Element,
  tree: ElementTree,
): PlainSelector[] {
  if (!anchor) return [];
  const [text] = matchesOf(tree, anchor);
  const lists = tree.elements.filter(
    ({ scrollable, bounds }) => scrollable && text && containsRect(bounds, text.bounds),
  );
  // A whole list holds the controls of the rows that a later run may have.
  const isRow = (scope: PlainSelector): boolean =>
    matchesOf(tree, scope).every(
      (row) => !lists.some(({ bounds }) => containsRect(row.bounds, bounds)),
    );
  const parent = { containsChild: anchor };
  const relations: PlainSelector[] = [parent, { containsChild: parent }]
    .filter(isRow)
    .map((childOf) => ({ childOf }));
  // In a list, `below` would go on to the next row's control if this row had lost its own.
  if (role === 'field') relations.push({ below: anchor });
  return relations.flatMap((relation) => names.map((name) => ({ ...name, ...relation })));
}

const textOf = (text: string): PlainSelector | undefined => (text === '' ? undefined : { text });

/** An export checks a ref by its label, and by its id only if it has none. */
function checkedQuery(written: string, { targets }: ReplayLocator): Query | undefined {
  const isRef = pathOf(written).some(({ kind }) => kind === 'ref');
  const named = isRef ? (targets.find((each) => !each.startsWith('#')) ?? targets[0]) : written;
  return named === undefined ? undefined : queryOf(named);
}

function pathOf(text: string): Selector[] {
  const target = parseTarget(text);
  return target.kind === 'element' ? target.path : [];
}

/** Whether Maestro has its like. */
const isPlain = (selector: Selector): selector is Selector & Query =>
  ['text', 'contains', 'id'].includes(selector.kind);

/** The target's one selector, if it is plain. */
function queryOf(text: string): Query | undefined {
  const [only, more] = pathOf(text);
  return only && !more && isPlain(only) ? only : undefined;
}

const selectorOf = ({ kind, value }: Query): PlainSelector => ({ [kind]: value });

export function matchesOf(tree: ElementTree, selector: PlainSelector): Element[] {
  return findNodes(tree, toNodeSelector(selector)).elements;
}
