export interface LedgerOptions {
  path: string;
  /** Dollars a UTC day. The default is 2. */
  capUsd?: number;
  /** Alert when one call costs more. By default, when it costs far more than its model usually does. */
  alertUsd?: number;
  /** Calls a UTC day, failed ones included. No limit by default. */
  maxCalls?: number;
  /** The time in milliseconds, like `Date.now`. */
  now?: () => number;
}

export interface Call {
  /** The most that the call can cost, or null when that is unknown. */
  estimateUsd: number | null;
  /**
   * Set when the reply will not name a cost either: the variables that would give the price. The call
   * is then refused unless `maxCalls` is set.
   */
  missingPrice?: string;
  provider: string;
  model?: string;
  question: string;
  session?: string;
}

export interface Outcome {
  /** Null when the call may have been billed and the amount is unknown. */
  costUsd: number | null;
  answer?: string;
  /** Set it whenever the call failed, so that a refusal is not taken for a free answer. */
  error?: string;
  /** Where the image was saved. */
  screenshot?: string;
}

export interface Settled {
  costUsd: number | null;
  todayUsd: number;
  /** Calls with neither a cost nor an estimate. Absent when there are none. */
  uncountedCalls?: number;
  /** Sentences for the user: the call was expensive, or its cost could not be written. */
  alert?: string;
}

export interface Reservation {
  /** Replaces the estimate with the cost. It never rejects, and only the first call counts. */
  settle(outcome: Outcome): Promise<Settled>;
}

export interface SpendReport {
  /** Today in UTC, as YYYY-MM-DD. */
  date: string;
  /** What counts against the cap: known costs, and what was reserved for every other call. */
  todayUsd: number;
  remainingUsd: number;
  /** All calls: settled, open and abandoned. */
  calls: number;
  /** Calls settled without a cost. */
  unknownCostCalls: number;
  /** Calls with neither a cost nor an estimate. With any, the day's true spend is unknown. */
  uncountedCalls: number;
  /** Calls still in flight. */
  open: { calls: number; usd: number };
  /** Calls never settled, as when the process was killed. */
  abandoned: { calls: number; usd: number };
  /** Lines that could not be read, in the whole file. */
  skippedLines: number;
  capUsd: number;
  /** Undefined when alerts are relative to each model's usual cost. */
  alertUsd?: number;
  maxCalls?: number;
  path: string;
}
