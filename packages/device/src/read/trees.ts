import { areaOf, ThumbwrightError, type UiWindow } from '@thumbwright/core';
import { readTree, type ElementTree } from '@thumbwright/ui-tree';
import { focusedScene, pickScene } from './scenes.ts';
import type { Scene } from './snapshot.ts';

/** The elements of one display. */
export function treeOf(
  { windows, scenes }: { windows: UiWindow[]; scenes: Scene[] },
  id: number,
): ElementTree {
  const { display, window } = pickScene(scenes, id);
  const everyWindow = windows.length === 0 || windows.some((each) => each.display !== undefined);
  if (!everyWindow && focusedScene(scenes).display.id !== id) {
    const cause = `this device dumps only the display that has the focus, which is not ${id}`;
    throw new ThumbwrightError('DUMP_FAILED', cause, `Tap a point on display ${id} to focus it.`);
  }
  // A popup that is among the windows covers by its layer, and must not be taken to cover itself.
  const covers = window.covers.filter((cover) => !everyWindow || cover.kind !== 'window');
  return readTree(windows, { display: id, size: display, covers });
}

/** Nothing in it but surfaces that the app paints itself. */
export function isBlank(tree: ElementTree): boolean {
  return tree.elements.every((element) => element.role === 'canvas' || element.role === 'web');
}

export function hasBareWeb({ elements, opaque }: ElementTree): boolean {
  return elements.some(
    ({ role, bounds }) => role === 'web' && opaque.some((area) => areaOf(area) >= areaOf(bounds)),
  );
}

/** Flutter and Chromium start building their trees only once somebody asks for them. */
export function mayFillIn(tree: ElementTree): boolean {
  return (
    hasBareWeb(tree) || (isBlank(tree) && tree.elements.every(({ id, label }) => !id && !label))
  );
}
