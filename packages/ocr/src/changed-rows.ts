// Reads again only the rows in which a frame differs from one that has been read.
import type { Frame, Rect } from '@thumbwright/core';
import { inReadingOrder } from './labels.ts';
import { collide, grow, heightOf, moveWord, sharedHeight, view } from './pixels.ts';
import type { Engine, TextLine } from './types.ts';

export interface Reading {
  frame: Frame;
  lines: TextLine[];
}

/** Rows whose text may have changed, and the rows around them that are read to see it whole. */
interface Band {
  changed: Rect;
  area: Rect;
}

export interface Update {
  base: Reading;
  bands: Band[];
}

/** A letter is told by its edges, so a change just beside one counts. */
const NEAR = 8;
const LEAST_MARGIN = 64;
/** Above this share of the frame, bands save too little. */
const MOST_SHARE = 0.6;

const rowsIn = ({ bands }: Update): number =>
  bands.reduce((sum, { area }) => sum + heightOf(area), 0);

/**
 * The earlier reading that leaves least to read, if any leaves little. A band reaches as far as the
 * `tallest` known text, of which only an edge may have changed.
 */
export function planUpdate(frame: Frame, known: Reading[], tallest: number): Update | undefined {
  const margin = Math.max(LEAST_MARGIN, tallest + NEAR);
  return known
    .filter((base) => base.frame.width === frame.width && base.frame.height === frame.height)
    .map((base) => ({ base, bands: bandsOf(frame, base, margin) }))
    .filter((update) => rowsIn(update) <= MOST_SHARE * frame.height)
    .sort((a, b) => rowsIn(a) - rowsIn(b))[0];
}

/** The frame's lines. Undefined if a band has cut through text, so that all must be read. */
export async function readUpdate(
  frame: Frame,
  { base, bands }: Update,
  read: Engine,
): Promise<TextLine[] | undefined> {
  let { lines } = base;
  for (const { changed, area } of bands) {
    const isChanged = ({ bounds }: TextLine): boolean => sharedHeight(bounds, changed) > 0;
    const isCut = ({ bounds }: TextLine): boolean =>
      (area.top > 0 && bounds.top < area.top + NEAR) ||
      (area.bottom < frame.height && bounds.bottom > area.bottom - NEAR);
    const found = (await read(view(frame, area))).map((line) => moveLine(line, area));
    const fresh = found.filter(isChanged);
    if (fresh.some(isCut)) return undefined;
    const stays = (line: TextLine): boolean =>
      !isChanged(line) && !fresh.some(({ bounds }) => collide(bounds, line.bounds));
    lines = [...lines.filter(stays), ...fresh];
  }
  return inReadingOrder(lines);
}

/** A line that was found within `area`, in the pixels of the image that `area` was cut from. */
export function moveLine(line: TextLine, area: Rect): TextLine {
  return { ...moveWord(line, area), words: line.words.map((word) => moveWord(word, area)) };
}

function bandsOf(frame: Frame, base: Reading, margin: number): Band[] {
  const bands: Band[] = [];
  const rowBytes = 4 * frame.width;
  const rowOf = ({ data }: Frame, y: number): Uint8Array =>
    data.subarray(y * rowBytes, (y + 1) * rowBytes);
  for (let y = 0; y < frame.height; y++) {
    if (Buffer.compare(rowOf(frame, y), rowOf(base.frame, y)) === 0) continue;
    const changed = grow({ left: 0, top: y, right: frame.width, bottom: y + 1 }, 0, NEAR, frame);
    const last = bands.at(-1);
    if (last && changed.top - margin <= last.area.bottom) {
      changed.top = last.changed.top;
      bands.pop();
    }
    bands.push({ changed, area: grow(changed, 0, margin, frame) });
  }
  return bands;
}
