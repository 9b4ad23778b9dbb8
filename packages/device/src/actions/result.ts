import {
  ThumbwrightError,
  type DeviceEvent,
  type Element,
  type Point,
  type ResolvedTarget,
} from '@thumbwright/core';
import type { Diff } from '@thumbwright/ui-tree';
import type { Screen } from '../read/snapshot.ts';
import type { Verdict } from './verdict.ts';

export interface CallOptions {
  /** The logical display. By default the target's own, else 0; for keys, the focused one. */
  display?: number;
  signal?: AbortSignal;
}

export interface ActionOptions extends CallOptions {
  /** A target that has to appear afterwards. */
  expect?: string;
  /** A target that has to be gone afterwards. */
  expectAbsent?: string;
  /** How long expectations may take (default 5 s). If given, the target may take as long to appear. */
  timeoutMs?: number;
  /** Set this to false to send the input and read nothing back. */
  readBack?: boolean;
  /** Called when the target has been found and input is about to go out. If it throws, none does. */
  onSend?: (display: number) => void | Promise<void>;
}

export interface Expectation {
  target: string;
  state: 'visible' | 'gone';
  element?: Element;
  /** The expectation held before the action too, so it shows nothing about the action. */
  already: boolean;
}

export interface ActionResult {
  /** What was done, such as `tapped e6 switch "Airplane mode"`. */
  summary: string;
  display: number;
  /** What was acted on, as it was beforehand. */
  element?: Element;
  /** Where a tap went. */
  point?: Point;
  /** How many elements a tap's target matched. */
  matches?: number;
  /** Builds a replay locator for each target of the action. */
  aims: () => Promise<ResolvedTarget[]>;
  /** Absent when nothing was read back. */
  verdict?: Verdict;
  /** The time from the end of the input until the screen had been read. */
  settledMs?: number;
  screen?: Screen;
  /** The package that was launched. */
  app?: string;
  /** The app was started afresh, so the screen is a new one however alike it looks. */
  restarted?: boolean;
  diff?: Diff;
  /** Crashes, ANRs and toasts since the action began. Absent when there were none. */
  events?: DeviceEvent[];
  /** The expectations that held. */
  expectations: Expectation[];
  notes: string[];
  /** Typed text went into a field that is known not to be a password. */
  plainText?: boolean;
}

/** An action was sent but did not have its effect. `result` says what happened instead. */
export class ActionError extends ThumbwrightError {
  readonly result: ActionResult;

  constructor(error: ThumbwrightError, result: ActionResult) {
    const { details, delivery = 'sent', inconclusive } = error;
    super(error.code, error.message, error.hint, { details, delivery, inconclusive });
    this.result = result;
  }
}
