import {
  counted,
  iconOf,
  isSettable,
  quote,
  ThumbwrightError,
  type Element,
} from '@thumbwright/core';
import { describeLook, findElements, findPhrase, renderElement } from '@thumbwright/ui-tree';
import { findOcrMatches } from '../pixels/match-text.ts';
import type { InconclusiveReason } from '../read/evidence.ts';
import type { Snapshot } from '../read/snapshot.ts';
import type { Refs } from '../refs/refs.ts';
import { cssUnavailable } from './css-search.ts';
import { nearMatchesOf } from './near-matches.ts';
import type { ElementQuery, FindResult } from './target-finder.ts';

const MAX_CANDIDATES = 12;

export interface MatchOptions {
  /** Which match to take, from 1, in reading order. */
  nth?: number;
  /** The kind of element that the action wants. A single such match wins over plain texts. */
  prefer?: 'control' | 'field';
}

/** The one element that a target means, or an error that shows what else it could mean. */
export function chooseMatch(
  target: ElementQuery,
  found: FindResult,
  refs: Refs,
  options: MatchOptions,
): Element {
  throwIfAlsoLabel(target, found);
  const { elements } = found;
  const { nth, prefer } = options;
  if (elements.length === 0) throw notFoundError(target, found, refs);
  const chosen = nth === undefined ? onlyMatch(elements, prefer) : elements[nth - 1];
  if (chosen) return chosen;
  const cause = `${quote(target.text, 80)} matches ${elements.length}`;
  const details = listCandidates(elements);
  throw nth === undefined
    ? new ThumbwrightError('AMBIGUOUS_TARGET', `${cause} elements`, 'Use a ref, or nth.', {
        details,
        matches: elements.length,
      })
    : new ThumbwrightError('NOT_FOUND', `nth is ${nth}, but ${cause}`, 'Use a ref.', { details });
}

export function onlyMatch(
  elements: Element[],
  prefer: MatchOptions['prefer'],
): Element | undefined {
  if (elements.length === 1) return elements[0];
  const fits = (element: Element): boolean =>
    prefer === 'field'
      ? element.role === 'field' || isSettable(element)
      : prefer === 'control' && element.tappable;
  // A text in a list may be a row whose taps the list itself handles.
  const isCaption = ({ role, tappable, inList }: Element): boolean =>
    !tappable && (role === 'text' || role === 'image') && (!inList || prefer === 'field');
  const [only, ...others] = elements.filter((element) => !isCaption(element));
  return only && others.length === 0 && fits(only) ? only : undefined;
}

function listCandidates(elements: Element[]): string[] {
  const lines = elements.slice(0, MAX_CANDIDATES).map((element) => {
    const line = renderElement(element, { bounds: true });
    return element.anchor ? `${line} near ${quote(element.anchor, 40)}` : line;
  });
  const more = elements.length - lines.length;
  return more > 0 ? [...lines, `… ${more} more: observe with find lists them`] : lines;
}

function elementsLabelled(snapshot: Snapshot, value: string): Element[] {
  const query = { kind: 'text', value } as const;
  return [
    ...(snapshot.tree ? findElements(snapshot.tree, query) : []),
    ...findOcrMatches(snapshot.elements, query),
  ];
}

/**
 * The icons that were saved under a bare word. A touch or a search takes them when no text matches. A
 * wait does not, or an icon named "settings" would pass for the title of the screen that it opens.
 */
export function namedBy({ text, path, at }: ElementQuery, { elements }: Snapshot): Element[] {
  const [only, more] = path;
  const isBare = only?.kind === 'text' && !more && !at && !/(^| >> )text=/.test(text.trimStart());
  return isBare ? elements.filter(({ name }) => name === only.value) : [];
}

/** Refuses a ref or id that is also a label on the screen, such as a chess app's "e4". */
export function throwIfAlsoLabel(
  { lookalike }: ElementQuery,
  { snapshot, elements }: FindResult,
): void {
  if (!lookalike) return;
  const others = elementsLabelled(snapshot, lookalike).filter(
    (element) => !elements.includes(element),
  );
  if (others.length === 0) return;
  const form = lookalike.startsWith('#') ? `id=${lookalike.slice(1)}` : `ref=${lookalike}`;
  throw new ThumbwrightError(
    'AMBIGUOUS_TARGET',
    `${quote(lookalike)} is also a label on the screen`,
    `Write text=${lookalike} for the label, or ${form}.`,
    { details: listCandidates([...elements, ...others]) },
  );
}

const BARE_POINT = /^[([]?(\d+) ?[, ] ?(\d+)[)\]]?$/;

export function notFoundError(
  target: ElementQuery,
  found: FindResult,
  refs: Refs,
): ThumbwrightError {
  const { snapshot, notes, inconclusive } = found;
  const { treeError } = snapshot;
  const needsTree = target.path.some(
    ({ kind, value }) =>
      kind === 'id' ||
      kind === 'xpath' ||
      kind === 'maestro' ||
      kind === 'css' ||
      (kind === 'ref' && refs.recall(value)?.scope.reader === 'tree'),
  );
  if (treeError && needsTree) {
    const hint = 'Observe, and use a label or a ref from the pixels.';
    return new ThumbwrightError(treeError.code, treeError.message, hint);
  }
  const noDom =
    found.results.at(-1)?.selector.kind === 'css' && cssUnavailable(snapshot, inconclusive);
  if (noDom) return noDom;
  const live = new Set(refs.currentElements(snapshot.display.id).map(({ ref }) => ref));
  const stale = target.path.find(({ kind, value }) => kind === 'ref' && !live.has(value));
  if (stale) return staleRefError(stale.value, refs.recall(stale.value)?.element, snapshot);

  const near = nearMatchesOf(target, found);
  const scrolls = snapshot.elements.some(({ scrollable }) => scrollable);
  const next = isInSentence(target, snapshot)
    ? 'Those words are part of a longer text: if they are a link, use contains='
    : near.length > 0
      ? 'Use a near match below, or observe'
      : 'Observe to see what is there';
  const [, x, y] = BARE_POINT.exec(target.text) ?? [];
  return new ThumbwrightError(
    'NOT_FOUND',
    `nothing on display ${snapshot.display.id} matches ${quote(target.text, 80)}`,
    x === undefined
      ? `${next}${scrolls ? '; swipe with until scrolls to it' : ''}.`
      : `A point names its space: px:${x},${y} for device pixels, or f3:${x},${y} for screenshot f3.`,
    {
      details: [
        ...near.map((element) => renderElement(element)),
        ...noteLines([...snapshot.notes, ...notes, ...missNotes(target, found)]),
      ],
      inconclusive: inconclusive !== undefined,
    },
  );
}

function isInSentence({ path }: ElementQuery, { tree }: Snapshot): boolean {
  const last = path.at(-1);
  if (!tree || last?.kind !== 'text') return false;
  const around = findElements(tree, { kind: 'contains', value: last.value });
  return around.some((element) => findPhrase(tree, element, last.value)?.mayBeLink);
}

export const inconclusiveNotes = (inconclusive: InconclusiveReason | undefined): string[] =>
  inconclusive ? [`cannot tell that it is absent: ${inconclusive.why}`] : [];

/** Why a search that found nothing may have missed its target. Empty if it found something. */
export function missNotes(
  { path }: ElementQuery,
  { snapshot, elements, results, inconclusive }: FindResult,
): string[] {
  const { kind, value = '' } = path.at(-1) ?? {};
  const notes = inconclusiveNotes(inconclusive);
  if (elements.length > 0) return notes;
  notes.push(...sideNotes(results));
  if (kind === 'maestro' && inconclusive) notes.push(inconclusive.hint);
  if (kind !== 'text' && kind !== 'contains' && kind !== 'regex') return notes;
  const icon = snapshot.elements
    .map(iconOf)
    .find((own) => own?.toLowerCase() === value.toLowerCase());
  if (icon) notes.push(`an icon is not a text: for the one listed as ${icon}, write icon=${icon}`);
  if (!snapshot.pixels) return notes;
  const { engine, limitation } = snapshot.pixels;
  const unread = snapshot.elements.filter(({ drawn }) => drawn?.unread).map(({ ref }) => ref);
  if (unread.length > 0) {
    const refs = `${unread.slice(0, MAX_CANDIDATES).join(' ')}${unread.length > MAX_CANDIDATES ? ' …' : ''}`;
    const where = `${counted(unread.length, 'place')} (${refs})`;
    notes.push(
      `OCR (${engine}) could not read the text in ${where}: a screenshot with marks shows which is which`,
    );
  }
  return limitation ? [...notes, limitation] : notes;
}

/** Says whether it was the anchor of a side that was missing, or what should lie on that side. */
function sideNotes(results: FindResult['results']): string[] {
  const [anchor, last] = [results.at(-2), results.at(-1)?.selector];
  if (last?.side) return [`nothing matches ${quote(last.value, 60)}, which follows ${last.side}=`];
  const [element] = anchor?.elements ?? [];
  const side = anchor?.selector.side;
  if (!side || !element) return [];
  const what = last?.kind === 'nearest' ? 'nothing' : 'no match';
  const where = side.endsWith('-of') ? `on the same line, ${side.replace('-', ' ')}` : side;
  return [`${what} lies ${where} ${renderElement(element)}`];
}

const noteLines = (notes: string[]): string[] => notes.map((note) => `note: ${note}`);

function looksAlike(a: Element, b: Element): boolean {
  return (
    a.label !== '' ||
    (iconOf(a) === iconOf(b) && a.drawn?.control?.colour === b.drawn?.control?.colour)
  );
}

function staleRefError(
  ref: string,
  was: Element | undefined,
  snapshot: Snapshot,
): ThumbwrightError {
  if (!was) {
    const cause = `${ref} is not a ref that this session holds for this device`;
    return new ThumbwrightError('STALE_REF', cause, 'Observe, and use a ref from that reply.');
  }
  const alike = snapshot.elements.filter(
    (now) =>
      now.role === was.role && now.label === was.label && (!was.drawn || looksAlike(now, was)),
  );
  const name = was.label ? [quote(was.label, 60)] : describeLook(was);
  const what = `${ref} (${[was.role, ...name].join(' ')})`;
  const [fate, hint] =
    alike.length > 0
      ? ['can no longer be told from others like it', 'Use one of these.']
      : ['has left the screen', 'Observe, and use a new ref.'];
  return new ThumbwrightError('STALE_REF', `${what} ${fate}`, hint, {
    details: listCandidates(alike),
  });
}
