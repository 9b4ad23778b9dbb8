import type { Delivery, ResolvedTarget } from '@thumbwright/core';
import type { Args } from '../device.ts';

/** The part that a step plays in a test. */
export type StepKind = 'launch' | 'set-up' | 'action' | 'check';

/** A call that succeeded, as the trace holds it. */
export interface TracedCall {
  tool: string;
  args: Args;
  display?: number;
  aims?: ResolvedTarget[];
}

/** One call of a trace. */
export interface TraceStep extends TracedCall {
  device?: string;
  within?: string;
  changes?: boolean;
  durationMs?: number;
  /** Set once the call's input has gone out. */
  summary?: string;
  /** The package that it launched. */
  app?: string;
  /** The app began again from its first screen. */
  restarted?: boolean;
  healed?: boolean;
  error?: { code: string; delivery?: Delivery };
}
