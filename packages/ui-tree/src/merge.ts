import { areaOf, type Rect } from '@thumbwright/core';
import { canBeChecked, findControls, isPart } from './controls.ts';
import { shareIn, thicknessOf } from './rects.ts';
import { containsView, descendantCounter, isContainer, takesTouches, type View } from './views.ts';

/** The views that make up one element. */
export interface MergedView {
  view: View;
  /** The other views that are merged into the element. */
  members: View[];
  control: boolean;
  /** A control around a page of content, which it leaves as separate elements. */
  backdrop: boolean;
  /** The view is a card that has the D-pad's focus, or is written on one. */
  onFocusedCard?: boolean;
}

const MAX_MERGED_TEXTS = 12;
const PAGE_SHARE = 0.5;
const MAX_CARD_SHARE = 0.7;
/** A card's least side, in pixels. Apps focus a smaller view to keep the keyboard shut. */
const MIN_CARD_SIDE = 16;

/** Decides which views become elements, and which are merged into them. The rest are wrappers. */
export function mergeViews(views: readonly View[], screen: Rect): MergedView[] {
  const controls = findControls(views);
  const captions = findCaptions(views, controls);
  for (const caption of captions.keys()) controls.delete(caption);

  const items = new Map<View, MergedView>();
  const add = (view: View, control: boolean, backdrop = false): MergedView => {
    const item = { view, members: [], control, backdrop };
    items.set(view, item);
    return item;
  };
  const controlsIn = descendantCounter(views, (view) => controls.has(view));
  const merged = new Set<View>(captions.keys());

  for (const view of views) {
    if (!view.visible || merged.has(view) || isPart(view)) continue;
    if (!controls.has(view)) {
      if (standsAlone(view)) add(view, false);
      else if (canBeChecked(view)) add(view, true);
      continue;
    }
    const members = membersOf(view, (other) => controls.has(other), captions);
    const texts = members.filter((member) => member.hasLabel).length;
    const fillsPage = areaOf(view.rect) >= PAGE_SHARE * areaOf(screen);
    const backdrop =
      view.widget !== 'field' &&
      (texts > MAX_MERGED_TEXTS || (fillsPage && (texts > 1 || controlsIn(view) > 0)));
    const item = add(view, true, backdrop);
    if (backdrop) continue;
    // A single switch gives the row its state. Several would hide each other's.
    const several = members.filter((member) => member.node.checkable).length > 1;
    item.members = members.filter((member) => !(several && member.node.checkable));
    for (const member of item.members) merged.add(member);
  }
  for (const [caption, control] of captions) items.get(control)?.members.push(caption);

  for (const card of views.filter((view) => isFocusedCard(view, views, screen))) {
    if (controls.has(card) || merged.has(card)) continue;
    const content = [...items.values()].filter(
      ({ view }) => view === card || (containsView(card, view) && !view.node.focusable),
    );
    // A poster may have no text at all.
    if (content.length === 0) content.push(add(card, false));
    for (const item of content) item.onFocusedCard = true;
  }
  return [...items.values()].sort((a, b) => a.view.index - b.view.index);
}

/**
 * A TV's cards take the focus, and often no click. A page, a list or the layout around a form also
 * holds the focus when nothing else does, which tells a reader nothing.
 */
function isFocusedCard(view: View, views: readonly View[], screen: Rect): boolean {
  const { node, rect, widget } = view;
  if (!node.focused || !view.visible || isPart(view) || isContainer(view) || widget === 'surface')
    return false;
  if (thicknessOf(rect) < MIN_CARD_SIDE) return false;
  if (areaOf(rect) > MAX_CARD_SHARE * areaOf(screen)) return false;
  const inside = views.slice(view.index + 1, view.end);
  return !inside.some((inner) => inner.widget === 'field' || inner.node.scrollable);
}

function standsAlone(view: View): boolean {
  return (
    view.hasLabel ||
    view.node.scrollable ||
    view.widget === 'progress' ||
    view.widget === 'web' ||
    view.picks !== undefined
  );
}

function membersOf(
  control: View,
  isControl: (view: View) => boolean,
  captions: Map<View, View>,
): View[] {
  const members: View[] = [];
  const visit = (view: View): void => {
    // A wheel's buttons are no members, so that a search by id or XPath still reaches each.
    if (isPart(view) && view.widget !== 'field') return;
    if (isControl(view) || view.node.scrollable || view.widget === 'web') return;
    if (view.visible && view.widget !== 'progress' && !captions.has(view)) members.push(view);
    view.children.forEach(visit);
  };
  control.children.forEach(visit);
  return members;
}

/**
 * Finds the wrappers that only name or pad one control, such as a text input layout, and gives
 * each one's control.
 */
function findCaptions(views: readonly View[], controls: Set<View>): Map<View, View> {
  const captions = new Map<View, View>();
  // The one control under a view, where there is nothing else to read or operate.
  const sole = new Map<View, View | 'several'>();
  for (const view of views.toReversed()) {
    const found = view.children.flatMap((child) => sole.get(child) ?? []);
    const inner = found.length > 1 ? 'several' : found[0];
    const matters = (view.hasLabel && !isPart(view)) || controls.has(view);
    if (matters && typeof inner === 'object' && isCaption(view, inner, controls.has(view))) {
      captions.set(view, inner);
      sole.set(view, inner);
    } else if (controls.has(view)) sole.set(view, view);
    else if (matters) sole.set(view, 'several');
    else if (inner) sole.set(view, inner);
  }
  return captions;
}

function isCaption(view: View, control: View, isControl: boolean): boolean {
  if (isContainer(view) || view.widget === 'field' || canBeChecked(view)) return false;
  const share = shareIn(view.rect, control.rect);
  return isControl ? share > 0.95 && takesTouches(control) : share >= 0.5;
}
