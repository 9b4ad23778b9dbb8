import type {
  Display,
  KeyAction,
  KeySource,
  PictureComparison,
  Point,
  Rect,
  Size,
  Stroke,
  ThumbwrightError,
  TouchEvent,
  UiWindow,
  WindowState,
} from '@thumbwright/core';
import type { AgentWindow, Task } from './states.ts';

export type Capability = 'tree' | 'input' | 'frames' | 'clipboard';

export interface AgentInfo {
  protocol: number;
  api: number;
  /** Why a capability failed its self-test. One that passed is absent. */
  faults: Partial<Record<Capability, ThumbwrightError>>;
}

/** The path of one finger, in straight lines between its points. */
export interface Track {
  /** The finger's number, or absent for any free finger. One that is already down just moves on. */
  finger?: number;
  /** `atMs` counts from the start of the gesture, and never goes back. */
  points: (Point & { atMs: number })[];
  /** Leaves `finger` down at the end. */
  hold?: boolean;
}

/** Keys, axes and text go to the focused display unless they name one. */
export type AgentInput =
  | ({ kind: 'touch' } & TouchEvent)
  | ({ kind: 'stroke' } & Stroke)
  | { kind: 'gesture'; display: number; tracks: Track[] }
  | {
      kind: 'key';
      /** Android key codes. Several go down in order and come up in reverse. */
      codes: number[];
      action: KeyAction;
      source: KeySource;
      holdMs?: number;
      display?: number;
    }
  /** Axes go by `MotionEvent.AXIS_*` number, from -1 to 1. An axis stays where it was put. */
  | { kind: 'axes'; axes: Record<number, number>; display?: number }
  | { kind: 'text'; text: string; display?: number }
  | { kind: 'erase'; display?: number }
  | { kind: 'setClipboard'; text: string }
  | { kind: 'releaseAll' };

export interface Settle {
  /** How long no accessibility event must come. 150 by default, as views send one each 100 ms. */
  quietMs?: number;
  /** When to stop waiting and read anyway. 2000 by default. */
  maxMs?: number;
  /**
   * How long to wait for windows that differ from those of the last read. 500 by default after an
   * action, and otherwise 0. Time in which the app is too busy to answer does not count.
   */
  reactionMs?: number;
  /** How long to wait in any case, while events show what happens. */
  leastMs?: number;
  /**
   * Walks during the wait for quiet, and again only if an event comes. It is for views that send
   * events when they change.
   */
  overlap?: boolean;
  /** First waits until a display's picture has not changed for `ms`, and for `maxMs` at most. */
  still?: { display: number; ms: number; maxMs: number };
}

/** The window that has the focus, its package, and the class of the top activity. */
export interface Focus {
  window: number;
  app: string;
  activity: string;
}

export interface ReadOptions {
  /** With `false`, `windows` is empty and no tree is walked. */
  tree?: boolean;
  /** How to wait for the screen to settle. Without it, the read does not wait. */
  settle?: Settle;
  /** The `lastToast` of an earlier read, or 0 for all that are kept. Absent for none. */
  toastsSince?: number;
  /** Connects to accessibility afresh, which makes some web views build their tree. */
  reconnect?: boolean;
  /** The display of which the agent keeps a small picture, for `comparePicture`. */
  keepPicture?: number;
  /** If the windows are those of the last read, compares the display with the kept picture. */
  comparePicture?: boolean;
  /** The display whose every pixel the agent compares around its walks, for `reuse` and `stillMs`. */
  watchPicture?: number;
  /**
   * Skips the walk if no event has come since the last, and the windows are the same. With
   * `watchPicture`, so must the pixels be.
   */
  reuse?: boolean;
  /** Called at most once, if another window takes the focus while the read overlaps a wait. */
  onFocus?: (focus: Focus) => void;
}

export interface Toast {
  sequence: number;
  text: string;
  app: string;
}

export interface AgentScreen {
  displays: Display[];
  /** `secure` is always false: accessibility does not say. */
  states: WindowState[];
  /** The very same array as in the last read, when `digest` is the same. */
  windows: UiWindow[];
  /** Every window that accessibility lists, whether or not trees were asked for. */
  listed: AgentWindow[];
  tasks: Task[];
  digest: string;
  /** False when the wait ran out, or none was asked for. */
  settled: boolean;
  /** The windows were read before `reactionMs` was up. */
  early: boolean;
  /** The trees are those of an earlier walk. */
  reused: boolean;
  /** How long a new picture has held still on the watched display, from before the walk. */
  stillMs: number;
  /** The answer to `comparePicture`. Absent when there was no picture to compare. */
  picture?: PictureComparison;
  waitedMs: number;
  toasts: Toast[];
  lastToast: number;
}

export interface FrameOptions {
  /** The longer side in pixels, at most. By default the display's own. */
  maxEdge?: number;
  /** From 1 to 100. 80 by default. */
  quality?: number;
}

export interface AgentFrame extends Size {
  jpeg: Buffer;
  /** The display as it was when the picture was taken. */
  display: Display;
}

/** A JPEG of one rectangle of a frame. */
export interface Patch {
  bounds: Rect;
  jpeg: Buffer;
}

export interface AgentPatches {
  /** Names the frame, as the `base` of the next request. */
  id: number;
  /** The display as it was when the picture was taken. */
  display: Display;
  patches: Patch[];
  /** The age of the picture when the reply left. */
  ageMs: number;
}
