import type { Rect } from '@thumbwright/core';

/** Joins the boxes of characters that touch. Text of two directions may give a line several. */
export function linesOf(characters: readonly Rect[]): Rect[] {
  const lines: Rect[] = [];
  for (const box of characters) {
    const line = lines.at(-1);
    if (line && continues(line, box)) {
      line.left = Math.min(line.left, box.left);
      line.right = Math.max(line.right, box.right);
    } else lines.push({ ...box });
  }
  return lines;
}

function continues(line: Rect, box: Rect): boolean {
  const middle = (box.top + box.bottom) / 2;
  const gap = Math.max(box.left - line.right, line.left - box.right);
  return middle > line.top && middle < line.bottom && gap < (box.bottom - box.top) / 2;
}
