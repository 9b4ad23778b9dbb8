import type { Display, Element, LaunchMark, Rect, Size } from '@thumbwright/core';

/** Gives the first of `count` numbers that it has never given before. */
export type IdSource = (count: number) => number;

export function countingIds(): IdSource {
  let next = 1;
  return (count) => (next += count) - count;
}

export interface RememberedScreen {
  /** Which window it was. Refs do not carry over from one to another. */
  place: string;
  app?: string;
  /** It was a dialog, a menu or the lock screen. */
  overlay?: boolean;
  elements: Element[];
}

export interface SeenLabel extends Pick<RememberedScreen, 'place' | 'app'> {
  label: string;
}

/** The refs that one way of looking (the tree, OCR or one template) gave out on one display. */
export interface RefScope {
  display: number;
  /** `tree`, `ocr`, or the target that found a template. */
  reader: string;
  current: RememberedScreen;
  /** Newest first. */
  earlier: RememberedScreen[];
  /** What this way of looking has been able to read. Newest first. */
  labels?: SeenLabel[];
  /** OCR ran without the tree, so its refs are checked the same way. */
  treeless?: boolean;
}

/** What it takes to turn a point of a screenshot into a point of the display. */
export interface FrameRecord {
  id: string;
  display: Pick<Display, 'id' | 'width' | 'height' | 'rotation'>;
  picture: Size;
  shows: Rect;
}

/** What one client knows of one device. Plain data, so that a session can store it. */
export interface DeviceMemory {
  scopes: RefScope[];
  frames: FrameRecord[];
  lastLaunch?: LaunchMark;
}

export function emptyMemory(): DeviceMemory {
  return { scopes: [], frames: [] };
}
