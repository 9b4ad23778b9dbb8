import { createHash } from 'node:crypto';
import { rectOf, type Frame, type Rect, type RowDigest } from '@thumbwright/core';
import { isBlack } from './black.ts';
import { frameChange } from './change.ts';
import { spansOutside } from './frame.ts';

/**
 * Where two digests differ, leaving out `ignore`. A band whose pixels both have gives tight boxes.
 * Any other counts as changed over its whole width. Undefined if they are cut into other bands.
 */
export function rowChange(
  before: RowDigest,
  after: RowDigest,
  { ignore = [] }: { ignore?: readonly Rect[] } = {},
): Rect[] | undefined {
  const { width, height, rows } = after;
  if (before.width !== width || before.height !== height) return [rectOf(after)];
  if (before.rows !== rows) return undefined;
  const regions: Rect[] = [];
  for (const [band, hash] of after.hashes.entries()) {
    if (hash === before.hashes[band]) continue;
    const top = band * rows;
    const [then, now] = [before.pixels.get(band), after.pixels.get(band)];
    if (then && now) {
      const size = { width, height: rows };
      const local = { ignore: ignore.map((area) => moveDown(area, -top)) };
      const change = frameChange({ ...size, data: then }, { ...size, data: now }, local);
      regions.push(...change.regions.map((region) => moveDown(region, top)));
    } else {
      const bottom = Math.min(height, top + rows);
      const spans = Array.from({ length: bottom - top }, (_, y) =>
        spansOutside(ignore, top + y, width),
      ).flat();
      if (spans.length === 0) continue;
      const left = Math.min(...spans.map(([start]) => start));
      regions.push({ left, top, right: Math.max(...spans.map(([, end]) => end)), bottom });
    }
  }
  return regions;
}

/** A whole frame as one band, for a device that cannot make checksums itself. */
export function digestOfFrame({ width, height, data }: Frame): RowDigest {
  const hashes = [createHash('sha1').update(data).digest('hex')];
  return { width, height, rows: height, hashes, pixels: new Map([[0, data]]) };
}

/** Whether a digest shows nothing, as that of a secure window or a dark display does. */
export function isBlank({ width, height, rows, hashes, pixels }: RowDigest): boolean {
  const data = pixels.get(0);
  if (rows === height && data) return isBlack({ width, height, data });
  // A device's first band has a header too, and its last is shorter.
  return new Set(hashes.slice(1, -1)).size <= 1;
}

const moveDown = (area: Rect, by: number): Rect => ({
  ...area,
  top: area.top + by,
  bottom: area.bottom + by,
});
