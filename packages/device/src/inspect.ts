import { parseTarget, rectOf, ThumbwrightError, type Rect } from '@thumbwright/core';
import type { ElementTree } from '@thumbwright/ui-tree';
import type { CallOptions } from './actions/result.ts';
import type { Perception } from './perception.ts';
import { screenOf, type Picture, type Screen } from './read/snapshot.ts';

export interface Inspection extends Screen {
  tree: ElementTree;
  /** Absent when the display cannot be captured. */
  picture?: Picture;
}

export async function inspect(
  { screens }: Perception,
  { display = 0, signal }: CallOptions,
): Promise<Inspection> {
  // A new description or touch area changes no pixel, so an earlier tree will not do.
  const snapshot = await screens.read(display, { source: 'tree', reuse: 'none', signal });
  const { tree } = snapshot;
  if (!tree) throw new ThumbwrightError('DUMP_FAILED', 'the screen has no tree', 'Try again.');
  const exact = async (): Promise<Picture | undefined> => {
    const frame = await screens.camera.tryCapture(snapshot, signal, 'exact');
    return frame && { frame, moving: snapshot.settled ? [] : [rectOf(frame)], motion: 0 };
  };
  return {
    ...screenOf(snapshot),
    tree,
    picture: await (snapshot.live ? exact() : snapshot.picture),
  };
}

export async function areasOf(
  perception: Perception,
  target: string,
  options: CallOptions,
): Promise<Rect[]> {
  if (parseTarget(target).kind === 'element') {
    const { elements } = await perception.list(target, options);
    if (elements.length > 0) return elements.map(({ bounds }) => bounds);
  }
  // With no match, this gives the error that lists the near ones.
  return [(await perception.area(target, options)).region];
}
