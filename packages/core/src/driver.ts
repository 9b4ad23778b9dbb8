import type { Point } from './geometry.ts';
import type { Display, Frame, UiWindow, WindowState } from './screen.ts';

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
}

/** Where touches are written. */
export interface TouchSink {
  /** How many fingers can be down at once. With none, only `stroke` works. */
  readonly fingers: number;
  /** Each call takes hundreds of milliseconds, too long to pace a gesture from the host. */
  readonly slow?: boolean;
  send(event: TouchEvent, signal?: AbortSignal): Promise<void>;
  /** Plays a whole stroke on the device, with true timing. */
  stroke?(stroke: Stroke, signal?: AbortSignal): Promise<void>;
}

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
}

export interface LaunchedApp {
  app: string;
  activity?: string;
}

/** Something that the screen alone does not tell. */
export interface DeviceEvent {
  kind: 'crash' | 'anr' | 'toast';
  /** A package, or the name of a process that has none. */
  app?: string;
  /** The cause of a crash or ANR, or what a toast said. */
  text: string;
  /** The top of the stack, the app's own code preferred. */
  frames?: string[];
}

export interface EventRequest {
  /** When the action began, by `performance.now()`, so that marking it costs no call. */
  since: number;
  /** Something may have crashed or hung. Without this, give only what takes no call to the device. */
  suspect: boolean;
  /** The app that the action was aimed at. */
  app?: string;
}

/** One device, as little of it as `Device` needs. */
export interface Driver {
  readonly id: string;
  readonly backend: string;
  readonly touch: TouchSink;
  displays(signal?: AbortSignal): Promise<Display[]>;
  windows(signal?: AbortSignal): Promise<WindowState[]>;
  /** Waits for the screen to go idle, then reads it. Each window names its display. */
  tree(request: TreeRequest, signal?: AbortSignal): Promise<UiWindow[]>;
  frame(display: Display, signal?: AbortSignal): Promise<Frame>;
  /** Gives the names of the keys that it pressed. */
  key(input: KeyInput, signal?: AbortSignal): Promise<string[]>;
  /** Throws unless `type` can type all of the text. */
  checkText(text: string): void;
  type(text: string, display: number, signal?: AbortSignal): Promise<void>;
  /** Empties the focused field, which holds `current`. */
  erase(current: string, display: number, signal?: AbortSignal): Promise<void>;
  launch(
    app: string,
    options: { display: number; restart: boolean },
    signal?: AbortSignal,
  ): Promise<LaunchedApp>;
  /** Gives the package that it stopped. */
  stop(app: string, signal?: AbortSignal): Promise<string>;
  /** What has begun on the device since a moment, oldest first. Each event is given once. */
  events?(request: EventRequest, signal?: AbortSignal): Promise<DeviceEvent[]>;
  close(): Promise<void>;
}

export interface TreeRequest {
  /** Read every window of every display. Otherwise the focused window is enough. */
  everyWindow: boolean;
}

export interface DeviceEntry {
  id: string;
  /** `device` when it is ready for use. */
  state: string;
  model?: string;
  /** What to do about any other state. */
  remedy?: string;
}
