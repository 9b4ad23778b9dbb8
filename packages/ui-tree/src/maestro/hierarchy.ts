// The nodes that Maestro's Android driver would see: those of every window, less what is out of sight.
import { areaOf, containsRect, type Rect } from '@thumbwright/core';
import { findPanels } from '../panels.ts';
import { createTapLocator, type TapLocator } from '../points.ts';
import { enclose, NOWHERE, shareIn } from '../rects.ts';
import type { TreeIndex } from '../tree.ts';
import { buildViews, hide, type View } from '../views.ts';

export interface Node {
  view: View;
  /** The view's visible part, or that of its content if it has no size itself. */
  rect: Rect;
  children: Node[];
  /** The node's subtree is the nodes from `index` up to, but not including, `end`. */
  index: number;
  end: number;
  locateTap: TapLocator;
}

/**
 * A node with less of itself on the display is left out, unless it holds one that stays. See filterOutOfBounds:
 * https://github.com/mobile-dev-inc/Maestro/blob/487407f6e/maestro-client/src/main/java/maestro/ViewHierarchy.kt
 */
const MIN_SHARE_ON_DISPLAY = 0.1;

/** Every node, parents before children. Maestro gives windows in no fixed order; here the app's top one is first. */
export function hierarchyOf({ views, unlisted, screen, locateTap }: TreeIndex): Node[] {
  const nodes: Node[] = [];
  const add = (view: View, locate: TapLocator): Node[] => {
    const { bounds } = view.node;
    const node: Node = {
      view,
      rect: view.rect,
      children: [],
      index: nodes.length,
      end: 0,
      locateTap: locate,
    };
    nodes.push(node);
    node.children = view.children.flatMap((child) => add(child, locate));
    node.end = nodes.length;
    const shows = containsRect(bounds, screen) || shareIn(bounds, screen) >= MIN_SHARE_ON_DISPLAY;
    if (node.children.length === 0 && !(view.visible && shows)) {
      nodes.pop();
      return [];
    }
    if (areaOf(view.rect) === 0)
      node.rect = node.children.map(({ rect }) => rect).reduce(enclose, NOWHERE);
    return [node];
  };
  const roots = views.filter(({ parent }) => !parent);
  for (const root of roots.sort((a, b) => b.layer.window.layer - a.layer.window.layer))
    add(root, locateTap);

  const others = buildViews(unlisted, screen);
  const isBehindWindow = ({ layer, rect }: View): boolean =>
    layer.covers.some(({ kind, bounds }) => kind === 'window' && containsRect(bounds, rect));
  others.filter(isBehindWindow).forEach(hide);
  let locateOther: TapLocator | undefined;
  const lazily: TapLocator = (...request) =>
    (locateOther ??= createTapLocator(others, screen, findPanels(others, screen)))(...request);
  for (const root of others.filter(({ parent }) => !parent)) add(root, lazily);
  return nodes;
}
