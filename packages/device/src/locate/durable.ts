import {
  areaOf,
  containsPoint,
  hasCode,
  parseTarget,
  rectOf,
  sizeOf,
  type Element,
  type Point,
  type Rect,
  type ReplayLocator,
  type Selector,
} from '@thumbwright/core';
import type { Perception, Spot } from '../perception.ts';
import type { Snapshot } from '../read/snapshot.ts';
import { loneChoice, type ChoiceOptions } from './choice.ts';
import { parseQuery } from './finder.ts';
import { cacheName } from './picture-search.ts';

/** Longer texts are content, which changes, and not a name. */
const MAX_NAME = 120;

type Eyes = Pick<Perception, 'finder' | 'refs'>;

interface Sought extends ChoiceOptions {
  /** The target as it was written. */
  text: string;
  /** The share of the element that is meant. */
  at?: Point;
}

/** For a place that was touched. `seen` is the screen just before, if it is known without a new look. */
export async function durableSpot(
  eyes: Eyes,
  sought: Sought,
  spot: Spot,
  seen: Snapshot | undefined,
): Promise<ReplayLocator> {
  const { display, point } = spot;
  const { width, height } = display;
  const onDisplay = { share: shareIn(rectOf(display), point), size: { width, height } };
  const target = parseTarget(sought.text);
  const snapshot = spot.snapshot ?? (seen?.display.id === display.id ? seen : undefined);
  const element =
    spot.element ??
    (target.kind === 'point' && target.space.unit !== 'share'
      ? elementAt(snapshot, point)
      : undefined);
  if (!element || !snapshot) return { display: display.id, targets: [], ...onDisplay };
  const aimed = target.kind !== 'element' || target.at !== undefined;
  const at = aimed ? shareIn(element.bounds, point) : undefined;
  return { ...(await durableElement(eyes, { ...sought, at }, element, snapshot)), ...onDisplay };
}

export async function durableElement(
  eyes: Eyes,
  sought: Sought,
  element: Element,
  snapshot: Snapshot,
): Promise<ReplayLocator> {
  const { role, label, id, display, source } = element;
  const durable: ReplayLocator = { display, element: { role, label, id }, targets: [] };
  const { at, prefer } = sought;
  const suffix = at ? `@${percent(at.x)},${percent(at.y)}` : '';
  const consider = (target: string, matches: Element[]): void => {
    const nth = matches.findIndex(({ ref }) => ref === element.ref) + 1;
    // `text=` is literal to its end, so it cannot take a share.
    if (nth === 0 || (at && /(^| >> )text=/.test(target))) return;
    if (loneChoice(matches, prefer) === matches[nth - 1]) durable.targets.push(target + suffix);
    else if (matches.length < (durable.among?.matches ?? Infinity))
      durable.among = { target: target + suffix, nth, matches: matches.length };
  };

  if (source === 'template') {
    const scope = eyes.refs.recall(element.ref)?.scope;
    const file = scope?.reader.startsWith('describe=') ? cacheName(snapshot, label) : label;
    const screen = [scope?.current, ...(scope?.earlier ?? [])].find((each) =>
      each?.elements.some(({ ref }) => ref === element.ref),
    );
    consider(`image=${file}`, screen?.elements ?? []);
  } else if (source !== 'vision') {
    const { own, scoped } = candidates(eyes, sought.text, element);
    for (const target of own) {
      // A browser would run it on the page as it is by now. It did find this element.
      if (!isPageQuery(target)) consider(target, await matchesOf(eyes, target, snapshot));
      else if (sought.nth === undefined) consider(target, [element]);
      else durable.among = { target: target + suffix, nth: sought.nth, matches: sought.nth };
    }
    // The text beside an element is worth naming only when it is what tells it from its twins.
    if (durable.among && !durable.targets.some((target) => !target.startsWith('#')))
      for (const target of scoped) consider(target, await matchesOf(eyes, target, snapshot));
  }
  if (durable.targets.length > 0) delete durable.among;
  return durable;
}

/** For what has left `now`, and is known by its ref. `before` is a screen that showed it, if any. */
export async function durableGone(
  eyes: Eyes,
  text: string,
  before: { elements: Element[]; snapshot: Snapshot } | undefined,
  now: Snapshot,
): Promise<ReplayLocator> {
  const last = parseQuery(text).path.at(-1);
  const [shown] = before?.elements ?? [];
  const recalled = last?.kind === 'ref' ? eyes.refs.recall(last.value)?.element : undefined;
  const element = shown ?? recalled;
  if (!element) return { display: now.display.id, targets: [] };
  const known = await durableElement(eyes, { text }, element, before?.snapshot ?? now);
  if (element.source === 'template') return known;
  const targets: string[] = [];
  for (const target of shown ? known.targets : candidates(eyes, text, element).own) {
    if ((await matchesOf(eyes, target, now)).length === 0) targets.push(target);
  }
  return { display: known.display, element: known.element, targets };
}

function candidates(
  { refs }: Eyes,
  text: string,
  element: Element,
): { own: string[]; scoped: string[] } {
  const target = parseTarget(text);
  const path = target.kind === 'element' ? target.path : [];
  const lasting = path.length > 0 && path.every(({ kind }) => kind !== 'ref');
  const own = [...(lasting ? [path.map(spell).join(' >> ')] : []), ...namesOf(element)];
  const scopes = path
    .slice(0, -1)
    .flatMap(({ kind, value }) => (kind === 'ref' && refs.recall(value)?.element) || []);
  const around = [...labelTarget(element.anchor), ...scopes.flatMap(namesOf)];
  const scoped = around
    .filter((scope) => !scope.startsWith('text='))
    .flatMap((scope) =>
      namesOf(element)
        .map((name) => `${scope} >> ${name}`)
        .toReversed(),
    )
    .filter((each) => !own.includes(each));
  return { own: [...new Set(own)], scoped: [...new Set(scoped)] };
}

/** A row goes by its title, as the rest of its label is often a value that changes. */
export function namesOf({ id, parts, label }: Element): string[] {
  const [title = label] = parts[0]?.split('\n') ?? [];
  return [...(id ? [`#${id.replace(/^.*:id\//, '')}`] : []), ...labelTarget(title)];
}

function labelTarget(label: string): string[] {
  const value = label.trim();
  return value && value.length <= MAX_NAME ? [spell({ kind: 'text', value })] : [];
}

/** A label goes bare, unless it would be read as another form. */
function spell({ kind, value }: Selector): string {
  if (kind === 'id') return `#${value}`;
  const plain = kind === 'text' && !/^(e\d+$|#|[a-z]+=|(px|f\d+):|\s)|>>|%\s*,|\s$/.test(value);
  return plain ? value : `${kind}=${value}`;
}

function isPageQuery(text: string): boolean {
  return parseQuery(text).path.some(({ kind }) => kind === 'xpath' || kind === 'css');
}

async function matchesOf({ finder }: Eyes, text: string, snapshot: Snapshot): Promise<Element[]> {
  try {
    const query = parseQuery(text);
    // Pictures are slow to seek, and the element that one led to has names of its own.
    if (query.path.some(({ kind }) => !['text', 'contains', 'id'].includes(kind))) return [];
    return (await finder.find(query, snapshot.display.id, { snapshot, claim: 'none' })).elements;
  } catch (error) {
    if (hasCode(error, 'BAD_TARGET')) return [];
    throw error;
  }
}

/** The control under a point. A list or a canvas is no better a frame of reference than the display. */
function elementAt(snapshot: Snapshot | undefined, point: Point): Element | undefined {
  if (snapshot?.window.covers.some(({ bounds }) => containsPoint(bounds, point))) return undefined;
  return snapshot?.elements
    .filter(({ role, scrollable }) => role !== 'canvas' && role !== 'web' && !scrollable)
    .filter((element) => element.point && containsPoint(element.bounds, point))
    .filter(({ tappable, role }) => tappable || role === 'slider')
    .sort((a, b) => areaOf(a.bounds) - areaOf(b.bounds))[0];
}

function shareIn(area: Rect, { x, y }: Point): Point {
  const { width, height } = sizeOf(area);
  const share = (offset: number, length: number): number =>
    Math.round(((offset + 0.5) / length) * 1000) / 1000;
  return { x: share(x - area.left, width), y: share(y - area.top, height) };
}

const percent = (share: number): string => `${Math.round(share * 1000) / 10}%`;
