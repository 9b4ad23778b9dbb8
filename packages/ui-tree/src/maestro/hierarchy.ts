// The nodes that Maestro's Android driver would see, less those of the system bars and the keyboard.
import { areaOf, containsRect, type Rect } from '@thumbwright/core';
import { enclose, NOWHERE } from '../rects.ts';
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
 * Android calls such a view invisible, so Maestro gets it only inside a WebView. The on-device agent reads
 * it all the same. See dumpNodeRec:
 * https://github.com/mobile-dev-inc/Maestro/blob/487407f6e/maestro-android/src/androidTest/java/dev/mobile/maestro/ViewHierarchy.kt
 */
export function isUnderKeyboard({ layer, rect, visible, inWeb }: View): boolean {
  return (
    visible &&
    !inWeb &&
    layer.covers.some(({ kind, bounds }) => kind === 'keyboard' && containsRect(bounds, rect))
  );
}

/** The nodes of the views that pass the test and of their ancestors, parents before children. The top window comes first. */
export function hierarchyOf({ views }: TreeIndex, counts: (view: View) => boolean): Node[] {
  const nodes: Node[] = [];
  const add = (view: View): Node[] => {
    const rect = view.hiddenRect ?? view.rect;
    const node: Node = { view, rect, children: [], index: nodes.length, end: 0 };
    nodes.push(node);
    node.children = view.children.flatMap(add);
    node.end = nodes.length;
    if (node.children.length === 0 && !counts(view)) {
      nodes.pop();
      return [];
    }
    if (areaOf(rect) === 0)
      node.rect = node.children.map((child) => child.rect).reduce(enclose, NOWHERE);
    return [node];
  };
  const roots = views.filter(({ parent }) => !parent);
  roots.sort((a, b) => b.layer.window.layer - a.layer.window.layer).forEach(add);
  return nodes;
}
