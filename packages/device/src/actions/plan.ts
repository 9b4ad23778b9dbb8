import type { DeviceEvent, Driver, Element, Point, ThumbwrightError } from '@thumbwright/core';
import type { Fingers } from '@thumbwright/touch';
import type { Perception } from '../perception.ts';
import type { Snapshot } from '../read/snapshot.ts';
import type { RotationGuard } from './rotation-guard.ts';
import type { TargetRecorder } from './target-recorder.ts';

/** What `ActionRunner` gives to each action's planner. */
export interface ActionContext {
  driver: Driver;
  perception: Perception;
  fingers: Fingers;
  /** Targets are resolved through this, so that the result can say what they resolved to. */
  targets: TargetRecorder;
  rotation: RotationGuard;
  signal: AbortSignal;
  /** Whether the screen will be read afterwards. */
  readBack: boolean;
  /** Wraps every call that changes the device, to track whether it was delivered. */
  input: <T>(send: () => Promise<T>) => Promise<T>;
  /** Like `input`, for input at a position. It also checks for a rotation afterwards. */
  touch: (send: () => Promise<unknown>) => Promise<void>;
}

/** An action whose target has been found, and whose input has not been sent yet. */
export interface Plan {
  display: number;
  element?: Element;
  point?: Point;
  matches?: number;
  /** The snapshot in which the target was found. */
  snapshot?: Snapshot;
  notes?: string[];
  send: () => Promise<Outcome>;
}

export interface Outcome {
  summary: string;
  notes?: string[];
  /** A snapshot from after the last input, which saves the runner a read. */
  after?: Snapshot;
  /** The input was sent, but did not have its effect. */
  failure?: ThumbwrightError;
  /** The app was started afresh, so its screen is a new one however alike it looks. */
  restarted?: boolean;
  /** The app that the action started. */
  app?: string;
  /** Events that the action has already taken from the driver. */
  events?: DeviceEvent[];
  element?: Element;
  plainText?: boolean;
}

/** What a `PerformCallback` did. `failure` means that it was sent but had no effect. */
export type PerformResult = Pick<Outcome, 'summary' | 'notes' | 'failure' | 'restarted' | 'app'>;

/** Changes the device in a way that `Driver` has no method for. */
export type PerformCallback = (display: number, signal: AbortSignal) => Promise<PerformResult>;

/** Sends keys or text straight to the driver, with no look at the screen. */
export type KeysCallback = (
  to: { display: number; unfocused: boolean },
  signal: AbortSignal,
) => Promise<PerformResult>;
