import type { Rect } from '@thumbwright/core';

/** Connected pixels. */
export interface Blob extends Rect {
  area: number;
  /** How many horizontal runs the blob is made of. */
  runs: number;
  /** The blob's first pixel lies in the top row, at this column. */
  firstX: number;
}

/** The set pixels of a two-tone image, as horizontal runs. */
export interface Runs {
  /** Where each run starts and ends, in pairs. */
  edges: number[];
  /** The number of runs above each row, and then the total. */
  rows: number[];
}

export interface Blobs {
  all: Blob[];
  at(x: number, y: number): Blob | undefined;
}

export function runsOf(width: number, height: number, isSet: (index: number) => boolean): Runs {
  const runs: Runs = { edges: [], rows: [0] };
  for (let y = 0; y < height; y++) {
    let inside = false;
    for (let x = 0; x < width; x++) {
      if (isSet(y * width + x) === inside) continue;
      inside = !inside;
      runs.edges.push(x);
    }
    if (inside) runs.edges.push(width);
    runs.rows.push(runs.edges.length / 2);
  }
  return runs;
}

/** Joins the runs that touch, corners included. */
export function findBlobs(runs: Runs): Blobs {
  const { edges, rows } = runs;
  const labels = linkRuns(runs);
  const all: Blob[] = [];
  for (let y = 0, run = 0; y < rows.length - 1; y++) {
    for (const end = rows[y + 1] ?? 0; run < end; run++) {
      const left = edges[2 * run] ?? 0;
      const right = edges[2 * run + 1] ?? 0;
      // Links point to earlier runs, whose entries have already become blob numbers.
      const link = labels[run] ?? 0;
      const label = link === run ? all.length : (labels[link] ?? 0);
      labels[run] = label;
      const blob = (all[label] ??= {
        left,
        top: y,
        right,
        bottom: y,
        area: 0,
        runs: 0,
        firstX: left,
      });
      if (left < blob.left) blob.left = left;
      if (right > blob.right) blob.right = right;
      blob.bottom = y + 1;
      blob.area += right - left;
      blob.runs++;
    }
  }
  const at = (x: number, y: number): Blob | undefined => {
    let low = rows[y] ?? 0;
    for (let high = rows[y + 1] ?? 0; low < high;) {
      const run = (low + high) >> 1;
      if (x < (edges[2 * run] ?? 0)) high = run;
      else if (x >= (edges[2 * run + 1] ?? 0)) low = run + 1;
      else return all[labels[run] ?? 0];
    }
    return undefined;
  };
  return { all, at };
}

/** Union-find: each run links to an earlier run of its blob, and the first to itself. */
function linkRuns({ edges, rows }: Runs): Int32Array {
  const links = new Int32Array(edges.length / 2);
  for (let run = 0; run < links.length; run++) links[run] = run;
  const rootOf = (start: number): number => {
    let run = start;
    while (links[run] !== run) run = links[run] ?? 0;
    links[start] = run;
    return run;
  };
  for (let y = 1; y < rows.length - 1; y++) {
    const first = rows[y] ?? 0;
    const end = rows[y + 1] ?? 0;
    for (let above = rows[y - 1] ?? 0, run = first; above < first && run < end;) {
      const aboveEnd = edges[2 * above + 1] ?? 0;
      const runEnd = edges[2 * run + 1] ?? 0;
      if ((edges[2 * above] ?? 0) <= runEnd && (edges[2 * run] ?? 0) <= aboveEnd) {
        const a = rootOf(above);
        const b = rootOf(run);
        links[Math.max(a, b)] = Math.min(a, b);
      }
      if (aboveEnd < runEnd) above++;
      else run++;
    }
  }
  return links;
}
