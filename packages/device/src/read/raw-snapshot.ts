import type { Rect, ThumbwrightError } from '@thumbwright/core';
import type { ElementTree } from '@thumbwright/ui-tree';
import type { DisplayState } from './display-state.ts';
import type { FrameSampler } from './frame-sampler.ts';
import type { FrameSample } from './motion.ts';
import { isReadFailure } from './read-errors.ts';

export type Source = 'auto' | 'tree' | 'pixels';

export interface ReadOptions {
  source?: Source;
  /** Which cached dump may be used: any that matches the pixels, a canvas's (default), or none. */
  reuse?: 'any' | 'canvas' | 'none';
  /** An action was just sent, so wait for the screen to settle. */
  settle?: boolean;
  signal?: AbortSignal;
}

export interface TreeResult {
  tree?: ElementTree;
  /** Why there is no tree, when one was asked for. */
  treeError?: ThumbwrightError;
  /** The tree is from a fast backend, whose trees differ in detail from a dump's. */
  live?: boolean;
  /** The tree is from an earlier dump. */
  reused?: boolean;
  /** The regions that differ between frames before and after the dump, outside pixel-only areas. */
  changed?: Promise<Rect[]>;
}

/** The tree and pixels of one display, before `SnapshotBuilder` adds OCR text and refs. */
export interface RawSnapshot extends TreeResult {
  state: DisplayState;
  sample?: Promise<FrameSample | undefined>;
  captureError?: ThumbwrightError;
  settled?: boolean;
}

/** Takes the pixel half of a raw snapshot. */
export async function samplePixels(
  sampler: FrameSampler,
  state: DisplayState,
  { settle, signal }: ReadOptions,
): Promise<Pick<RawSnapshot, 'sample' | 'settled' | 'captureError'>> {
  try {
    if (!settle) return { sample: Promise.resolve(await sampler.sample(state, signal)) };
    const { settled, ...sample } = await sampler.sampleWhenSettled(state, signal);
    return { sample: Promise.resolve(sample), settled };
  } catch (error) {
    if (!isReadFailure(error)) throw error;
    return { captureError: error };
  }
}

/** Whether a frame is needed too: a tree that has settled says nothing of what a canvas paints. */
export function needsPixels(tree: ElementTree, { source }: ReadOptions): boolean {
  return source !== 'tree' && (tree.empty || tree.opaque.length > 0);
}
