// Keeps the steps of a long loop from filling the memory and the reports.
import type { StepResult } from '../../results.ts';

/** This many steps stay at each end of the list. */
const KEPT_AT_ENDS = 200;
const SHORTENED_EVERY = 1000;

/** Counts the steps of one attempt at a flow, and drops those that tell nothing new. */
export class StepList {
  /** How many have been dropped. */
  unlisted = 0;
  readonly #running = new Set<StepResult>();
  #ended = 0;

  begin(step: StepResult): void {
    this.#running.add(step);
  }

  /** Gives `steps`, now and then without those in the middle that ended as an earlier round of them did. */
  end(step: StepResult, steps: StepResult[]): StepResult[] {
    this.#running.delete(step);
    if (++this.#ended % SHORTENED_EVERY !== 0) return steps;
    const seen = new Set<string>();
    const kept = steps.filter((each, index) => {
      const { at, text, status, warnings, healing, capture } = each;
      const outcome = JSON.stringify([at, text, status, !warnings, !healing]);
      const isNew = !seen.has(outcome);
      seen.add(outcome);
      const atEnd = index < KEPT_AT_ENDS || index >= steps.length - KEPT_AT_ENDS;
      return (
        isNew || atEnd || capture !== undefined || status === 'failed' || this.#running.has(each)
      );
    });
    this.unlisted += steps.length - kept.length;
    return kept;
  }
}
