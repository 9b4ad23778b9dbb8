import { areaOf, containsRect, rectOf, type Rect, type RestRequest } from '@thumbwright/core';
import { displayFrom, type WireDisplay } from './screen.ts';
import type { AgentPatches, Patch } from './types.ts';

interface WirePatches {
  id: number;
  display: WireDisplay;
  /** A patch is left, top, right, bottom and the length of its JPEG. */
  patches: number[][];
  ageMs: number;
}

export function wireRest({ ignore, moving, ...limits }: RestRequest): object {
  const edges = ({ left, top, right, bottom }: Rect): number[] => [left, top, right, bottom];
  return { ...limits, ignore: ignore.map(edges), moving: moving.map(edges) };
}

export function patchesFrom(result: unknown, body: Buffer): AgentPatches {
  const wire = result as WirePatches;
  const display = displayFrom(wire.display);
  let at = 0;
  const patchFrom = ([left = 0, top = 0, right = 0, bottom = 0, bytes = 0]: number[]): Patch => {
    const bounds = { left, top, right, bottom };
    if (areaOf(bounds) <= 0 || !containsRect(rectOf(display), bounds)) {
      throw new Error('a patch lies outside its display');
    }
    return { bounds, jpeg: body.subarray(at, (at += bytes)) };
  };
  const patches = wire.patches.map(patchFrom);
  if (at !== body.length) throw new Error('its patches are not its body');
  return { id: wire.id, display, patches, ageMs: wire.ageMs };
}
