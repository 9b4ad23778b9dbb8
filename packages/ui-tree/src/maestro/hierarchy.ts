// The nodes that Maestro's Android driver would see, less those of the system bars and the keyboard.
import { areaOf, containsRect, type Rect } from '@thumbwright/core';
import { enclose, NOWHERE, shareIn } from '../rects.ts';
import type { TreeIndex } from '../tree.ts';
import type { View } from '../views.ts';

export interface Node {
  view: View;
  /** The view's visible part, or that of its content if it has no size itself. */
  rect: Rect;
  children: Node[];
  /** The node's subtree is the nodes from `index` up to, but not including, `end`. */
  index: number;
  end: number;
}

/**
 * A node with less of itself on the display is left out, unless it holds one that stays. See filterOutOfBounds:
 * https://github.com/mobile-dev-inc/Maestro/blob/487407f6e/maestro-client/src/main/java/maestro/ViewHierarchy.kt
 */
const MIN_SHARE_ON_DISPLAY = 0.1;

/** Android calls such a view invisible, so Maestro never gets it. The on-device agent reads it all the same. */
export function isUnderKeyboard({ layer, rect, visible }: View): boolean {
  return (
    visible &&
    layer.covers.some(({ kind, bounds }) => kind === 'keyboard' && containsRect(bounds, rect))
  );
}

/** The nodes of the views that pass the test, parents before children. The top window comes first. */
export function hierarchyOf({ views, screen }: TreeIndex, counts: (view: View) => boolean): Node[] {
  const nodes: Node[] = [];
  const add = (view: View): Node[] => {
    const { bounds } = view.node;
    const node: Node = { view, rect: view.rect, children: [], index: nodes.length, end: 0 };
    nodes.push(node);
    node.children = view.children.flatMap(add);
    node.end = nodes.length;
    const shows = containsRect(bounds, screen) || shareIn(bounds, screen) >= MIN_SHARE_ON_DISPLAY;
    if (node.children.length === 0 && !(view.visible && shows && counts(view))) {
      nodes.pop();
      return [];
    }
    if (areaOf(view.rect) === 0)
      node.rect = node.children.map(({ rect }) => rect).reduce(enclose, NOWHERE);
    return [node];
  };
  const roots = views.filter(({ parent }) => !parent);
  roots.sort((a, b) => b.layer.window.layer - a.layer.window.layer).forEach(add);
  return nodes;
}
