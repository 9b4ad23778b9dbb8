import type { Rect } from '../ui/rect.ts';

/** A touch as a window received it. Times are milliseconds of uptime. */
export interface TouchEvent {
  type: 'touch';
  action: 'down' | 'move' | 'up' | 'cancel';
  pointer: number;
  x: number;
  y: number;
  display: number;
  downTime: number;
  eventTime: number;
  /** The title of the window that took the touch. */
  window: string;
  /** The last three fields describe the view that took the touch, if any. The id has no package. */
  id?: string;
  text?: string;
  bounds?: Rect;
}

export interface KeyEvent {
  type: 'key';
  action: 'down' | 'up';
  /** The key's name, without `KEYCODE_`. */
  key: string;
  code: number;
  source: string;
  meta: number;
  longPress: boolean;
  repeat: number;
  display: number;
  eventTime: number;
}

export interface TextEvent {
  type: 'text';
  text: string;
  display: number;
}

export interface AxesEvent {
  type: 'axes';
  axes: Record<number, number>;
  display: number;
}

export type InputEvent = TouchEvent | KeyEvent | TextEvent | AxesEvent;
