import { setImmediate } from 'node:timers/promises';
import {
  areaOf,
  badArgument,
  throwIfAborted,
  ThumbwrightError,
  type Frame,
  type Rect,
} from '@thumbwright/core';
import { checkFrame, clipToFrame } from '../frame.ts';
import { Pattern, type Colours } from './pattern.ts';
import { isMatch, scalesBetween, search, sharedArea, type TemplateMatch } from './search.ts';
import { MAX_SUMMED_PIXELS, sumChannel, type SummedArea } from './summed-area.ts';

export interface TemplateResult {
  /** The matches in reading order, without duplicates. */
  matches: TemplateMatch[];
  /** The best candidate, even if it is no match. Absent when nothing came near. */
  best?: TemplateMatch;
}

export interface TemplateOptions {
  /** The area to search. Matches lie wholly inside it. */
  region?: Rect;
  /** The likely scale. Other scales are searched only if nothing matches near this one. */
  scaleHint?: number;
  signal?: AbortSignal;
}

const MIN_SCALE = 0.4;
const MAX_SCALE = 2.5;
const HINT_MARGIN = 1.15;
/** Neighbouring tiles may share their margins. Boxes that share more show the same thing. */
const MAX_OVERLAP = 0.2;
const SLICE_MS = 8;

/** Finds a template at 0.4 to 2.5 times its size, upright and in its own colours. */
export async function findTemplate(
  frame: Frame,
  template: Frame,
  { region, scaleHint, signal }: TemplateOptions = {},
): Promise<TemplateResult> {
  throwIfAborted(signal);
  const part = clipToFrame(frame, region);
  checkFrame(template);
  checkSearch(Math.max(areaOf(part), template.width * template.height), scaleHint);
  const pattern = new Pattern(template);
  const pause = createYielder(signal);
  const sum = async (channel: number): Promise<SummedArea> => {
    await pause();
    return sumChannel(frame, part, channel);
  };
  const picture: Colours<SummedArea> = [await sum(0), await sum(1), await sum(2)];
  const searchBetween = (least: number, most: number): Promise<TemplateMatch[]> =>
    search(picture, pattern, scalesBetween(least, most, pattern, picture[0]), pause);

  const scored = scaleHint
    ? await searchBetween(scaleHint / HINT_MARGIN, scaleHint * HINT_MARGIN)
    : [];
  if (!scored.some(isMatch)) scored.push(...(await searchBetween(MIN_SCALE, MAX_SCALE)));

  const ranked = scored.sort((a, b) => b.score - a.score).map((found) => inFrame(found, part));
  const matches: TemplateMatch[] = [];
  for (const found of ranked.filter(isMatch)) {
    if (matches.every(({ bounds }) => overlap(bounds, found.bounds) <= MAX_OVERLAP))
      matches.push(found);
  }
  return { matches: inReadingOrder(matches), best: ranked[0] };
}

function checkSearch(pixels: number, scaleHint = 1): void {
  if (pixels > MAX_SUMMED_PIXELS) {
    const cause = 'a picture of over 16 megapixels is too large to search';
    throw new ThumbwrightError('TOO_LARGE', cause, 'Use a smaller region or template.');
  }
  if (!(scaleHint > 0 && Number.isFinite(scaleHint))) {
    const cause = `the scale hint is ${scaleHint}`;
    throw badArgument(cause, 'Give a number above 0.');
  }
}

/** Returns a function to await during work, which lets the event loop run now and then. */
function createYielder(signal: AbortSignal | undefined): () => Promise<void> {
  let since = -Infinity;
  return async () => {
    if (performance.now() - since < SLICE_MS) return;
    await setImmediate();
    throwIfAborted(signal);
    since = performance.now();
  };
}

function overlap(a: Rect, b: Rect): number {
  return sharedArea(a, b) / Math.min(areaOf(a), areaOf(b));
}

function inFrame({ bounds, score, scale }: TemplateMatch, part: Rect): TemplateMatch {
  return {
    bounds: {
      left: part.left + Math.round(bounds.left),
      top: part.top + Math.round(bounds.top),
      right: part.left + Math.round(bounds.right),
      bottom: part.top + Math.round(bounds.bottom),
    },
    score,
    scale,
  };
}

/** Rows from the top, each from the left. A row holds all that starts above its first one's middle. */
function inReadingOrder(matches: TemplateMatch[]): TemplateMatch[] {
  const rows: { middle: number; members: TemplateMatch[] }[] = [];
  for (const match of matches.toSorted((a, b) => a.bounds.top - b.bounds.top)) {
    const { top, bottom } = match.bounds;
    const row = rows.at(-1);
    if (row && top < row.middle) row.members.push(match);
    else rows.push({ middle: (top + bottom) / 2, members: [match] });
  }
  return rows.flatMap(({ members }) => members.sort((a, b) => a.bounds.left - b.bounds.left));
}
