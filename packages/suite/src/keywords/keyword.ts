import type { Arguments } from '../run/arguments.ts';
import type { Checker } from '../run/check.ts';
import type { StepContext } from '../run/step.ts';

export interface Keyword {
  name: string;
  /**
   * Its parameters in order: `a` is required, `b?` optional, `c=1` has a default and `d...` takes the
   * rest. Those after `*` are given only by name.
   */
  signature: string;
  about: string;
  /** It does nothing on the device itself, so its step gets no screenshot. */
  offDevice?: boolean;
  /** Finds faults before any device is touched, and says which variables the step sets. */
  check?(args: Arguments, checker: Checker): void | Promise<void>;
  run(args: Arguments, step: StepContext): void | Promise<void>;
}

/** The area of interest, in percent of the display. */
export const AREA = 'aoi_x=0 aoi_y=0 aoi_width=100 aoi_height=100';
