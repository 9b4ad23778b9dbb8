import { intersect, type Rect, type RowDigest } from '@thumbwright/core';
import { rowChange } from '@thumbwright/imaging';
import { withoutCaret } from '../read/motion.ts';
import type { Snapshot } from '../read/snapshot.ts';

/** Android shows a scroll bar for 400 ms, and fades it for 250. */
const SCROLL_BAR_MS = 700;

/** The verdict by checksums of rows, for a screen that held still. Undefined if there are none. */
export async function compareRows(
  before: RowDigest,
  { rows, elements }: Snapshot,
  ignore: Rect[],
): Promise<'changed' | 'unchanged' | 'unknown' | undefined> {
  const changesIn = (digest: RowDigest | undefined): Rect[] | undefined => {
    const regions = digest && rowChange(before, digest, { ignore });
    return regions && withoutCaret(regions, elements);
  };
  const isInList = (region: Rect): boolean =>
    elements.some(({ scrollable, bounds }) => scrollable && intersect(bounds, region));
  const digest = await rows?.digest;
  let changes = changesIn(digest);
  if (!changes) return digest && 'unknown';
  // A checksum cannot leave out a scroll bar's column, so the bar is given time to fade.
  if (changes.length > 0 && changes.every(isInList)) {
    changes = changesIn(await rows?.digestAfter(SCROLL_BAR_MS)) ?? changes;
  }
  return changes.length > 0 ? 'changed' : 'unchanged';
}
