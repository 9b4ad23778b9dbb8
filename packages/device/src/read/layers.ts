import type { Frame, Rect } from '@thumbwright/core';
import { inkIn } from '@thumbwright/imaging';
import type { ElementTree } from '@thumbwright/ui-tree';
import { tryReadLines, type TextReader } from './drawn-text.ts';

/**
 * Lets the pixels say which of a tree's overlapping layers are drawn. Looking for ink is cheap, so
 * OCR runs only where ink leaves doubt. With no frame, the tree's order has to do.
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
