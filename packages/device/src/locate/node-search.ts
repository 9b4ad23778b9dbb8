// Finds `maestro=` targets.
import { selectorsIn, type Element, type NodeSelector } from '@thumbwright/core';
import { findNodes, matchMaestroText, type CssMatches } from '@thumbwright/ui-tree';
import { pixelElement } from '../read/ocr-text.ts';
import type { Snapshot } from '../read/snapshot.ts';
import type { SearchResult } from './image-search.ts';

export const TOAST_REF = 'toast';

const BAR_OR_KEYBOARD_ID = /systemui|inputmethod|key_pos_/;

export interface CssResult extends Pick<SearchResult, 'inconclusive'> {
  matches: CssMatches;
}

export async function findByNodeSelector(
  json: string,
  snapshot: Snapshot,
  runCss: (css: string) => Promise<CssResult>,
): Promise<SearchResult> {
  const { tree } = snapshot;
  if (!tree) return { elements: [], notes: [] };
  const selector = JSON.parse(json) as NodeSelector;
  const byCss = new Map<string, CssMatches>();
  let inconclusive: SearchResult['inconclusive'];
  for (const { css } of selectorsIn(selector)) {
    if (css === undefined || byCss.has(css)) continue;
    const found = await runCss(css);
    byCss.set(css, found.matches);
    inconclusive ??= found.inconclusive;
  }
  const { elements, miss } = findNodes(tree, selector, byCss);
  const notes = hasIdleChildOf(selector)
    ? ['as in Maestro, a childOf inside another relation has no effect']
    : [];
  if (!miss) return { elements, notes };
  const toast = toastFor(selector, snapshot);
  if (toast) return { elements: [toast], notes };
  const missed = miss.selector.text ?? miss.selector.id ?? '';
  notes.push(miss.why);
  if (BAR_OR_KEYBOARD_ID.test(miss.selector.id ?? ''))
    notes.push('the status bar, the navigation bar and the keyboard are not read: use pressKey');
  return { elements, notes, inconclusive, missed };
}

function hasIdleChildOf({ childOf, ...rest }: NodeSelector): boolean {
  return (
    selectorsIn(rest).some((inner) => inner.childOf) ||
    (childOf !== undefined && hasIdleChildOf(childOf))
  );
}

/** Maestro adds the last toast to its hierarchy, as a node with a text and no place. */
function toastFor(
  { text, ...rest }: NodeSelector,
  { toast, display }: Snapshot,
): Element | undefined {
  if (toast === undefined || text === undefined || Object.keys(rest).length > 0) return undefined;
  if (matchMaestroText([toast], text).length === 0) return undefined;
  const bounds = { left: 0, top: 0, right: 0, bottom: 0 };
  const element = pixelElement({
    role: 'text',
    label: toast,
    bounds,
    source: 'tree',
    display: display.id,
  });
  return { ...element, ref: TOAST_REF, point: undefined, tappable: false, nodeText: toast };
}
