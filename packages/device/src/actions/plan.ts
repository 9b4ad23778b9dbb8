import type { DeviceEvent, Driver, Element, ThumbwrightError } from '@thumbwright/core';
import type { Fingers } from '@thumbwright/touch';
import type { Perception } from '../perception.ts';
import type { Snapshot } from '../read/snapshot.ts';
import type { Aims } from './aims.ts';
import type { TurnGuard } from './turns.ts';

/** What an action works with. */
export interface Hands {
  driver: Driver;
  perception: Perception;
  fingers: Fingers;
  /** Targets are found through here, so that the result can say what they stood for. */
  aims: Aims;
  turns: TurnGuard;
  signal: AbortSignal;
  /** Whether the screen will be read afterwards. */
  readBack: boolean;
  /** Everything that changes the device goes through here. */
  input: <T>(send: () => Promise<T>) => Promise<T>;
  /** The same for input that is aimed at a place on the display. */
  touch: (send: () => Promise<unknown>) => Promise<void>;
}

/** An action whose target has been found, and of which nothing has been sent. */
export interface Plan {
  display: number;
  element?: Element;
  /** The look at the screen that finding the target took. */
  snapshot?: Snapshot;
  notes?: string[];
  send: () => Promise<Outcome>;
}

export interface Outcome {
  summary: string;
  notes?: string[];
  /** A look at the screen taken after the last input, which saves another. */
  after?: Snapshot;
  /** The input went out, and did not do what it was for. */
  failure?: ThumbwrightError;
  /** The app was started afresh, so its screen is a new one however alike it looks. */
  restarted?: boolean;
  /** The app that it started. */
  app?: string;
  /** Those that it has already taken from the driver. */
  events?: DeviceEvent[];
  element?: Element;
  plainText?: boolean;
}
