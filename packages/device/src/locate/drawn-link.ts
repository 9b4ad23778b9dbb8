// A dump says nothing of links, so a few words of a sentence count as one if they are drawn as one.
import { containsPoint, intersect, rectOf, type Frame, type Rect } from '@thumbwright/core';
import { findElements, findPhrase } from '@thumbwright/ui-tree';
import type { Snapshot } from '../read/snapshot.ts';
import { boxesOf, type TextSources } from './phrase-boxes.ts';

/** The least difference, summed over red, green and blue, between a link and the text around it. */
const MIN_COLOR_DISTANCE = 90;

/** Whether the words stand once in the screen's plain texts, in a colour of their own. */
export async function isDrawnAsLink(
  words: string,
  snapshot: Snapshot,
  sources: TextSources,
): Promise<boolean> {
  const { tree } = snapshot;
  if (!tree || snapshot.live) return false;
  const phrases = findElements(tree, { kind: 'contains', value: words }).map((element) =>
    findPhrase(tree, element, words),
  );
  const [phrase] = phrases;
  if (phrases.length !== 1 || !phrase?.mayBeLink) return false;
  const [boxes = [], ...others] = await boxesOf(phrase, snapshot, sources);
  const frame = boxes.length > 0 && others.length === 0 ? await snapshot.frame() : undefined;
  if (!frame) return false;
  const [background, plain] = commonestColors(frame, [phrase.bounds], boxes);
  const own = commonestColors(frame, boxes, []).find((color) => color !== background);
  if (plain === undefined || own === undefined) return false;
  const distance = [0, 8, 16].reduce(
    (sum, shift) => sum + Math.abs(((own >> shift) & 255) - ((plain >> shift) & 255)),
    0,
  );
  return distance >= MIN_COLOR_DISTANCE;
}

/** The two commonest colours in some areas. In a text, they are its background and its letters. */
function commonestColors(frame: Frame, areas: Rect[], except: Rect[]): number[] {
  const counts = new Map<number, number>();
  const { data, width } = frame;
  for (const { left, top, right, bottom } of areas.flatMap(
    (area) => intersect(area, rectOf(frame)) ?? [],
  )) {
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        if (except.some((box) => containsPoint(box, { x, y }))) continue;
        const at = 4 * (y * width + x);
        const color = ((data[at] ?? 0) << 16) | ((data[at + 1] ?? 0) << 8) | (data[at + 2] ?? 0);
        counts.set(color, (counts.get(color) ?? 0) + 1);
      }
    }
  }
  return [...counts]
    .sort((a, b) => b[1] - a[1])
    .slice(0, 2)
    .map(([color]) => color);
}
