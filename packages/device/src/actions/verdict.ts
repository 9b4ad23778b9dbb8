import { intersect, type Rect, type RowDigest } from '@thumbwright/core';
import { sameGeometry } from '@thumbwright/display';
import { frameChange } from '@thumbwright/imaging';
import { diffElements, isEmptyDiff, positionsDiffer } from '@thumbwright/ui-tree';
import type { Perception } from '../perception.ts';
import { barsOf, windowKey, type DisplayState } from '../read/display-state.ts';
import { compareSamples, withoutCaret, type FrameSample } from '../read/motion.ts';
import { passingMarks } from '../read/passing-marks.ts';
import { isReadFailure } from '../read/read-errors.ts';
import type { Snapshot } from '../read/snapshot.ts';
import { compareRows } from './row-verdict.ts';

export type Verdict = 'changed' | 'unchanged' | 'unsettled' | 'unknown';

/** What is known of the screen just before an action. */
export interface Baseline {
  state: DisplayState;
  snapshot?: Snapshot;
  sample?: FrameSample;
  /** In place of a sample, for the dump of a native screen that held still. */
  digest?: RowDigest;
  /** What has changed since the snapshot, where the sample does not show it. */
  changed?: Rect[];
  /** Rows that changed by themselves during the dump, too seldom for the sample to show where. */
  restless?: Rect[];
}

/** Takes no new dump. With no tree at hand, the pixels alone give the verdict. */
export async function takeBaseline(
  { screens }: Perception,
  display: number,
  known: Snapshot | undefined,
  signal: AbortSignal,
): Promise<Baseline> {
  const { state, snapshot } = known
    ? { state: known, snapshot: known }
    : await screens.peek(display, signal);
  const rows = snapshot?.rows;
  if (rows && snapshot.pixelOnlyAreas.length === 0) {
    if (await rows.still) return { state, snapshot, digest: await rows.digest };
    const [sampled, moved = []] = await Promise.all([rows.sampleFrames(), snapshot.changed]);
    const isSeen = (area: Rect): boolean =>
      sampled.sample?.moving.some((region) => intersect(region, area)) ?? false;
    return { state, snapshot, ...sampled, restless: moved.filter((area) => !isSeen(area)) };
  }
  if (snapshot?.pixelOnlyAreas.length === 0)
    return { state, snapshot, sample: await snapshot.sample };
  const sample = await screens.sampler.sampleBeforeAction(state, signal).catch((error: unknown) => {
    if (!isReadFailure(error)) throw error;
    return undefined;
  });
  return { state, snapshot, sample };
}

/** Decides whether an action changed the screen: by the window, the tree, then the pixels. */
export async function verdictOf(before: Baseline, after: Snapshot): Promise<Verdict> {
  if (!after.settled) return 'unsettled';
  const { state, snapshot } = before;
  // The backend changed in between, so the two trees differ whatever the action did.
  if (snapshot?.tree && after.tree && snapshot.live !== after.live) return 'unknown';
  const moved =
    windowKey(state) !== windowKey(after) || !sameGeometry(state.display, after.display);
  if (moved || state.window.keyboard !== after.window.keyboard) return 'changed';
  const [oldTree, newTree] = [snapshot?.tree, after.tree];
  if (oldTree && newTree && !isEmptyDiff(diffElements(oldTree.elements, newTree.elements))) {
    return 'changed';
  }
  if (oldTree && newTree && positionsDiffer(oldTree, newTree)) return 'changed';
  // The tree knows nothing of a slider's position, a colour or a canvas.
  const ignore = [state, after].flatMap((each) => [
    ...barsOf(each),
    ...passingMarks(each, after.elements),
  ]);
  const byRows = before.digest && (await compareRows(before.digest, after, ignore));
  if (byRows) return byRows;
  const sample =
    before.sample && ((await after.sample) ?? (await after.rows?.sampleFrames())?.sample);
  if (before.sample && sample) {
    // Around a dump, what moved and is back as it was is the highlight of the touch itself.
    const lasting = (earlier: FrameSample): Rect[] =>
      withoutCaret(frameChange(earlier.frame, sample.frame, { ignore }).regions, after.elements);
    const isNative = after.pixelOnlyAreas.length === 0;
    if (isNative && lasting(before.sample).length === 0) return 'unchanged';
    const { elements } = after;
    const verdict = compareSamples(before.sample, sample, { ignore, elements });
    if (verdict !== 'changed' || !before.restless?.length) return verdict;
    const elsewhere = { ignore: [...ignore, ...before.restless], elements };
    return compareSamples(before.sample, sample, elsewhere) === 'changed' ? 'changed' : 'unknown';
  }
  if (after.picture === 'changed') return 'changed';
  if (after.picture === 'unclear') return 'unknown';
  return oldTree && newTree && after.pixelOnlyAreas.length === 0 ? 'unchanged' : 'unknown';
}
