import { sameRect, type Frame } from '@thumbwright/core';
import { sameGeometry } from '@thumbwright/display';
import { frameChange } from '@thumbwright/imaging';
import type { ElementTree } from '@thumbwright/ui-tree';
import { withoutCaret } from './motion.ts';
import { barsOf, windowKey, type Scene } from './snapshot.ts';
import { isBlank } from './trees.ts';

/** A surface may be an app that is still starting, and a native view can come up over any. */
const CANVAS_MS = 30_000;

export interface KeptTree {
  scene: Scene;
  tree: ElementTree;
  /** The frame that the tree describes. Absent unless frames on both sides of the read agree. */
  frame: Promise<Frame | undefined>;
  /** When it was read, on `performance.now()`, and `Camera.inputs` then. */
  at: number;
  inputs: number;
}

export function sameScene(a: Scene, b: Scene): boolean {
  const covers = b.window.covers;
  return (
    windowKey(a) === windowKey(b) &&
    sameGeometry(a.display, b.display) &&
    a.window.covers.length === covers.length &&
    a.window.covers.every(({ bounds }, at) => covers[at] && sameRect(bounds, covers[at].bounds))
  );
}

/** It is one canvas, whose tree stays as it is whatever is drawn. */
export function isKnownCanvas({ tree, at, scene: then }: KeptTree, scene: Scene): boolean {
  const isCanvas = isBlank(tree) && tree.elements.some(({ role }) => role === 'canvas');
  return isCanvas && performance.now() - at < CANVAS_MS && sameScene(then, scene);
}

export function showsSame(kept: KeptTree, then: Frame, now: Frame): boolean {
  const { regions } = frameChange(then, now, { ignore: barsOf(kept.scene) });
  return withoutCaret(regions, kept.tree.elements).length === 0;
}
