import type { Frame, Rect } from '@thumbwright/core';
import { inkIn } from '@thumbwright/imaging';
import type { ElementTree } from '@thumbwright/ui-tree';
import { tryReadLines, type TextReader } from './ocr-text.ts';

/**
 * Uses the pixels to tell which of a tree's overlapping layers are visible. The check for ink is
 * cheap, so OCR runs only where that is not enough. With no frame, the tree's order decides.
 */
export async function resolveLayers(
  tree: ElementTree,
  capture: () => Promise<Frame | undefined>,
  ocr: TextReader | undefined,
  signal?: AbortSignal,
): Promise<ElementTree> {
  const frame = tree.unresolved && (await capture());
  if (!tree.unresolved || !frame) return tree;
  const ink = { inkIn: (area: Rect, ignore: Rect[]) => inkIn(frame, area, ignore) };
  const inked = tree.unresolved.reread(ink);
  if (!inked.unresolved || !ocr) return inked;
  const { area, reread } = inked.unresolved;
  const lines = await tryReadLines(ocr, frame, area, signal);
  return lines ? reread({ ...ink, text: { area, lines } }) : inked;
}
