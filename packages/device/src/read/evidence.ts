// The rules for what may be concluded from a snapshot. See docs/evidence.md.
import {
  intersect,
  quote,
  selectorsIn,
  type Element,
  type NodeSelector,
  type Selector,
} from '@thumbwright/core';
import { domFailures, drawsText, wouldMatch } from '@thumbwright/ui-tree';
import { matchReadings } from '../pixels/match-text.ts';
import type { RememberedScreen } from '../refs/memory.ts';
import type { Refs } from '../refs/refs.ts';
import { isOverlay, windowKey } from './display-state.ts';
import {
  findDrawnText,
  hasTwinIn,
  isIcon,
  mayStillShow,
  showsAnywhere,
  STILL_DRAWN,
  whyRefMayStay,
  whyTextMayStay,
} from './drawn-evidence.ts';
import type { Snapshot } from './snapshot.ts';
import { hasEmptyWebView } from './trees.ts';

/** What one selector of a target matched. A search stops at the first that matches nothing. */
export interface SelectorResult {
  selector: Selector;
  elements: Element[];
  /** The elements that it was sought within. */
  scopes?: Element[];
  /** For `icon=`: it is the name of a template, and the whole window was searched for that. */
  searched?: boolean;
}

export interface ClaimOptions {
  /**
   * What the caller will say of a match: that it is there or has some state (the default), that a
   * touch goes to it, or nothing that needs proof.
   */
  claim?: 'state' | 'touch' | 'none';
  /** The caller will read again before it calls the target missing. */
  provisional?: boolean;
}

/** Why finding nothing does not show that a target is absent, and what to try instead. */
export interface InconclusiveReason {
  why: string;
  hint: string;
}

const LOCKED = { why: 'the lock screen hides the app', hint: 'Unlock the device.' };
const INSTEAD = 'Expect what should show instead, or take a screenshot.';

const isText = ({ kind }: Selector): boolean =>
  kind === 'text' || kind === 'contains' || kind === 'regex';

/** A tree can change while the pixels stay, so an earlier one proves only what the pixels show. */
export function needsNewTree(
  results: SelectorResult[],
  snapshot: Snapshot,
  wanted: ClaimOptions,
): boolean {
  if (!snapshot.reused || wanted.claim === 'none') return false;
  if (results.at(-1)?.elements.length === 0) {
    const inPixels = snapshot.ocrRan && results.every(({ selector }) => isText(selector));
    return !(wanted.provisional && inPixels);
  }
  const isProven = (element: Element, selector: Selector): boolean =>
    element.source !== 'tree' ||
    (wanted.claim === 'touch' && isNamedInPixels(element, selector, snapshot));
  return !results.every(({ selector, elements }) => elements.every((e) => isProven(e, selector)));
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

/** Whether an element's label fails to tell it from others, so that the text beside it has to. */
export function needsAnchor(element: Element, all: readonly Element[]): boolean {
  return (
    element.label === '' || all.some((other) => other !== element && other.label === element.label)
  );
}

/** Judges a search that found nothing. Undefined means that the target is proven absent. */
export function whyInconclusive(
  results: SelectorResult[],
  snapshot: Snapshot,
  refs: Refs,
): InconclusiveReason | undefined {
  const selector = results.at(-1)?.selector;
  if (!selector) return undefined;
  if (!snapshot.display.on) return { why: 'the display is off', hint: 'Use press_key WAKEUP.' };
  if (snapshot.arriving) {
    return { why: 'the app has not shown its window yet', hint: 'Wait for what it should show.' };
  }
  if (selector.kind === 'maestro') return whyNodeMayStay(selector.value, snapshot);
  return (
    (isOverlay(snapshot) ? whyHiddenByOverlay(selector, snapshot, refs) : undefined) ??
    (selector.kind === 'icon'
      ? whyIconMayStay(selector.value, results.at(-1)?.searched === true, snapshot, refs)
      : whySourceMayMiss(selector, results.at(-1)?.scopes, snapshot, refs))
  );
}

/**
 * Android gives no tree of the window behind a dialog or the lock screen: it leaves out windows
 * that no touch can reach. See AccessibilityWindowManager.createWindowInfoList (Android 15):
 * https://cs.android.com/android/platform/superproject/main/+/main:frameworks/base/services/accessibility/java/com/android/server/accessibility/AccessibilityWindowManager.java
 */
function whyHiddenByOverlay(
  selector: Selector,
  now: Snapshot,
  refs: Refs,
): InconclusiveReason | undefined {
  const { locked } = now.window;
  const screens = refs.screensOf(now.display.id);
  const held = ({ elements }: RememberedScreen): boolean => mayHold(elements, selector);
  const behind = screens.flatMap((history) => history.find(({ overlay }) => !overlay) ?? []);
  const inOverlay = screens.flat().some((screen) => screen.overlay && held(screen));
  const isKnown = inOverlay || (behind.length > 0 && !locked);
  if (isKnown && !behind.some(held)) return undefined;
  return locked
    ? LOCKED
    : { why: 'the window behind the dialog cannot be read', hint: 'Close the dialog first.' };
}

/**
 * A `maestro=` selector asks about the tree that Android gives now, so what lies behind a dialog is
 * absent. Words that are drawn on a canvas are in no tree, but a person would not call them absent.
 */
function whyNodeMayStay(json: string, snapshot: Snapshot): InconclusiveReason | undefined {
  const { tree, missingPanes, elements } = snapshot;
  if (!tree || missingPanes.length > 0) return unreadReason(snapshot);
  if (snapshot.window.locked) return LOCKED;
  if (tree.windows.length === 0) return { why: 'the tree has no window', hint: 'Try again.' };
  const interruption = domFailures(tree).find(({ interrupted }) => interrupted);
  if (interruption) return interruption;
  const texts = selectorsIn(JSON.parse(json) as NodeSelector).flatMap(({ text, id, css }) =>
    id === undefined && css === undefined ? (text ?? []) : [],
  );
  const drawn = texts.map((text) => findDrawnText(elements, text)).find(Boolean);
  if (drawn === undefined) return undefined;
  return {
    why: `${quote(drawn, 60)} is drawn on the screen, but is not in the tree`,
    hint: 'In a flow, find it with drawnText in place of text.',
  };
}

function mayHold(elements: Element[], { kind, value }: Selector): boolean {
  if (kind === 'ref') return elements.some(({ ref }) => ref === value);
  if (kind === 'icon') return elements.some((element) => isIcon(element, value));
  if (kind === 'image' || kind === 'describe') {
    return elements.some(({ source, label }) => source === 'template' && label === value);
  }
  if (kind === 'css' || kind === 'xpath' || kind === 'nearest') return true;
  return wouldMatch(elements, { kind, value });
}

function whySourceMayMiss(
  selector: Selector,
  scopes: Element[] | undefined,
  snapshot: Snapshot,
  refs: Refs,
): InconclusiveReason | undefined {
  const { kind, value } = selector;
  const { tree, display } = snapshot;
  if (kind === 'image' || kind === 'describe') return undefined;
  const interruption = tree && domFailures(tree).find(({ interrupted }) => interrupted);
  if (interruption) return interruption;
  if (isText(selector)) return whyOcrMayMiss(selector, scopes, snapshot, refs);
  if (kind === 'nearest' && tree && snapshot.pixelOnlyAreas.length > 0)
    return { why: 'something drawn may be there that was not found', hint: INSTEAD };

  const reader = kind === 'ref' ? refs.recall(value)?.scope.reader : 'tree';
  if (reader === 'ocr' && snapshot.pixelOnlyAreas.length > 0 && !snapshot.ocrRan)
    return unreadReason(snapshot);
  if (reader === 'tree' && (!tree || snapshot.missingPanes.length > 0))
    return unreadReason(snapshot);
  if (kind === 'ref') {
    const { element, screen } = refs.recall(value) ?? {};
    const isHere = element?.drawn && screen?.place === windowKey(snapshot) && snapshot.ocrRan;
    const doubt = isHere ? whyRefMayStay(element, screen, snapshot) : undefined;
    if (doubt) return { why: doubt, hint: INSTEAD };
    const why = 'an element just like it is on the screen, and may be the same one';
    return refs.hasLookalike(value) ? { why, hint: 'Wait for its label instead.' } : undefined;
  }
  const hadId = (): boolean =>
    kind === 'id' &&
    refs
      .screensOf(display.id)
      .flat()
      .some(({ elements }) => mayHold(elements, selector));
  if (!tree || !hasEmptyWebView(tree) || hadId()) return undefined;
  return { why: 'the web page on the screen has no tree', hint: 'Use image= with a template.' };
}

/** The finder misses some icons, so a miss counts only if it saw one whose pixels are now nowhere. */
function whyIconMayStay(
  value: string,
  searched: boolean,
  snapshot: Snapshot,
  refs: Refs,
): InconclusiveReason | undefined {
  const isCanvas = snapshot.pixelOnlyAreas.length > 0;
  const seen = refs
    .screensOf(snapshot.display.id)
    .flat()
    .filter(({ place }) => !isCanvas || place === windowKey(snapshot))
    .flatMap(({ elements }) =>
      elements.filter((element) => element.drawn && isIcon(element, value)),
    );
  if (seen.length === 0) {
    const why = `no icon ${quote(value, 60)} has been found here, and one may be missed`;
    const hint =
      'Name it with save_template, expect what should show instead, or take a screenshot.';
    return searched ? undefined : { why, hint };
  }
  if (isCanvas && !snapshot.ocrRan) return unreadReason(snapshot);
  if (seen.some((element) => mayStillShow(element, snapshot)))
    return { why: 'something like it is still drawn in its place', hint: INSTEAD };
  // Each appearance counts once, as it was last seen.
  const looks = new Map(
    seen.toReversed().map((each) => [each.drawn?.control?.appearance.cells, each]),
  );
  const controls = [...looks.values()];
  if (controls.some((element) => hasTwinIn(element, snapshot)))
    return { why: 'a control in another place looks just like it', hint: INSTEAD };
  const others = snapshot.elements.filter(
    ({ drawn, name }) => drawn && (name ?? drawn.control?.mark),
  );
  const unsearched = controls.filter(({ name }) => !(searched && name));
  return unsearched.some((element) => showsAnywhere(element, snapshot, others))
    ? { why: STILL_DRAWN, hint: INSTEAD }
    : undefined;
}

/** OCR misses some lettering and whole scripts, so a miss counts only for text it has read before. */
function whyOcrMayMiss(
  selector: Selector,
  scopes: Element[] | undefined,
  snapshot: Snapshot,
  refs: Refs,
): InconclusiveReason | undefined {
  const { tree, pixelOnlyAreas, display, window } = snapshot;
  const inScope = pixelOnlyAreas.some(
    (area) => scopes?.some((s) => intersect(s.bounds, area)) ?? true,
  );
  if (!inScope) return undefined;
  const place = windowKey(snapshot);
  const readings = matchReadings(refs.knownLabels(display.id, 'ocr'), selector).filter(
    (known) => known.place === place,
  );
  if (readings.length > 0) {
    if (!snapshot.ocrRan) return unreadReason(snapshot);
    const why = readings.some(({ engine }) => engine === snapshot.pixels?.engine)
      ? whyTextMayStay(selector, refs.drawnIn(display.id, place).earlier, snapshot)
      : `another OCR engine has taken over since ${quote(selector.value, 60)} was read`;
    return why === undefined ? undefined : { why, hint: INSTEAD };
  }
  if (!tree) return unreadReason(snapshot);
  const wasNative = matchReadings(refs.knownLabels(display.id, 'tree'), selector).some(
    (known) => known.app === window.app,
  );
  if (wasNative) return snapshot.missingPanes.length > 0 ? unreadReason(snapshot) : undefined;
  if (!snapshot.ocrRan) return unreadReason(snapshot);
  return {
    why: `OCR has never read ${quote(selector.value, 60)} here, and may be unable to`,
    hint: 'Use image= with a template, expect what should show instead, or take a screenshot.',
  };
}

function unreadReason({ treeError }: Snapshot): InconclusiveReason {
  return treeError
    ? { why: `${treeError.code}: ${treeError.message}`, hint: treeError.hint }
    : { why: 'part of the screen was not read', hint: 'Take a screenshot.' };
}
