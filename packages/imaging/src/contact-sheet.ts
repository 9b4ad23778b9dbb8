import type { Frame, Point, Size } from '@thumbwright/core';
import { LONG_EDGE, SHORT_EDGE } from './codec.ts';
import { dotsOf, GLYPH_HEIGHT, GLYPH_WIDTH } from './font.ts';
import { checkFrame, checkInteger, scaleSize } from './frame.ts';
import { toRgb } from './rgb.ts';
import { toSharp } from './sharp.ts';

const GAP = 6;
const LARGEST_DOT = 3;
/** Labels lie above their frames, so that they hide nothing. */
const LABEL_HEIGHT = GLYPH_HEIGHT * LARGEST_DOT + GAP;
const BACKGROUND = Buffer.from([40, 40, 40, 255]);

/** Labelled frames in rows, on one picture that `encodeImage` need not shrink. */
export async function contactSheet(
  frames: readonly { frame: Frame; label: string }[],
): Promise<Frame> {
  checkInteger('the number of frames', frames.length, 2, 16);
  for (const { frame, label } of frames) {
    checkFrame(frame);
    checkInteger('the length of a label', label.length, 0, 24);
  }
  const labelWidth = Math.max(1, ...frames.map(({ label }) => label.length)) * GLYPH_WIDTH;
  const largest = {
    width: Math.max(...frames.map(({ frame }) => frame.width)),
    height: Math.max(...frames.map(({ frame }) => frame.height)),
  };
  const { columns, rows, scale, cellWidth } = bestGrid(frames.length, largest, labelWidth);
  const cellHeight = LABEL_HEIGHT + scaleSize(largest, scale).height;
  const width = GAP + columns * (cellWidth + GAP);
  const height = GAP + rows * (cellHeight + GAP);
  const data = Buffer.alloc(width * height * 4, BACKGROUND);
  const offsetOf = ({ x, y }: Point): number => (y * width + x) * 4;
  const dot = Math.min(LARGEST_DOT, Math.floor(cellWidth / labelWidth));

  for (const [index, { frame, label }] of frames.entries()) {
    const left = GAP + (index % columns) * (cellWidth + GAP);
    const top = GAP + Math.floor(index / columns) * (cellHeight + GAP);
    for (const { x, y } of dotsOf(label)) {
      for (let line = 0; line < dot; line++) {
        const start = offsetOf({ x: left + x * dot, y: top + y * dot + line });
        data.fill(255, start, start + dot * 4);
      }
    }
    const size = scaleSize(frame, scale);
    const image = (await toSharp(toRgb(frame))).resize(size.width, size.height, { fit: 'fill' });
    const tile = await image.ensureAlpha().raw().toBuffer();
    for (let y = 0; y < size.height; y++) {
      const to = offsetOf({ x: left, y: top + LABEL_HEIGHT + y });
      tile.copy(data, to, y * size.width * 4, (y + 1) * size.width * 4);
    }
  }
  return { width, height, data };
}

interface Grid {
  columns: number;
  rows: number;
  scale: number;
  cellWidth: number;
}

/** The grid that shows the frames largest, on a page either way up. */
function bestGrid(count: number, frame: Size, labelWidth: number): Grid {
  const pages = [
    { width: LONG_EDGE, height: SHORT_EDGE },
    { width: SHORT_EDGE, height: LONG_EDGE },
  ];
  let best = { columns: 1, rows: count, scale: 0, cellWidth: labelWidth };
  for (const page of pages) {
    for (let columns = count; columns >= 1; columns--) {
      const rows = Math.ceil(count / columns);
      const across = Math.floor((page.width - GAP) / columns) - GAP;
      const down = Math.floor((page.height - GAP) / rows) - GAP - LABEL_HEIGHT;
      const scale = Math.min(1, across / frame.width, down / frame.height);
      // Labels are hard to read with dots of under two pixels.
      if (scale <= best.scale || across < labelWidth * 2) continue;
      const cellWidth = Math.max(scaleSize(frame, scale).width, labelWidth * 2);
      best = { columns, rows, scale, cellWidth };
    }
  }
  return best;
}
