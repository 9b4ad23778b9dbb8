import type { Frame, Size } from '@thumbwright/core';
import { hexOf } from '../colour.ts';
import { quantize } from './quantize.ts';

/** The glyphs, commonest colour first. Runs of the first few make single tokens. */
export const GLYPHS = '.#=*+-%~@ox:&$?!';

/** A cell of text is mostly background, so rarer colours take a cell with this much of it. */
const INK_SHARE = 0.12;

export function drawPalette(
  frame: Frame,
  grid: Size,
  most: number,
): { lines: string[]; legend: string[] } {
  const { colours, pixels } = quantize(frame, most);
  const cellCount = grid.width * grid.height;
  const inks = colours.map((colour) => ({ colour, total: 0, votes: new Uint32Array(cellCount) }));
  for (let y = 0; y < frame.height; y++) {
    const row = Math.floor((y * grid.height) / frame.height) * grid.width;
    for (let x = 0; x < frame.width; x++) {
      const ink = inks[pixels[y * frame.width + x] ?? 0];
      if (!ink) continue;
      const cell = row + Math.floor((x * grid.width) / frame.width);
      ink.votes[cell] = (ink.votes[cell] ?? 0) + 1;
      ink.total++;
    }
  }
  inks.sort((a, b) => b.total - a.total);

  const cells = Array.from({ length: cellCount }, (_, cell) => {
    const votes = inks.map((ink) => ink.votes[cell] ?? 0);
    const background = votes.indexOf(Math.max(...votes));
    const rarer = votes.slice(background + 1);
    const inked = sum(rarer) >= INK_SHARE * sum(votes);
    return GLYPHS.charAt(inked ? background + 1 + rarer.indexOf(Math.max(...rarer)) : background);
  });
  // A dot smaller than a cell still shows, in the cell that holds most of it.
  for (const [rank, { votes }] of inks.entries()) {
    if (rank === 0 || cells.includes(GLYPHS.charAt(rank))) continue;
    cells[votes.indexOf(votes.reduce((a, b) => Math.max(a, b)))] = GLYPHS.charAt(rank);
  }
  return {
    lines: Array.from({ length: grid.height }, (_, y) =>
      cells.slice(y * grid.width, (y + 1) * grid.width).join(''),
    ),
    legend: inks.map(({ colour, total }, rank) => {
      const percent = (100 * total) / pixels.length;
      const share = percent < 0.1 ? '<0.1' : percent.toFixed(1);
      return `${GLYPHS.charAt(rank)} ${hexOf(colour)} ${share}%`;
    }),
  };
}

function sum(counts: number[]): number {
  return counts.reduce((a, b) => a + b, 0);
}
