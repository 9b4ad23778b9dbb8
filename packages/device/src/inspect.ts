import { rectOf, ThumbwrightError } from '@thumbwright/core';
import type { ElementTree } from '@thumbwright/ui-tree';
import type { CallOptions } from './actions/result.ts';
import type { Perception } from './perception.ts';
import type { FrameSample } from './read/motion.ts';
import { screenOf, type Screen } from './read/snapshot.ts';

export interface Inspection extends Screen {
  tree: ElementTree;
  /** Absent when the display cannot be captured. */
  picture?: FrameSample;
}

export async function inspect(
  { screens }: Perception,
  { display = 0, signal }: CallOptions,
): Promise<Inspection> {
  // A new description or touch area changes no pixel, so an earlier tree will not do.
  const snapshot = await screens.read(display, { source: 'tree', reuse: 'none', signal });
  const { tree } = snapshot;
  if (!tree) throw new ThumbwrightError('DUMP_FAILED', 'the screen has no tree', 'Try again.');
  const [frame, changed] = await Promise.all([
    screens.sampler.tryCapture(snapshot, signal, 'exact'),
    snapshot.changed,
  ]);
  const picture = frame && {
    frame,
    moving: snapshot.settled ? (changed ?? []) : [rectOf(frame)],
    motion: 0,
  };
  return { ...screenOf(snapshot), tree, picture };
}
