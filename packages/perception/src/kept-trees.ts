import { sameRect, type Element, type Frame } from '@thumbwright/core';
import { sameGeometry } from '@thumbwright/display';
import { frameChange, isBlack } from '@thumbwright/imaging';
import type { ElementTree } from '@thumbwright/ui-tree';
import type { Dump } from './dumper.ts';
import { withoutCaret } from './motion.ts';
import { barsOf, placeOf, type Picture, type Scene } from './snapshot.ts';
import { isBlank } from './trees.ts';

/** A surface with no id or name may be an app that is still starting, so it is read again. */
const NAMELESS_CANVAS_MS = 30_000;

export interface KeptTree {
  scene: Scene;
  dump: Pick<Dump, 'windows' | 'scenes'>;
  elements: readonly Element[];
  /** The frame that the tree describes. Absent unless frames on both sides of the read agree. */
  frame: Promise<Frame | undefined>;
  /** Until this time it is known to be one canvas, whose tree stays as it is whatever is drawn. */
  canvasUntil: number;
  /** `Camera.inputs` when it was read. */
  inputs: number;
}

export function keepTree(
  read: Pick<KeptTree, 'scene' | 'dump' | 'inputs'>,
  tree: ElementTree,
  picture: Promise<Picture | undefined> | undefined,
  earlyFrame: Promise<Frame | undefined>,
): KeptTree {
  const { elements } = tree;
  const frame = Promise.all([earlyFrame, picture]).then(([early, late]) => {
    if (!early || !late || isBlank(tree) || isBlack(late.frame)) return undefined;
    return withoutCaret(late.moving, elements).length === 0 ? late.frame : undefined;
  });
  const canvases = isBlank(tree) ? elements.filter(({ role }) => role === 'canvas') : [];
  const named = canvases.some(({ id, label }) => id || label);
  const lasts = canvases.length === 0 ? -1 : named ? Infinity : NAMELESS_CANVAS_MS;
  return { ...read, elements, frame, canvasUntil: performance.now() + lasts };
}

export function sameScene(a: Scene, b: Scene): boolean {
  const covers = b.window.covers;
  return (
    placeOf(a) === placeOf(b) &&
    sameGeometry(a.display, b.display) &&
    a.window.covers.length === covers.length &&
    a.window.covers.every(({ bounds }, at) => covers[at] && sameRect(bounds, covers[at].bounds))
  );
}

export function isKnownCanvas(kept: KeptTree, scene: Scene): boolean {
  return performance.now() < kept.canvasUntil && sameScene(kept.scene, scene);
}

export function showsSame(kept: KeptTree, then: Frame, now: Frame): boolean {
  const { regions } = frameChange(then, now, { ignore: barsOf(kept.scene) });
  return withoutCaret(regions, kept.elements).length === 0;
}
