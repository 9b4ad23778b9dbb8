import type { Element, Frame, PictureComparison, Rect, ThumbwrightError } from '@thumbwright/core';
import type { ElementTree } from '@thumbwright/ui-tree';
import type { PixelReading } from '../pixels/pixel-reader.ts';
import type { DisplayState } from './display-state.ts';
import type { FrameSampler } from './frame-sampler.ts';
import type { FrameSample } from './motion.ts';
import { isReadFailure } from './read-errors.ts';
import type { RowEvidence } from './row-sampler.ts';

/** What a display showed at one moment. This is the part of a snapshot that callers get. */
export interface Screen extends DisplayState {
  elements: Element[];
  /** Why the list of elements may be incomplete. */
  notes: string[];
}

/** What the tree says of a display. Its elements have no refs of the session. */
export interface Glance extends Omit<Screen, 'notes'> {
  /** No part of the screen is in the pixels alone, as a canvas or a second pane is. */
  complete: boolean;
}

/** A `Screen`, with how it was read: what evidence.ts and the verdict judge by. */
export interface Snapshot extends Screen, TreeResult {
  /** Areas whose content is in the pixels alone. */
  pixelOnlyAreas: Rect[];
  /** The pixel-only areas that are visible windows which the tree left out. */
  missingPanes: Rect[];
  /** The pixel-only areas were read with OCR. */
  ocrRan: boolean;
  /** What that reading went by. */
  pixels?: Pick<PixelReading, 'frame' | 'engine' | 'unread' | 'limitation'> & { moving: Rect[] };
  settled: boolean;
  /** The frame that was taken with the tree, if one was needed and possible. It may arrive later. */
  sample: Promise<FrameSample | undefined>;
  /** The sample's frame, or else a new one. */
  frame: () => Promise<Frame | undefined>;
}

export function screenOf({ display, window, elements, notes }: Snapshot): Screen {
  return { display, window, elements, notes };
}

/** False for a snapshot from `captureOnly`, which holds a frame and no elements. */
export function wasRead(snapshot: Snapshot | undefined): snapshot is Snapshot {
  return snapshot?.tree !== undefined || snapshot?.ocrRan === true;
}

export type Source = 'auto' | 'tree' | 'pixels';

export interface ReadOptions {
  source?: Source;
  /** Which earlier tree may be used: any that matches the pixels, a canvas's (default), or none. */
  reuse?: 'any' | 'canvas' | 'none';
  /** An action was just sent, so wait for the screen to settle. */
  settle?: boolean;
  signal?: AbortSignal;
}

interface TreeResult {
  tree?: ElementTree;
  /** Why there is no tree, when one was asked for. */
  treeError?: ThumbwrightError;
  /** The tree is from a fast backend, whose trees differ in detail from a dump's. */
  live?: boolean;
  /** After an action: the app had had its time to react when the tree was read. */
  reactionAwaited?: boolean;
  /** After an action that left a live tree as it was: how the driver found the picture. */
  picture?: PictureComparison['result'];
  /** The tree is from an earlier read. */
  reused?: boolean;
  /** The regions that differ before and after the dump, outside pixel-only areas. */
  changed?: Promise<Rect[]>;
  /** For the dump of a native screen, which comes with no frame. */
  rows?: RowEvidence;
}

/** The tree and pixels of one display, before `buildSnapshot` adds OCR text and refs. */
export interface RawSnapshot extends TreeResult {
  state: DisplayState;
  sample?: Promise<FrameSample | undefined>;
  /** Gives a frame when there is no sample. By default each call takes a new one. */
  frame?: () => Promise<Frame | undefined>;
  captureError?: ThumbwrightError;
  settled?: boolean;
}

export type Pixels = Pick<RawSnapshot, 'sample' | 'settled' | 'captureError' | 'reactionAwaited'>;

/** Takes the pixel half of a raw snapshot. */
export async function samplePixels(
  sampler: FrameSampler,
  state: DisplayState,
  { settle, signal }: ReadOptions,
  onLikely?: (frame: Frame) => void,
): Promise<Pixels> {
  try {
    if (!settle) return { sample: Promise.resolve(await sampler.sample(state, signal)) };
    const { settled, reactionAwaited, ...sample } = await sampler.sampleWhenSettled(
      state,
      signal,
      onLikely,
    );
    return { sample: Promise.resolve(sample), settled, reactionAwaited };
  } catch (error) {
    if (!isReadFailure(error)) throw error;
    return { captureError: error };
  }
}

/** Whether a frame is needed too: a tree that has settled says nothing of what a canvas paints. */
export function needsPixels(tree: ElementTree, { source }: ReadOptions): boolean {
  return source !== 'tree' && (tree.empty || tree.opaque.length > 0);
}
