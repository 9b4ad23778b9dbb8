import { sameGeometry } from '@thumbwright/display';
import { diffElements, isEmptyDiff } from '@thumbwright/ui-tree';
import type { Perception } from '../perception.ts';
import { comparePictures } from '../read/motion.ts';
import { isReadFailure } from '../read/sighting.ts';
import { barsOf, windowKey, type Picture, type Scene, type Snapshot } from '../read/snapshot.ts';
import type { Verdict } from './result.ts';

/** What is known of the screen just before an action. */
export interface Baseline {
  scene: Scene;
  snapshot?: Snapshot;
  picture?: Picture;
}

/** Spends no dump: with no tree at hand, the pixels alone give the verdict. */
export async function takeBaseline(
  { screens }: Perception,
  display: number,
  known: Snapshot | undefined,
  signal: AbortSignal,
): Promise<Baseline> {
  const { scene, snapshot } = known
    ? { scene: known, snapshot: known }
    : await screens.peek(display, signal);
  if (snapshot?.drawn.length === 0) return { scene, snapshot, picture: await snapshot.picture };
  const picture = await screens.camera.beforeAction(scene, signal).catch((error: unknown) => {
    if (!isReadFailure(error)) throw error;
    return undefined;
  });
  return { scene, snapshot, picture };
}

export async function judge(before: Baseline, after: Snapshot): Promise<Verdict> {
  if (!after.settled) return 'unsettled';
  const { scene, snapshot } = before;
  // The backend changed in between, so the two trees differ whatever the action did.
  if (snapshot?.tree && after.tree && snapshot.live !== after.live) return 'unknown';
  const moved =
    windowKey(scene) !== windowKey(after) || !sameGeometry(scene.display, after.display);
  if (moved || scene.window.keyboard !== after.window.keyboard) return 'changed';
  const [oldTree, newTree] = [snapshot?.tree, after.tree];
  if (oldTree && newTree && !isEmptyDiff(diffElements(oldTree.elements, newTree.elements))) {
    return 'changed';
  }
  // The tree knows nothing of a slider's position, a colour or a canvas.
  const picture = await after.picture;
  if (before.picture && picture) {
    const ignore = [...barsOf(scene), ...barsOf(after)];
    return comparePictures(before.picture, picture, { ignore, elements: after.elements });
  }
  return oldTree && newTree && after.drawn.length === 0 ? 'unchanged' : 'unknown';
}
