import type {
  Display,
  Element,
  Frame,
  Rect,
  ThumbwrightError,
  WindowState,
} from '@thumbwright/core';
import type { ElementTree } from '@thumbwright/ui-tree';

/** A display and what is in front on it. Cheap to read. */
export interface Scene {
  display: Display;
  window: WindowState;
}

/** What a display showed at one moment. */
export interface Screen extends Scene {
  elements: Element[];
  /** Why the elements may not be the whole story. */
  notes: string[];
}

/** A frame, with what was moving by itself when it was taken. */
export interface Picture {
  frame: Frame;
  moving: Rect[];
  /** The share of the frame that was moving. */
  motion: number;
}

export interface Snapshot extends Screen {
  tree?: ElementTree;
  /** The tree is from an earlier dump. */
  reused?: boolean;
  /** What differs between frames taken on either side of the dump, outside painted areas. */
  changed?: Promise<Rect[]>;
  /** Why there is no tree, when one was sought. */
  treeError?: ThumbwrightError;
  /** Areas whose content is in the pixels alone. */
  drawn: Rect[];
  /** The windows among them that are on show, and that the tree left out. */
  unlisted: Rect[];
  /** The drawn areas were read with OCR. */
  textRead: boolean;
  settled: boolean;
  /** It came from a driver's quick look, whose trees differ in detail from a dump's. */
  live?: boolean;
  /** Taken with the rest, if that was called for and possible. It may arrive later. */
  picture: Promise<Picture | undefined>;
  /** The picture's frame, or else a new one. */
  frame: () => Promise<Frame | undefined>;
}

export function screenOf({ display, window, elements, notes }: Snapshot): Screen {
  return { display, window, elements, notes };
}

/** False for a glance, which holds a frame and no elements. */
export function wasRead(snapshot: Snapshot | undefined): snapshot is Snapshot {
  return snapshot?.tree !== undefined || snapshot?.textRead === true;
}

/** Names the window in front. Among panes, a touch moves the focus and changes nothing else. */
export function windowKey({ window }: Scene): string {
  const { app, activity, panes, dialog, locked } = window;
  const front = panes ? panes.map(({ left, top }) => `${left},${top}`).sort() : [app, activity];
  return [...front, dialog, locked].join('|');
}

/** A dialog, a menu or the lock screen lies over the app's own window. */
export const isOverlay = ({ window }: Scene): boolean => window.dialog || window.locked;

/** The clock and the notification icons change whatever the app does. */
export function barsOf({ window }: Scene): Rect[] {
  return window.covers.filter((cover) => cover.kind === 'bar').map((cover) => cover.bounds);
}
