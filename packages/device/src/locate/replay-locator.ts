import {
  areaOf,
  containsPoint,
  hasCode,
  parseTarget,
  rectOf,
  sameRect,
  sizeOf,
  type Element,
  type Point,
  type Rect,
  type ReplayLocator,
  type Selector,
} from '@thumbwright/core';
import type { Perception, ResolvedPoint } from '../perception.ts';
import { isIcon } from '../read/drawn-evidence.ts';
import type { Snapshot } from '../read/snapshot.ts';
import { onlyMatch, type MatchOptions } from './choose-match.ts';
import { pictureOf, wordsAt } from './drawn-locator.ts';
import { cachedTemplateName } from './image-search.ts';
import { parseQuery } from './target-finder.ts';

/** Longer texts are content, which changes, and not a name. */
const MAX_NAME = 120;

interface LocatorRequest extends MatchOptions {
  /** The target as it was written. */
  text: string;
  /** The share of the element that is meant. */
  at?: Point;
}

/** The locator for a touched point. `before` is the screen just before, if one was read anyway. */
export async function locatorForPoint(
  perception: Perception,
  request: LocatorRequest,
  resolved: ResolvedPoint,
  before: Snapshot | undefined,
): Promise<ReplayLocator> {
  const { display, point } = resolved;
  const { width, height } = display;
  const onDisplay = { share: shareIn(rectOf(display), point), size: { width, height } };
  const target = parseTarget(request.text);
  const snapshot = resolved.snapshot ?? (before?.display.id === display.id ? before : undefined);
  const touched =
    resolved.element ??
    (target.kind === 'point' && target.space.unit !== 'share'
      ? elementAt(snapshot, point)
      : undefined);
  const hasOffset = target.kind !== 'element' || target.at !== undefined;
  const element = touched && hasOffset ? wordsAt(touched, point) : touched;
  if (!element || !snapshot) return { display: display.id, targets: [], ...onDisplay };
  const at = hasOffset ? shareIn(element.drawn?.matched ?? element.bounds, point) : undefined;
  return {
    ...(await locatorForElement(perception, { ...request, at }, element, snapshot)),
    ...onDisplay,
  };
}

export async function locatorForElement(
  perception: Perception,
  request: LocatorRequest,
  element: Element,
  snapshot: Snapshot,
): Promise<ReplayLocator> {
  const { role, label, id, display, source } = element;
  const locator: ReplayLocator = { display, element: { role, label, id }, targets: [] };
  const { at, prefer } = request;
  const suffix = at ? `@${percent(at.x)},${percent(at.y)}` : '';
  const consider = (target: string, matches: Element[]): void => {
    const nth = matches.findIndex((match) => isSameMatch(match, element)) + 1;
    // `text=` is literal to its end, so it cannot take a share.
    if (nth === 0 || (at && /(^| >> )([a-z-]+=)?text=/.test(target))) return;
    if (onlyMatch(matches, prefer) === matches[nth - 1]) locator.targets.push(target + suffix);
    else if (matches.length < (locator.among?.matches ?? Infinity))
      locator.among = { target: target + suffix, nth, matches: matches.length };
  };

  if (source === 'template') {
    const scope = perception.refs.recall(element.ref)?.scope;
    const file = scope?.reader.startsWith('describe=')
      ? cachedTemplateName(snapshot, label)
      : label;
    const screen = [scope?.current, ...(scope?.earlier ?? [])].find((each) =>
      each?.elements.some(({ ref }) => ref === element.ref),
    );
    consider(`image=${file}`, screen?.elements ?? []);
  } else if (source !== 'vision') {
    const { own, scoped } = candidates(perception, request.text, element);
    for (const target of own) {
      // A browser would run the query on the page as it is by now. It is known to have matched.
      if (!isPageQuery(target)) consider(target, await matchesOf(perception, target, snapshot));
      else if (request.nth === undefined) consider(target, [element]);
      else locator.among = { target: target + suffix, nth: request.nth, matches: request.nth };
    }
    // A scope is added only when it is needed to tell the element from identical ones.
    const isUnnamed = locator.among !== undefined || own.length === 0;
    if (isUnnamed && !locator.targets.some((target) => !target.startsWith('#')))
      for (const target of scoped) consider(target, await matchesOf(perception, target, snapshot));
  }
  if (locator.targets.length > 0) delete locator.among;
  const picture = pictureOf(element, snapshot);
  return picture && !at ? { ...locator, picture } : locator;
}

/** A target may match two lines of one drawn control. */
function isSameMatch(match: Element, { ref, drawn }: Element): boolean {
  const [one, other] = [match.drawn?.matched, drawn?.matched];
  return match.ref === ref && (!one || !other || sameRect(one, other));
}

/** The locator for an element that is gone from `now`. `before` is a screen that showed it. */
export async function locatorForGone(
  perception: Perception,
  text: string,
  before: { elements: Element[]; snapshot: Snapshot } | undefined,
  now: Snapshot,
): Promise<ReplayLocator> {
  const last = parseQuery(text).path.at(-1);
  const [shown] = before?.elements ?? [];
  const recalled = last?.kind === 'ref' ? perception.refs.recall(last.value)?.element : undefined;
  const element = shown ?? recalled;
  if (!element) return { display: now.display.id, targets: [] };
  const known = await locatorForElement(perception, { text }, element, before?.snapshot ?? now);
  if (element.source === 'template') return known;
  const targets: string[] = [];
  for (const target of shown ? known.targets : candidates(perception, text, element).own) {
    if ((await matchesOf(perception, target, now)).length === 0) targets.push(target);
  }
  return {
    display: known.display,
    element: known.element,
    targets,
    picture: shown && known.picture,
  };
}

/** The target with `image=` in place of each saved name. Undefined if it has none, or needs a ref. */
export async function withPictures(
  { templates }: Perception,
  text: string,
  { window }: Snapshot,
  found?: Element,
): Promise<string | undefined> {
  const { path } = parseQuery(text);
  if (!path.some(({ kind }) => kind === 'icon')) return undefined;
  if (path.some(({ kind }) => kind === 'ref' || kind === 'describe')) return undefined;
  const saved = await templates.namedIn(window.app);
  const pictured = path.map((selector, at): Selector => {
    // A mark may have the same word as a saved name.
    const isMark = at === path.length - 1 && found?.drawn && !found.name;
    const icon = selector.kind === 'icon' && !isMark;
    const name = icon ? saved.find((each) => isIcon(each, selector.value))?.name : undefined;
    return name === undefined ? selector : { ...selector, kind: 'image', value: `${name}.png` };
  });
  const isSame = pictured.every((selector, at) => selector === path[at]);
  return isSame ? undefined : formatPath(pictured);
}

function candidates(
  { refs }: Perception,
  text: string,
  element: Element,
): { own: string[]; scoped: string[] } {
  const target = parseTarget(text);
  const path = target.kind === 'element' ? target.path : [];
  const hasNoRef = path.length > 0 && path.every(({ kind }) => kind !== 'ref');
  const { name, label, drawn } = element;
  const byName = path.some(({ kind }) => kind === 'icon') && name !== undefined;
  // The title of a drawn control lies elsewhere than the line of it that was named.
  const isOneOfSeveral = hasNoRef && drawn?.matched && drawn.lines.length > 1;
  // An export takes a picture along, and not the name that this machine has for it.
  const picture = name !== undefined && (byName || !label) ? [`image=${name}.png`] : [];
  const own = [
    ...(byName ? picture : []),
    ...(hasNoRef && !byName ? [formatPath(path)] : []),
    ...(isOneOfSeveral ? [] : simpleTargetsOf(element)),
    ...picture,
  ];
  const scopes = path
    .slice(0, -1)
    .flatMap(({ kind, value }) => (kind === 'ref' && refs.recall(value)?.element) || []);
  const around = [...labelTarget(element.anchor), ...scopes.flatMap(simpleTargetsOf)];
  const scoped = around
    .filter((scope) => !scope.startsWith('text='))
    .flatMap((scope) =>
      simpleTargetsOf(element)
        .map((name) => `${scope} >> ${name}`)
        .toReversed(),
    )
    .filter((each) => !own.includes(each));
  const beside = hasNoRef ? [] : withoutRefAnchors(path, refs);
  return { own: [...new Set(own)], scoped: [...new Set([...beside, ...scoped])] };
}

/** `below=e7 >> Edit` with each name of e7 in its place. */
function withoutRefAnchors(path: Selector[], refs: Perception['refs']): string[] {
  const [anchor, other] = path.filter(({ kind }) => kind === 'ref');
  const element = anchor?.side && !other ? refs.recall(anchor.value)?.element : undefined;
  return (element ? simpleTargetsOf(element).toReversed() : []).map((name) =>
    formatPath(path, (selector) => (selector === anchor ? name : formatSelector(selector))),
  );
}

/** An element's id and title, or its mark, as targets. The rest of a row's label is often a changing value. */
export function simpleTargetsOf({ id, parts, glyphTexts, label, name, drawn }: Element): string[] {
  const mark = drawn?.control?.mark;
  if (!label && mark && !name) return [`icon=${mark}`];
  const line = drawn?.lines.find(({ bounds }) => drawn.matched && sameRect(bounds, drawn.matched));
  const [title = label] = (line?.text ?? parts[0] ?? glyphTexts?.[0])?.split('\n') ?? [];
  return [...(id ? [`#${id.replace(/^.*:id\//, '')}`] : []), ...labelTarget(title)];
}

function labelTarget(label: string): string[] {
  const value = label.trim();
  return value && value.length <= MAX_NAME ? [formatSelector({ kind: 'text', value })] : [];
}

function formatPath(path: Selector[], format = formatSelector): string {
  return path
    .filter(({ kind }) => kind !== 'nearest')
    .map((selector) => (selector.side ? `${selector.side}=` : '') + format(selector))
    .join(' >> ');
}

/** Writes a selector. A label has no `text=` prefix unless it would be parsed as another form. */
function formatSelector({ kind, value }: Selector): string {
  if (kind === 'id') return `#${value}`;
  const plain = kind === 'text' && !/^(e\d+$|#|[a-z-]+=|(px|f\d+):|\s)|>>|%\s*,|\s$/.test(value);
  return plain ? value : `${kind}=${value}`;
}

function isPageQuery(text: string): boolean {
  return parseQuery(text).path.some(({ kind }) => kind === 'xpath' || kind === 'css');
}

async function matchesOf(
  { finder }: Perception,
  text: string,
  snapshot: Snapshot,
): Promise<Element[]> {
  try {
    const query = parseQuery(text);
    const [only, more] = query.path;
    if (!more && (only?.kind === 'icon' || only?.kind === 'image')) {
      const listed = snapshot.elements.filter((element) => isIcon(element, only.value));
      return listed.filter(({ name }) => only.kind === 'icon' || `${name}.png` === only.value);
    }
    // An image search is slow, and the element that it led to has names of its own.
    if (
      query.path.some(({ kind }) => !['text', 'contains', 'regex', 'id', 'nearest'].includes(kind))
    )
      return [];
    return (await finder.find(query, snapshot.display.id, { snapshot, claim: 'none' })).elements;
  } catch (error) {
    if (hasCode(error, 'BAD_TARGET', 'AMBIGUOUS_TARGET')) return [];
    throw error;
  }
}

/** The control under a point. A list or a canvas is no better a frame of reference than the display. */
function elementAt(snapshot: Snapshot | undefined, point: Point): Element | undefined {
  if (snapshot?.window.covers.some(({ bounds }) => containsPoint(bounds, point))) return undefined;
  return snapshot?.elements
    .filter(({ role, scrollable }) => role !== 'canvas' && role !== 'web' && !scrollable)
    .filter(({ source }) => source !== 'pixels')
    .filter((element) => element.point && containsPoint(element.bounds, point))
    .filter(({ tappable, role }) => tappable || role === 'slider')
    .sort((a, b) => areaOf(a.bounds) - areaOf(b.bounds))[0];
}

export function shareIn(area: Rect, { x, y }: Point): Point {
  const { width, height } = sizeOf(area);
  const share = (offset: number, length: number): number =>
    Math.round(((offset + 0.5) / length) * 1000) / 1000;
  return { x: share(x - area.left, width), y: share(y - area.top, height) };
}

const percent = (share: number): string => `${Math.round(share * 1000) / 10}%`;
