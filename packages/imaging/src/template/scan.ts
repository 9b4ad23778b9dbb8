import type { Point } from '@thumbwright/core';
import { moments, similarity } from './compare.ts';
import { MIN_WEIGHT, type Pattern } from './pattern.ts';
import type { Thumbnail } from './summed-area.ts';

/** Where the template's centre may lie, and how large it is there. */
export interface Candidate extends Point {
  scale: number;
  score: number;
}

/** The template as a thumbnail would show it. */
interface Probe {
  /** Where each value lies in the thumbnail, from the first. */
  offsets: Int32Array;
  values: Float32Array;
  weights: Float32Array;
  /** How many thumbnail values the probe spans. */
  width: number;
  height: number;
}

const MIN_SCORE = 0.5;
const MAX_CANDIDATES = 400;
/** How many pairs of a light and a dark value are tried before the whole probe is. */
const PAIRS = 6;
/** The share of the template's contrast that those pairs must show. */
const PAIR_CONTRAST = 0.5;
const MAX_BRIGHTNESS_SHIFT = 48;

/** The thumbnail step, in pixels of the template, at which it still has a recognisable shape. */
export function coarseStep(pattern: Pattern): number {
  return Math.min(pattern.side / 12, pattern.width / 6, pattern.height / 6);
}

/** The places that look like the template at one scale, best first. */
export function scan(thumbnail: Thumbnail, pattern: Pattern, scale: number): Candidate[] {
  const { width, height, step, values } = thumbnail;
  const probe = probeOf(pattern, scale, thumbnail);
  const { offsets, weights } = probe;
  const { lights, darks, needed } = extremesOf(probe);
  const [light] = lights;
  const [dark = 0] = darks;
  if (light === undefined) return [];
  const neededFirst = needed[0] ?? 0;
  const seen = new Float32Array(offsets.length);
  const scores = new Map<number, number>();

  for (let y = 0; y + probe.height <= height; y++) {
    for (let at = y * width, last = at + width - probe.width; at <= last; at++) {
      // This one test dismisses nearly every position, which is what makes the search quick.
      let contrast = (values[at + light] ?? 0) - (values[at + dark] ?? 0);
      if (contrast < neededFirst) continue;
      let pair = 1;
      for (; pair < needed.length; pair++) {
        contrast +=
          (values[at + (lights[pair] ?? 0)] ?? 0) - (values[at + (darks[pair] ?? 0)] ?? 0);
        if (contrast < (needed[pair] ?? 0)) break;
      }
      if (pair < needed.length) continue;
      for (let i = 0; i < offsets.length; i++) seen[i] = values[at + (offsets[i] ?? 0)] ?? 0;
      const both = moments(probe.values, seen, weights);
      const shift = Math.abs(both.meanA - both.meanB);
      const score = similarity(both) - shift / 255;
      if (score >= MIN_SCORE && shift <= MAX_BRIGHTNESS_SHIFT) scores.set(at, score);
    }
  }

  return peaksOf(scores, width)
    .slice(0, MAX_CANDIDATES)
    .map(([at, score]) => ({
      x: ((at % width) + (probe.width + 1) / 2) * step,
      y: (Math.floor(at / width) + (probe.height + 1) / 2) * step,
      scale,
      score,
    }));
}

/** The positions that beat their neighbours, best first. Of equal neighbours, the first wins. */
function peaksOf(scores: Map<number, number>, width: number): [at: number, score: number][] {
  const around = [-width - 1, -width, -width + 1, -1, 1, width - 1, width, width + 1];
  const isPeak = ([at, score]: [number, number]): boolean =>
    around.every((by) => {
      const other = scores.get(at + by) ?? 0;
      return by < 0 ? other < score : other <= score;
    });
  return [...scores].filter(isPeak).sort((a, b) => b[1] - a[1]);
}

function probeOf(pattern: Pattern, scale: number, thumbnail: Thumbnail): Probe {
  const step = thumbnail.step / scale;
  const across = Math.min(Math.floor(pattern.width / step), thumbnail.width + 1);
  const down = Math.min(Math.floor(pattern.height / step), thumbnail.height + 1);
  // Neighbouring values overlap, so every other one will do, unless that leaves too few.
  const skip = Math.min(across, down) < 5 || across * down < 64 ? 1 : 2;
  const columns = Math.floor((across - 2) / skip) + 1;
  const rows = Math.floor((down - 2) / skip) + 1;
  const width = (columns - 1) * skip + 1;
  const height = (rows - 1) * skip + 1;
  const offsets = new Int32Array(columns * rows);
  const values = new Float32Array(offsets.length);
  const weights = new Float32Array(offsets.length);
  for (let i = 0; i < offsets.length; i++) {
    const x = (i % columns) * skip;
    const y = Math.floor(i / columns) * skip;
    const left = pattern.width / 2 + (x - (width + 1) / 2) * step;
    const top = pattern.height / 2 + (y - (height + 1) / 2) * step;
    const box = { left, top, right: left + 2 * step, bottom: top + 2 * step };
    const cell = pattern.cellsIn(box, { width: 1, height: 1 });
    offsets[i] = y * thumbnail.width + x;
    values.set(cell.colours[pattern.channel], i);
    weights.set(cell.weights, i);
  }
  return { offsets, values, weights, width, height };
}

/** The offsets of the lightest and darkest values, and the running contrast that a match shows. */
function extremesOf(probe: Probe): Record<'lights' | 'darks' | 'needed', Int32Array> {
  const { offsets, values, weights } = probe;
  const { meanA: mean } = moments(values, values, weights);
  const ranked = Array.from(values, (value, i) => ({
    value,
    offset: offsets[i] ?? 0,
    pull: (value - mean) * (weights[i] ?? 0),
    weight: weights[i] ?? 0,
  }))
    .filter(({ weight }) => weight > MIN_WEIGHT)
    .sort((a, b) => b.pull - a.pull);
  const lights = ranked.slice(0, Math.min(PAIRS, ranked.length >> 1));
  const darks = ranked.toReversed().slice(0, lights.length);
  let contrast = 0;
  const needed = lights.map(({ value }, pair) => {
    contrast += value - (darks[pair]?.value ?? 0);
    // One pair can be unlucky, so the first ones need less contrast.
    return Math.max(1, contrast * PAIR_CONTRAST * (1 - 0.5 / (pair + 1)));
  });
  return {
    lights: Int32Array.from(lights, ({ offset }) => offset),
    darks: Int32Array.from(darks, ({ offset }) => offset),
    needed: Int32Array.from(needed),
  };
}
