// The rules for what may be concluded from a reading of the screen. See docs/evidence.md.
import { intersect, quote, type Element, type Selector } from '@thumbwright/core';
import { drawsText, wouldMatch } from '@thumbwright/ui-tree';
import type { RememberedScreen } from '../refs/memory.ts';
import type { Refs } from '../refs/refs.ts';
import { matchesDrawn } from './drawn-text.ts';
import { isOverlay, windowKey, type Snapshot } from './snapshot.ts';
import { hasBareWeb } from './trees.ts';

/** What one selector of a target matched. A search stops at the first that matches nothing. */
export interface Step {
  selector: Selector;
  elements: Element[];
}

export interface Claim {
  /**
   * What the caller will say of a match: that it is there or has some state (the default), that a
   * touch goes to it, or nothing that needs proof.
   */
  claim?: 'state' | 'touch' | 'none';
  /** The caller will look again before it calls the target missing. */
  provisional?: boolean;
}

/** Why finding nothing does not show that a target is absent, and what would. */
export interface Doubt {
  why: string;
  hint: string;
}

const isText = ({ kind }: Selector): boolean => kind === 'text' || kind === 'contains';

/** A tree can change while the pixels stay, so an earlier one proves only what the pixels show. */
export function needsNewTree(steps: Step[], snapshot: Snapshot, wanted: Claim): boolean {
  if (!snapshot.reused || wanted.claim === 'none') return false;
  if (steps.at(-1)?.elements.length === 0) {
    const inPixels = snapshot.textRead && steps.every(({ selector }) => isText(selector));
    return !(wanted.provisional && inPixels);
  }
  const isProven = (element: Element, selector: Selector): boolean =>
    element.source !== 'tree' ||
    (wanted.claim === 'touch' && isNamedInPixels(element, selector, snapshot));
  return !steps.every(({ selector, elements }) => elements.every((e) => isProven(e, selector)));
}

function isNamedInPixels(element: Element, selector: Selector, { tree }: Snapshot): boolean {
  if (!tree || !element.point) return false;
  if (isText(selector)) return drawsText(tree, element, selector.value);
  if (selector.kind !== 'ref' || !drawsText(tree, element, element.parts[0] ?? '')) return false;
  const { anchor } = element;
  return (
    !needsAnchor(element, tree.elements) ||
    tree.elements.some((other) => other.parts[0] === anchor && drawsText(tree, other, anchor))
  );
}

/** Its own label does not tell it from others, so the text beside it does. */
export function needsAnchor(element: Element, all: readonly Element[]): boolean {
  return (
    element.label === '' || all.some((other) => other !== element && other.label === element.label)
  );
}

/** For a search that found nothing. Undefined when that shows the target to be absent. */
export function doubtOfAbsence(steps: Step[], snapshot: Snapshot, refs: Refs): Doubt | undefined {
  const selector = steps.at(-1)?.selector;
  if (!selector) return undefined;
  if (!snapshot.display.on) return { why: 'the display is off', hint: 'Use press_key WAKEUP.' };
  return (
    (isOverlay(snapshot) ? doubtBehindOverlay(selector, snapshot, refs) : undefined) ??
    doubtOfSource(selector, steps.at(-2)?.elements, snapshot, refs)
  );
}

/** Android gives no tree of the window behind a dialog or the lock screen. */
function doubtBehindOverlay(selector: Selector, now: Snapshot, refs: Refs): Doubt | undefined {
  const { locked } = now.window;
  const screens = refs.screensOf(now.display.id);
  const held = ({ elements }: RememberedScreen): boolean => mayHold(elements, selector);
  const behind = screens.flatMap((history) => history.find(({ overlay }) => !overlay) ?? []);
  const inOverlay = screens.flat().some((screen) => screen.overlay && held(screen));
  const isKnown = inOverlay || (behind.length > 0 && !locked);
  if (isKnown && !behind.some(held)) return undefined;
  return locked
    ? { why: 'the lock screen hides the app', hint: 'Unlock the device.' }
    : { why: 'the window behind the dialog cannot be read', hint: 'Close the dialog first.' };
}

function mayHold(elements: Element[], { kind, value }: Selector): boolean {
  if (kind === 'ref') return elements.some(({ ref }) => ref === value);
  if (kind === 'image' || kind === 'describe') {
    return elements.some(({ source, label }) => source === 'template' && label === value);
  }
  return kind === 'css' || kind === 'xpath' || wouldMatch(elements, { kind, value });
}

function doubtOfSource(
  selector: Selector,
  scopes: Element[] | undefined,
  snapshot: Snapshot,
  refs: Refs,
): Doubt | undefined {
  const { kind, value } = selector;
  const { tree, display } = snapshot;
  if (kind === 'image' || kind === 'describe') return undefined;
  if (isText(selector)) return doubtOfText(selector, scopes, snapshot, refs);

  const reader = kind === 'ref' ? refs.recall(value)?.scope.reader : 'tree';
  if (reader === 'ocr' && snapshot.drawn.length > 0 && !snapshot.textRead) return unread(snapshot);
  if (reader === 'tree' && (!tree || snapshot.unlisted.length > 0)) return unread(snapshot);
  if (kind === 'ref') {
    const why = 'an element just like it is on the screen, and may be the same one';
    return refs.hasLookalike(value) ? { why, hint: 'Wait for its label instead.' } : undefined;
  }
  const wasSeen = (): boolean =>
    kind === 'id' &&
    refs
      .screensOf(display.id)
      .flat()
      .some(({ elements }) => mayHold(elements, selector));
  if (!tree || !hasBareWeb(tree) || wasSeen()) return undefined;
  return { why: 'the web page on the screen has no tree', hint: 'Use image= with a template.' };
}

/** OCR misses some lettering and whole scripts, so its silence counts only for what it has read. */
function doubtOfText(
  selector: Selector,
  scopes: Element[] | undefined,
  snapshot: Snapshot,
  refs: Refs,
): Doubt | undefined {
  const { tree, drawn, display, window } = snapshot;
  const inScope = drawn.some((area) => scopes?.some((s) => intersect(s.bounds, area)) ?? true);
  if (!inScope) return undefined;
  const matches = ({ label }: { label: string }): boolean => matchesDrawn(label, selector);
  const wasRead = refs
    .labelsSeen(display.id, 'ocr')
    .some((seen) => seen.place === windowKey(snapshot) && matches(seen));
  if (wasRead) return snapshot.textRead ? undefined : unread(snapshot);
  if (!tree) return unread(snapshot);
  const wasNative = refs
    .labelsSeen(display.id, 'tree')
    .some((seen) => seen.app === window.app && matches(seen));
  if (wasNative) return snapshot.unlisted.length > 0 ? unread(snapshot) : undefined;
  if (!snapshot.textRead) return unread(snapshot);
  return {
    why: `OCR has never read ${quote(selector.value, 60)} here, and may be unable to`,
    hint: 'Use image= with a template, expect what should show instead, or take a screenshot.',
  };
}

function unread({ treeError }: Snapshot): Doubt {
  return treeError
    ? { why: `${treeError.code}: ${treeError.message}`, hint: treeError.hint }
    : { why: 'part of the screen was not read', hint: 'Take a screenshot.' };
}
