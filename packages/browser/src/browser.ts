import type { Point } from '@thumbwright/core';

export const MOUSE = 0;

export interface PointerEvent {
  action: 'down' | 'move' | 'up' | 'cancel';
  /** A finger from 1, or `MOUSE`. */
  pointer: number;
  point: Point;
  /** 2 for the second click of a double click. */
  clicks?: number;
}

/** Events that happen together and take `ms`. With none it is a pause. */
export interface Tick {
  ms: number;
  events: PointerEvent[];
}

export interface KeyEvent {
  action: 'down' | 'up';
  /** As in a DOM `KeyboardEvent`. */
  key: string;
}

export interface Dialog {
  kind: 'alert' | 'confirm' | 'prompt' | 'unknown';
  message: string;
  /** What a prompt holds at first. */
  value: string;
}

/**
 * A connection to one browser. Points are CSS pixels from the corner of what is on show. Each call
 * keeps a deadline of its own, and ends early when the page opens a dialog.
 */
export interface Browser {
  /** A touch can stay down between calls (`held`), must lift within one (`whole`), or neither. */
  readonly touch: 'held' | 'whole' | 'none';
  /** The value of an expression that gives a string. Undefined while a dialog blocks the page. */
  evaluate(expression: string, signal?: AbortSignal): Promise<string | undefined>;
  dialog(signal?: AbortSignal): Promise<Dialog | undefined>;
  answer(accept: boolean, text: string | undefined, signal?: AbortSignal): Promise<void>;
  screenshot(signal?: AbortSignal): Promise<Uint8Array>;
  point(ticks: Tick[], signal?: AbortSignal): Promise<void>;
  wheel(at: Point, by: Point, signal?: AbortSignal): Promise<void>;
  keys(events: KeyEvent[], signal?: AbortSignal): Promise<void>;
  type(text: string, signal?: AbortSignal): Promise<void>;
  open(url: string, signal?: AbortSignal): Promise<void>;
  go(where: 'back' | 'forward' | 'refresh', signal?: AbortSignal): Promise<void>;
  clearCookies(signal?: AbortSignal): Promise<void>;
  /** Switches to a tab that has just opened, or away from one that has closed. */
  followTabs(signal?: AbortSignal): Promise<void>;
  close(): Promise<void>;
}
