import { areaOf, ThumbwrightError, type UiWindow } from '@thumbwright/core';
import { readTree, type ElementTree } from '@thumbwright/ui-tree';
import { pickState, stateForKeys, type DisplayState } from './display-state.ts';

/** The elements of one display. */
export function treeOf(
  { windows, states }: { windows: UiWindow[]; states: DisplayState[] },
  id: number,
): ElementTree {
  const { display, window } = pickState(states, id);
  const everyWindow = windows.length === 0 || windows.some((each) => each.display !== undefined);
  if (!everyWindow && stateForKeys(states).display.id !== id) {
    const cause = `this device dumps only the display that has the focus, which is not ${id}`;
    throw new ThumbwrightError('DUMP_FAILED', cause, `Tap a point on display ${id} to focus it.`);
  }
  // A popup that is among the windows covers by its layer, and must not be taken to cover itself.
  const covers = window.covers.filter((cover) => !everyWindow || cover.kind !== 'window');
  return readTree(windows, { display: id, size: display, covers });
}

/** Whether the tree holds nothing but surfaces that the app paints itself. */
export function hasOnlySurfaces(tree: ElementTree): boolean {
  return tree.elements.every((element) => element.role === 'canvas' || element.role === 'web');
}

/** Whether the screen is a canvas, whose tree stays the same whatever it paints. */
export function isOneCanvas(tree: ElementTree): boolean {
  return hasOnlySurfaces(tree) && tree.elements.some(({ role }) => role === 'canvas');
}

export function hasEmptyWebView({ elements, opaque }: ElementTree): boolean {
  return elements.some(
    ({ role, bounds }) => role === 'web' && opaque.some((area) => areaOf(area) >= areaOf(bounds)),
  );
}

/** Whether a second read may find more: Flutter and Chromium build their trees only on request. */
export function mayFillIn(tree: ElementTree): boolean {
  return (
    hasEmptyWebView(tree) ||
    (hasOnlySurfaces(tree) && tree.elements.every(({ id, label }) => !id && !label))
  );
}
