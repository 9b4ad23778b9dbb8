import type { Rect } from '@thumbwright/core';
import { findBlobs, type Blob, type Runs } from '../blobs.ts';
import { heightOf, widthOf, type Grey } from '../pixels.ts';

/** A shape that may be a letter, several touching letters, or a mark such as a dot. */
export interface Glyph extends Rect {
  /** The brightness of the glyph's strokes and of what surrounds them. */
  ink: number;
  background: number;
  /** The range of brightness, up to `background`, over which the glyph's outline is stable. */
  stability: number;
  /** The share of its box that it covers. */
  fill: number;
  /** How many strokes a horizontal line through it meets, on average. */
  crossings: number;
}

/** Brightness between thresholds. Disabled labels differ from their background by about 25. */
const STEP = 10;
const LEVELS = Math.floor(255 / STEP);
const MAX_HEIGHT = 320;

/** One shape followed through successive thresholds. */
interface Track {
  /** The thresholds at which its darkest part appeared, and at which it took this shape. */
  inkLevel: number;
  firstLevel: number;
  blobs: Blob[];
  last: Blob;
}

/**
 * The shapes darker than their surroundings whose outline is stable while the threshold moves, as
 * in maximally stable extremal regions. Text has such crisp edges; shading and blur do not.
 */
export function findGlyphs(image: Grey): Glyph[] {
  const glyphs: Glyph[] = [];
  const finish = (track: Track): void => {
    const glyph = toGlyph(track);
    if (glyph) glyphs.push(glyph);
  };
  let tracks = new Map<Blob, Track>();
  for (const [level, runs] of runsByLevel(image).entries()) {
    const blobs = findBlobs(runs);
    const next = new Map<Blob, Track>();
    const inkLevels = new Map<Blob, number>();
    for (const track of tracks.values()) {
      const grown = blobs.at(track.last.firstX, track.last.top);
      if (grown) inkLevels.set(grown, Math.min(track.inkLevel, inkLevels.get(grown) ?? level));
      if (grown && !next.has(grown) && isStable(track, grown)) {
        track.blobs.push(grown);
        track.last = grown;
        next.set(grown, track);
      } else finish(track);
    }
    for (const blob of blobs.all) {
      if (blob.area < 3 || heightOf(blob) > MAX_HEIGHT || next.has(blob)) continue;
      next.set(blob, {
        inkLevel: inkLevels.get(blob) ?? level,
        firstLevel: level,
        blobs: [blob],
        last: blob,
      });
    }
    tracks = next;
  }
  tracks.forEach(finish);
  return glyphs;
}

/** The dark runs at every threshold, from one pass whose cost follows the detail in the image. */
function runsByLevel({ width, height, data }: Grey): Runs[] {
  const levels = Array.from({ length: LEVELS }, (): Runs => ({ edges: [], rows: [0] }));
  const levelOf = Uint8Array.from({ length: 256 }, (_, value) => value / STEP);
  for (let y = 0; y < height; y++) {
    let before = LEVELS;
    for (let x = 0; x <= width; x++) {
      const now = x < width ? (levelOf[data[y * width + x] ?? 0] ?? 0) : LEVELS;
      if (now === before) continue;
      for (let level = Math.min(now, before); level < Math.max(now, before); level++) {
        levels[level]?.edges.push(x);
      }
      before = now;
    }
    for (const { edges, rows } of levels) rows.push(edges.length / 2);
  }
  return levels;
}

function isStable({ blobs: [first], last }: Track, grown: Blob): boolean {
  const start = first ?? last;
  const slack = 2 + heightOf(start) * 0.1;
  return heightOf(grown) - heightOf(start) <= slack && widthOf(grown) - widthOf(start) <= slack;
}

function toGlyph({ inkLevel, firstLevel, blobs }: Track): Glyph | undefined {
  const blob = blobs[blobs.length >> 1];
  if (!blob || blobs.length < 2) return undefined;
  const { left, top, right, bottom } = blob;
  return {
    left,
    top,
    right,
    bottom,
    ink: (inkLevel + 0.5) * STEP,
    stability: blobs.length * STEP,
    background: (firstLevel + blobs.length + 0.5) * STEP,
    fill: blob.area / (widthOf(blob) * heightOf(blob)),
    crossings: blob.runs / heightOf(blob),
  };
}
