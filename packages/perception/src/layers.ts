import { hasCode, type Frame, type Rect } from '@thumbwright/core';
import { inkIn } from '@thumbwright/imaging';
import type { ElementTree } from '@thumbwright/ui-tree';
import type { TextReader } from './drawn-text.ts';

/**
 * Lets the pixels say which of a tree's overlapping layers are drawn. Looking for ink is cheap, so
 * OCR runs only when two texts lie in one place. With no frame, the tree's order has to do.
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
  const region = inked.unresolved.area;
  const read = await ocr.read(frame, { region, signal }).catch((error: unknown) => {
    if (!hasCode(error, 'OCR_FAILED')) throw error;
  });
  return read
    ? inked.unresolved.reread({ ...ink, text: { area: region, lines: read.lines } })
    : inked;
}
