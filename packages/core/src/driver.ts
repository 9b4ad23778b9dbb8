import type { ErrorMark, ErrorRequest } from './app-errors.ts';
import type { Point, Rect } from './geometry.ts';
import type { RestRequest, TimedFrame } from './rest.ts';
import type { Display, Frame, RowDigest, UiWindow, WindowState } from './screen.ts';
import type { Query } from './target.ts';
import type { Warnings } from './warnings.ts';
import type { WebPages } from './web.ts';

export interface TouchEvent {
  action: 'down' | 'move' | 'up' | 'cancel';
  finger: number;
  display: number;
  point: Point;
}

/** One press in a straight line, from down to up. With no duration it is a plain tap. */
export interface Stroke {
  display: number;
  from: Point;
  to: Point;
  durationMs: number;
  /** Another tap follows at once, so nothing may hold it up. */
  followed?: boolean;
}

/** Where touches are written. */
export interface TouchSink {
  /** How many fingers can be down at once. With none, only `stroke` works. */
  readonly fingers: number;
  /** Each call takes hundreds of milliseconds, too long to pace a gesture from the host. */
  readonly slow?: boolean;
  /** The last event that was sent cancelled a touch that an earlier process had left down. */
  readonly cancelledLeftover?: boolean;
  send(event: TouchEvent, signal?: AbortSignal): Promise<void>;
  /** Plays a whole stroke on the device, with true timing. */
  readonly stroke?: (stroke: Stroke, signal?: AbortSignal) => Promise<void>;
  /** Plays a tap several times in one go, where single calls would come too far apart. */
  readonly repeat?: (tap: Stroke, count: number, signal?: AbortSignal) => Promise<void>;
  /** Moves fingers that are down, paced on the device. */
  readonly glide?: (display: number, tracks: Track[], signal?: AbortSignal) => Promise<void>;
}

/** The path of one finger, in straight lines. `atMs` counts from the start. */
export interface Track {
  finger: number;
  points: (Point & { atMs: number })[];
}

export type Axis = 'left_x' | 'left_y' | 'right_x' | 'right_y' | 'left_trigger' | 'right_trigger';

/** Sticks run from -1 (left, up) to 1, and triggers from 0 to 1. */
export type Axes = Partial<Record<Axis, number>>;

export interface TypingTarget {
  display: number;
  /** The field hides what it holds. */
  secret: boolean;
  /** Another display has the focus. */
  unfocused?: boolean;
}

/** How long an app may take to show a reaction. Until then, nothing is called unchanged. */
export const REACTION_MS = 500;

/** How a display's picture compares with the one from before an input. */
export interface PictureComparison {
  display: number;
  result: 'same' | 'changed' | 'unclear';
}

export interface ReadRequest {
  /** How much to read. Each level includes those before it. */
  detail: 'displays' | 'windows' | 'tree';
  /** Ask the system's own tools, however slow they are. On Android: `dumpsys` and `uiautomator dump`. */
  direct?: boolean;
  /** For a direct tree: read every window of every display, and not only the focused one. */
  everyWindow?: boolean;
  /** For a direct tree: called once it has been read. The displays and their states are read after it. */
  onTree?: () => void;
  /** Input was just sent, so give the app time to start reacting. */
  afterInput?: boolean;
  /**
   * The last tree will do if nothing has happened since and this display shows the same pixels, or
   * is one canvas.
   */
  reuseFor?: number;
  /** Connect to accessibility afresh, which makes a web view build its tree. */
  reconnect?: boolean;
}

/** What is on every display. */
export interface ScreenReading {
  displays: Display[];
  /** What is in front on each display. */
  states: WindowState[];
  /**
   * The tree. It is absent if only a `direct` read could give one. When nothing has changed, it is
   * the same array object as last time.
   */
  windows?: UiWindow[];
  settled: boolean;
  /** The tree is from an earlier read, as `reuseFor` allows. */
  reused?: boolean;
  /** The displays whose top activity has yet to show its window. */
  arriving?: number[];
  /** The text of the toast that is showing, if the backend can tell. */
  toast?: string;
  /** After input: the app had had `REACTION_MS` to react when the tree was read. */
  reactionAwaited?: boolean;
  /** After input that left the tree as it was: what the driver saw in the pixels. */
  picture?: PictureComparison;
}

/**
 * `exact` is lossless. `steady` may be compressed, but equal screens give equal frames. `fastest`
 * may come from a video stream.
 */
export type FrameQuality = 'exact' | 'steady' | 'fastest';

export type KeySource = 'keyboard' | 'dpad' | 'gamepad';
export type KeyAction = 'press' | 'long_press' | 'double_press' | 'down' | 'up';

export interface KeyInput {
  /** Names or key codes as the user gave them. Several are pressed together. */
  keys: string[];
  action: KeyAction;
  source: KeySource;
  holdMs?: number;
  /** Absent for the display that has the focus. */
  display?: number;
  /** Another display has the focus. */
  unfocused?: boolean;
}

export interface LaunchRequest {
  display: number;
  restart: boolean;
  /** Delete the app's data first. */
  clear?: boolean;
  /** Each is `key=text`, or `key:type=value` with int, long, float or bool. */
  extras?: readonly string[];
}

/** When an app was launched, in seconds since 1970 on the device's clock. Its logs start there. */
export interface LaunchMark {
  app: string;
  at: string;
}

export interface LaunchedApp {
  app: string;
  /** The launch time, as in `LaunchMark`. Absent on a device that has no log. */
  at?: string;
  activity?: string;
  /** A restart was asked for, but the app's process was not stopped. */
  survived?: boolean;
  notes?: string[];
}

/** Asks about another package that is in front after a launch. */
export interface HandOverRequest {
  /** The package that was launched. */
  app: string;
  /** `LaunchedApp.at`. */
  launchedAt?: string;
  /** The package that is in front. */
  front: string;
  display: number;
  /** When the launch began, by `performance.now()`. */
  since: number;
  /** Something else has been in front since just before the launch. */
  frontChanged: boolean;
}

/** What a read of the screen would miss. An `error` is one that left the process alive. */
export interface DeviceEvent {
  kind: 'crash' | 'anr' | 'error' | 'toast';
  /** A package, or the name of a process that has none. */
  app?: string;
  /** The cause of a crash, ANR or error, or what a toast said. */
  text: string;
  /** The top of the stack, the app's own code preferred. */
  frames?: string[];
  /** How often an error came, if more than once. */
  count?: number;
  /** The error is only a message, as from `console.error`, and is not known to be an exception. */
  minor?: boolean;
  /** The error is of the process that this action ended by restarting its app. */
  beforeRestart?: boolean;
}

export interface EventRequest {
  /** When the action began, by `performance.now()`, so that marking it costs no call. */
  since: number;
  /** The app may have crashed or hung. If false, return only what takes no call to the device. */
  suspect: boolean;
  /** The app that the action was meant for. */
  app?: string;
}

/** Asks where some words of one view's text are. */
export interface TextRequest {
  display: number;
  /** The view's bounds and whole text, as the tree gave them. */
  bounds: Rect;
  text: string;
  /** The words, as offsets into `text`. */
  start: number;
  end: number;
}

export interface DigestRequest {
  /** The height of a band. */
  rows: number;
  /** The bands that cross these come with their pixels. */
  detail: readonly Rect[];
}

/** A CSS or XPath search that a browser runs on its page. */
export interface PageQuery {
  kind: 'css' | 'xpath';
  value: string;
}

/** Where keys, text and gamepad input are written. */
export interface KeySink {
  /** Keys that are down and axes that are off centre, by name. */
  readonly held: string[];
  /** Returns the names of the keys that it pressed. */
  press(input: KeyInput, signal?: AbortSignal): Promise<string[]>;
  /** Throws if `press` would not know one of these names. */
  checkKeys?(keys: string[], source: KeySource): void;
  /** Axes stay where they are put. Absent without a gamepad. */
  axes?(axes: Axes, display: number | undefined, signal?: AbortSignal): Promise<void>;
  /** Releases everything in `held`. */
  releaseHeld(): Promise<void>;
  /** Throws if it is known that `type` cannot type all of the text. */
  checkText(text: string): void;
  /** Throws if typing the text now would show a secret or harm the clipboard. It sends no input. */
  checkTyping?(text: string, target: TypingTarget, signal?: AbortSignal): Promise<void>;
  /** `unfocused` is as in `KeyInput`. */
  type(text: string, display: number, signal?: AbortSignal, unfocused?: boolean): Promise<void>;
  /** Empties the focused field, which holds `current`. */
  erase(current: string, display: number, signal?: AbortSignal): Promise<void>;
}

/** Starts and stops apps. In a browser, an app is a site. */
export interface AppControl {
  /** Without this, a launch with `clear` or `extras` is refused before it reaches the driver. */
  readonly takesClearAndExtras?: boolean;
  launch(app: string, request: LaunchRequest, signal?: AbortSignal): Promise<LaunchedApp>;
  /** Returns the package that it stopped. */
  stop(app: string, signal?: AbortSignal): Promise<string>;
  /** Whether the launched app itself opened what is in front. */
  handedOver?(request: HandOverRequest, signal?: AbortSignal): Promise<boolean>;
  /** Crashes, ANRs and toasts since a moment, oldest first. Each is reported once. */
  events?(request: EventRequest, signal?: AbortSignal): Promise<DeviceEvent[]>;
  /** The errors that apps have logged since a mark, and the mark for the next call. */
  errors?(
    request: ErrorRequest,
    signal?: AbortSignal,
  ): Promise<{ events: DeviceEvent[]; mark: ErrorMark }>;
}

/** Runs code in a page, or on an Appium or Selenium server. */
export interface Scripting {
  /** Runs a script in a page, or one of Appium's commands. The result is plain JSON. */
  execute(script: string, args: unknown[], signal?: AbortSignal): Promise<unknown>;
  /** A browser runs the search itself, and names its matches in the tree that it last gave. */
  translate?(query: PageQuery, signal?: AbortSignal): Promise<Query>;
}

/** What `Device` needs of a phone, a WebDriver session or a browser. */
export interface Driver {
  readonly id: string;
  readonly backend: string;
  readonly touch: TouchSink;
  readonly keys: KeySink;
  readonly apps: AppControl;
  readonly scripts?: Scripting;
  readonly webPages?: WebPages;
  readonly warnings?: Warnings;
  /** No read will give a tree unless it is `direct`, so a dump need not wait to find that out. */
  readonly dumpsOnly?: boolean;
  read(request: ReadRequest, signal?: AbortSignal): Promise<ScreenReading>;
  frame(display: Display, signal?: AbortSignal, quality?: FrameQuality): Promise<Frame>;
  /**
   * Checksums of the pixels, which cost far less than a frame. Undefined if the device cannot make them.
   */
  digestRows?(
    display: Display,
    request: DigestRequest,
    signal?: AbortSignal,
  ): Promise<RowDigest | undefined>;
  /**
   * A steady frame, sent once the device has seen the picture come to rest, or has given up on
   * that. Undefined if the device cannot wait for it.
   */
  frameAtRest?(
    display: Display,
    rest: RestRequest,
    signal?: AbortSignal,
  ): Promise<TimedFrame | undefined>;
  /** A display as it was at the last touch or frame, if the device said so with that. */
  displayAt?(moment: 'touch' | 'frame', id: number): Display | undefined;
  /** Says whether a read will follow the next input, so that both can share a round trip. */
  expectRead?(expected: boolean): void;
  /** Where some words of a view are, a box for each line. Undefined when the app does not say. */
  locateText?(request: TextRequest, signal?: AbortSignal): Promise<Rect[] | undefined>;
  close(): Promise<void>;
}

export interface DeviceEntry {
  id: string;
  /** `device` when it is ready for use. */
  state: string;
  model?: string;
  /** What to do about any other state. */
  remedy?: string;
}
