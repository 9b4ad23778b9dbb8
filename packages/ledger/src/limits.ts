import { quote, ThumbwrightError } from '@thumbwright/core';
import { formatSpend, formatUsd, roundUsd } from './money.ts';
import { heldUsd, type Day, type Totals } from './totals.ts';
import type { Call, SpendReport } from './types.ts';

/** Calls without an estimate run side by side only while the cap has room for this many times their guess. */
const GUESS_MARGIN = 10;
/** The default alert fires above this many times a model's median cost, and never below the floor. */
const ALERT_FACTOR = 2.5;
const ALERT_FLOOR_USD = 0.0015;
/** How many calls a day may fail, and perhaps be billed, before a provider has named any cost. */
const MAX_UNCOUNTED_CALLS = 3;

export type Limits = Pick<SpendReport, 'capUsd' | 'alertUsd' | 'maxCalls'>;

export interface Claim extends Call {
  /** The estimate, or failing that the cost of the most expensive recent call. */
  heldUsd: number | null;
  /** The model names no costs, or has answered and never named one, so waiting would reveal nothing. */
  unpriced: boolean;
}

/** Refuses a call that the cap could not count, while no limit on calls is set. */
export class UnknownPriceError extends ThumbwrightError {
  constructor({ provider, model, missingPrice }: Omit<Call, 'estimateUsd' | 'question'>) {
    const price = missingPrice === undefined ? '' : `${missingPrice} (0 if it is free), or `;
    super(
      'SPEND_CAP',
      `the price of ${quote(model ?? provider, 80)} is unknown, so the spend cap cannot count its calls`,
      `Ask the user to set ${price}VISION_MAX_CALLS, and restart.`,
    );
  }
}

export function claimFor(call: Call, totals: Totals): Claim {
  const { provider, model, estimateUsd, missingPrice } = call;
  if (estimateUsd !== null && (estimateUsd > 0 || !totals.billedThoughFree(provider, model))) {
    return { ...call, heldUsd: estimateUsd, unpriced: false };
  }
  if (missingPrice !== undefined) return { ...call, heldUsd: null, unpriced: true };
  const recent = totals.recentCosts(provider, model);
  const known = recent.filter((cost) => cost !== null);
  const heldUsd = known.length > 0 ? Math.max(...known) : null;
  return { ...call, estimateUsd: null, heldUsd, unpriced: heldUsd === null && recent.length > 0 };
}

/** Whether a call may start now, given the day so far. */
export function decide(claim: Claim, day: Day, limits: Limits): 'go' | 'wait' | ThumbwrightError {
  if (day.hasNewerRows) {
    return new ThumbwrightError(
      'STORAGE_FAILED',
      "today's spend ledger has rows from a newer version, which cannot be counted",
      'Upgrade Thumbwright, or set VISION_LOG_PATH to another file.',
    );
  }
  if (mustTakeTurns(claim, day, limits)) return 'wait';
  const cannotCount =
    claim.unpriced || (claim.heldUsd === null && day.uncountedCalls >= MAX_UNCOUNTED_CALLS);
  if (cannotCount && limits.maxCalls === undefined) return new UnknownPriceError(claim);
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
  const spent = formatSpend({ todayUsd: day.usd, uncountedCalls: day.uncountedCalls });
  return new ThumbwrightError(
    'SPEND_CAP',
    `today's vision spend is ${spent}${held} against a cap of ${formatUsd(limits.capUsd)}${next}`,
    'Ask the user to raise VISION_SESSION_CAP_USD, or wait for 00:00 UTC.',
  );
}

/** The cost above which a call deserves an alert, and what to call that figure. */
export function alertLevel(
  estimateUsd: number | null,
  recent: readonly (number | null)[],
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
