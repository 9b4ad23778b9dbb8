// The only way from a suite to a device. @thumbwright/tools implements it on the runtime.
import type { DeviceEvent, Element, Point, Rect, Size, ThumbwrightError } from '@thumbwright/core';
import type { SystemControl } from './system-control.ts';

/** A tool's arguments as JSON, for Call Tool and for steps of a trace. */
export type Args = Record<string, unknown>;

export type Direction = 'up' | 'down' | 'left' | 'right';
export type ElementState =
  'visible' | 'gone' | 'enabled' | 'disabled' | 'checked' | 'unchecked' | 'selected' | 'focused';
export const AXES = [
  'left_x',
  'left_y',
  'right_x',
  'right_y',
  'left_trigger',
  'right_trigger',
] as const;
type Axes = { [axis in (typeof AXES)[number]]?: number };

interface Timing {
  duration_ms?: number;
  hold_ms?: number;
}

/** An input, in the names of the tool that sends it. The tool checks the values. */
export type Action = { display?: number } & (
  | { tool: 'tap'; target?: string; nth?: number; count?: number; hold_ms?: number; reply?: 'none' }
  // Only suites have these three. See flow-actions.ts in @thumbwright/tools.
  | {
      tool: 'fling';
      from: string;
      to: string;
      written?: boolean;
      duration_ms: number;
      reply?: 'none';
    }
  | { tool: 'input_text'; text: string }
  | { tool: 'erase_text'; count: number }
  | {
      tool: 'type_text';
      text: string;
      target?: string;
      nth?: number;
      clear?: boolean;
      submit?: boolean;
    }
  | ({
      tool: 'swipe';
      from?: string;
      to?: string;
      direction?: Direction;
      until?: string;
      timeout_ms?: number;
    } & Timing)
  | {
      tool: 'touch';
      action: 'down' | 'move' | 'up' | 'cancel';
      target?: string;
      finger?: number;
      duration_ms?: number;
    }
  | ({
      tool: 'gesture';
      kind: 'pinch' | 'rotate' | 'path';
      target?: string;
      scale?: number;
      degrees?: number;
      paths?: string[];
    } & Timing)
  | { tool: 'press_key'; key: string; action?: string; source?: string; hold_ms?: number }
  | ({ tool: 'gamepad'; buttons?: string; action?: string; hold_ms?: number } & Axes)
  | {
      tool: 'launch_app';
      app: string;
      restart?: boolean;
      clear?: boolean;
      extras?: string[];
      timeout_ms?: number;
    }
  | { tool: 'stop_app'; app: string }
);

export type SuiteElement = Pick<Element, 'ref' | 'role' | 'label' | 'value' | 'bounds'> &
  Partial<
    Pick<Element, 'disabled' | 'checked' | 'selected' | 'focused' | 'nearbyLabel' | 'nodeText'>
  > & {
    /** Where the words that were sought are drawn, in a control that is larger than they are. */
    words?: Element['bounds'];
  };

/** One action of a repair, with the arguments that a suggested step needs. */
export type RepairStep = { tool: string; display?: number } & {
  [name in 'target' | 'from' | 'direction' | 'until' | 'key']?: string;
};

/** A failed action may still have raised events or typed text, so its error is part of its result. */
export interface ActionResult {
  error?: ThumbwrightError;
  verdict?: 'changed' | 'unchanged' | 'unsettled' | 'unknown';
  /** The element that was acted on, as it was beforehand. */
  element?: SuiteElement;
  /** Where a tap went, and how many elements its target matched. */
  point?: Point;
  matches?: number;
  events?: DeviceEvent[];
  /** What the tool's reply adds, such as that the display has not turned. */
  notes?: string[];
  /** The package that a launch started, which the step may have named loosely. */
  app?: string;
  /** The text went into a field that is known not to be a password. */
  plainText?: boolean;
  /** What healing tried. `steps` is set if it worked, and ends with the action itself. */
  repair?: { summary: string; steps?: RepairStep[] };
}

export interface ElementQuery {
  display?: number;
  /** Default: every element. */
  target?: string;
  /** Read the screen by OCR, whatever the tree holds. */
  pixels?: boolean;
  /** List only controls. */
  tappable?: boolean;
}

export interface Image {
  data: Uint8Array;
  mimeType: string;
}

export interface Screenshot extends Image {
  /** The display's size in its own pixels, without which a report draws no mark on it. */
  screen?: Size;
  /** Default: 0. */
  display?: number;
}

export interface PictureArea {
  display?: number;
  /** Default: the whole display. */
  bounds?: Rect;
}

export interface Comparison {
  /** The share of the pixels that are alike, from 0 to 1. */
  share: number;
  secretsLeftOut: boolean;
  /** A PNG that marks what differs. */
  drawDifference: () => Promise<Uint8Array>;
}

export interface Recording {
  /** An MP4. */
  video: Uint8Array;
  /** Set if the device's limit ended it before it was stopped. */
  cutAfterSeconds?: number;
}

/** A node of the UI tree, with secrets masked. */
export interface SourceNode {
  attributes: Record<string, string>;
  children: SourceNode[];
}

/** One device or browser. A method rejects on failure, unless it gives an `ActionResult`. */
export interface SuiteDevice {
  readonly id: string;
  /** It shows a web page, where a bare locator may be CSS. */
  readonly browser: boolean;
  readonly system: SystemControl;
  /**
   * Only with `heal` is an action that finds no target repaired. `fallbacks` are other targets for
   * the same element.
   */
  act(action: Action, heal?: { fallbacks: readonly string[] }): Promise<ActionResult>;
  /** For the keyword Call Tool. `text` is the tool's reply. */
  callTool(tool: string, args: Args): Promise<ActionResult & { text: string }>;
  /** The matches in reading order. An empty list does not prove that there is none. */
  elements(query: ElementQuery): Promise<SuiteElement[]>;
  waitFor(target: string, state: ElementState, timeoutMs: number, display?: number): Promise<void>;
  displaySize(display?: number): Promise<Size>;
  /** Elements that show a secret are painted over. `longEdge` is in pixels. */
  screenshot(display?: number, longEdge?: number): Promise<Screenshot>;
  /** A PNG at full size, with the same painted over. */
  takePicture(area: PictureArea): Promise<Uint8Array>;
  /** Rejects if the reference image has another size. */
  comparePicture(reference: Uint8Array, area: PictureArea): Promise<Comparison>;
  /** Whether the display's pixels came to rest in time. */
  waitUntilStill(timeoutMs: number, display?: number): Promise<boolean>;
  recordUntil(stop: AbortSignal, display?: number): Promise<Recording>;
  pageSource(display?: number): Promise<SourceNode[]>;
  appVersion(app: string): Promise<string>;
  /**
   * Asks the vision provider about the screen, under its spend cap and with secrets painted over.
   * `notes` give the cost.
   */
  ask(question: string, display?: number): Promise<{ text: string; notes: string[] }>;
  executeScript(script: string, args: unknown[]): Promise<unknown>;
  /** The errors that apps have logged since the last action. `thorough` waits for late ones. */
  takeErrors?(thorough: boolean): Promise<DeviceEvent[]>;
  /** The crashes and hangs that no action has reported. `since` is by `performance.now()`. */
  takeCrashes?(app: string, since: number): Promise<DeviceEvent[]>;
  /** The last `lines` that an app has logged in the last `spanMs`. Empty if the device has no log. */
  readLog?(app: string, spanMs: number, lines: number): Promise<string[]>;
  /** Lifts every finger and key. */
  releaseAll(): Promise<void>;
  /**
   * Reads the device's settings. The function that it gives restores them, and lists those that
   * had changed.
   */
  saveSettings(): Promise<() => Promise<string[]>>;
}
