import { ThumbwrightError } from '@thumbwright/core';
import { heldUsd, type Day } from './book.ts';
import { formatUsd, roundUsd } from './money.ts';

/** Calls without an estimate run side by side only while the cap has room for this many times their guess. */
const GUESS_MARGIN = 10;
/** The default alert fires above this many times a model's median cost, and never below the floor. */
const ALERT_FACTOR = 2.5;
const ALERT_FLOOR_USD = 0.0015;

export interface Limits {
  capUsd: number;
  alertUsd?: number;
  maxCalls?: number;
}

export interface Claim {
  estimateUsd: number | null;
  /** The estimate, or failing that the dearest recent call. */
  heldUsd: number | null;
  /** The model has answered before and never named a cost, so waiting would reveal nothing. */
  unpriced: boolean;
}

type Costs = readonly (number | null)[];

export function claimFor(estimateUsd: number | null, recent: Costs): Claim {
  if (estimateUsd !== null) return { estimateUsd, heldUsd: estimateUsd, unpriced: false };
  const known = recent.filter((cost) => cost !== null);
  if (known.length > 0) return { estimateUsd, heldUsd: Math.max(...known), unpriced: false };
  return { estimateUsd, heldUsd: null, unpriced: recent.length > 0 };
}

/** Whether a call may start now, given the day so far. */
export function judge(claim: Claim, day: Day, limits: Limits): 'go' | 'wait' | ThumbwrightError {
  if (day.hasNewerRows) {
    return new ThumbwrightError(
      'STORAGE_FAILED',
      "today's spend ledger has rows from a newer version, which cannot be counted",
      'Upgrade Thumbwright, or set VISION_LOG_PATH to another file.',
    );
  }
  if (mustTakeTurns(claim, day, limits)) return 'wait';
  if (limits.maxCalls !== undefined && day.calls >= limits.maxCalls) {
    return new ThumbwrightError(
      'SPEND_CAP',
      `today's limit of ${limits.maxCalls} vision calls is used up (${day.calls} made)`,
      'Ask the user to raise VISION_MAX_CALLS, or wait for 00:00 UTC.',
    );
  }
  if (claim.estimateUsd === 0) return 'go';
  const fits = roundUsd(day.usd + (claim.heldUsd ?? 0)) <= limits.capUsd;
  return fits && day.usd < limits.capUsd ? 'go' : overCap(claim, day, limits);
}

/** A guess can be too low. One such call at a time keeps any excess over the cap to one call. */
function mustTakeTurns(claim: Claim, day: Day, limits: Limits): boolean {
  if (claim.estimateUsd !== null || claim.unpriced) return false;
  const guessed = day.open.filter((row) => row.guessed);
  if (guessed.length === 0) return false;
  if (claim.heldUsd === null) return true;
  return day.usd + GUESS_MARGIN * (heldUsd(guessed) + claim.heldUsd) > limits.capUsd;
}

function overCap(claim: Claim, day: Day, limits: Limits): ThumbwrightError {
  const inFlight = heldUsd(day.open);
  const held = inFlight > 0 ? ` (${formatUsd(inFlight)} of it held for calls in flight)` : '';
  const next = claim.heldUsd ? `, and this call may cost ${formatUsd(claim.heldUsd)}` : '';
  return new ThumbwrightError(
    'SPEND_CAP',
    `today's vision spend is ${formatUsd(day.usd)}${held} against a cap of ${formatUsd(limits.capUsd)}${next}`,
    'Ask the user to raise VISION_SESSION_CAP_USD, or wait for 00:00 UTC.',
  );
}

/** The cost above which a call deserves an alert, and what to call that figure. */
export function alertLevel(
  estimateUsd: number | null,
  recent: Costs,
  limits: Limits,
): { usd: number; name: string } | undefined {
  if (limits.alertUsd !== undefined) return { usd: limits.alertUsd, name: 'VISION_ALERT_USD' };
  const known = recent.filter((cost) => cost !== null).sort((a, b) => a - b);
  const median = known[Math.floor(known.length / 2)];
  if (median !== undefined) {
    const usd = roundUsd(Math.max(ALERT_FLOOR_USD, ALERT_FACTOR * median));
    return { usd, name: `this model usually costs ${formatUsd(median)}` };
  }
  return estimateUsd === null ? undefined : { usd: estimateUsd, name: 'its estimate' };
}
