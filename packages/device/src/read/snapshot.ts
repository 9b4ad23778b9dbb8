import type { Element, Frame, Rect } from '@thumbwright/core';
import type { DisplayState } from './display-state.ts';
import type { FrameSample } from './motion.ts';
import type { TreeResult } from './raw-snapshot.ts';

/** What a display showed at one moment. This is the part of a snapshot that callers get. */
export interface Screen extends DisplayState {
  elements: Element[];
  /** Why the list of elements may be incomplete. */
  notes: string[];
}

/** A `Screen`, with how it was read: what evidence.ts and the verdict judge by. */
export interface Snapshot extends Screen, TreeResult {
  /** Areas whose content is in the pixels alone. */
  pixelOnlyAreas: Rect[];
  /** The pixel-only areas that are visible windows which the tree left out. */
  missingPanes: Rect[];
  /** The pixel-only areas were read with OCR. */
  ocrRan: boolean;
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
