import { ELEMENT_STATES, quote, ThumbwrightError, type Element } from '@thumbwright/core';
import { renderElement } from '@thumbwright/ui-tree';
import { notFoundError, throwIfAlsoLabel } from './locate/choose-match.ts';
import {
  parseQuery,
  type ElementQuery,
  type FindOptions,
  type FindResult,
} from './locate/target-finder.ts';
import type { Perception } from './perception.ts';
import { screenPolls } from './poll.ts';
import { isReadFailure } from './read/read-errors.ts';
import type { Snapshot } from './read/snapshot.ts';

export type WaitState = keyof typeof ELEMENT_STATES | 'gone';

export interface CheckResult {
  holds: boolean;
  element?: Element;
  found?: FindResult;
  /** Why the screen could not be read. */
  error?: ThumbwrightError;
}

type CheckOptions = Pick<FindOptions, 'snapshot' | 'claim' | 'provisional' | 'paid' | 'signal'>;

/** A target and the state that it should reach, for waits and expectations. */
export class Condition {
  readonly target: ElementQuery;
  readonly state: WaitState;
  readonly display: number;
  readonly #perception: Perception;

  constructor(perception: Perception, target: ElementQuery, state: WaitState, display: number) {
    this.#perception = perception;
    this.target = target;
    this.state = state;
    this.display = display;
  }

  /** `display` applies if the target names none. Throws for a target that fails on any screen. */
  static async create(
    perception: Perception,
    text: string,
    state: WaitState,
    display: number,
  ): Promise<Condition> {
    const target = parseQuery(text);
    await perception.finder.check(target);
    return new Condition(perception, target, state, perception.displayNamedBy(target) ?? display);
  }

  async check({ snapshot, provisional, ...more }: CheckOptions): Promise<CheckResult> {
    const { finder, refs } = this.#perception;
    const whole = snapshot?.ocrRan === true || snapshot?.pixelOnlyAreas.length === 0;
    let found: FindResult;
    try {
      found = await finder.find(this.target, this.display, {
        ...more,
        snapshot: whole && snapshot.display.id === this.display ? snapshot : undefined,
        // A miss ends a wait for absence, so it is never provisional.
        provisional: provisional && this.state !== 'gone',
      });
    } catch (error) {
      if (!isReadFailure(error)) throw error;
      return { holds: false, error };
    }
    throwIfAlsoLabel(this.target, found);
    if (this.target.path.some(({ kind, value }) => kind === 'ref' && !refs.recall(value))) {
      throw notFoundError(this.target, found, refs);
    }
    if (this.state === 'gone')
      return { holds: found.elements.length === 0 && !found.inconclusive, found };
    const element = found.elements.find(ELEMENT_STATES[this.state]);
    return { holds: element !== undefined, element, found };
  }

  /** Polls until the condition holds. It checks at least once, however short the timeout. */
  async wait(
    timeoutMs: number,
    snapshot: Snapshot | undefined,
    signal: AbortSignal,
  ): Promise<CheckResult & { waitedMs: number }> {
    const start = performance.now();
    const notes = new Set<string>();
    let check: CheckResult = { holds: false };
    for await (const { first, last, provisional } of screenPolls(timeoutMs, signal)) {
      // A `describe=` target is paid for on the first and last polls only.
      const paid = first || last;
      check = await this.check({
        snapshot: first ? snapshot : undefined,
        provisional,
        paid,
        signal,
      });
      for (const note of check.found?.notes ?? []) notes.add(note);
      if (check.holds) break;
    }
    if (check.found) check.found.notes = [...notes];
    return { ...check, waitedMs: Math.round(performance.now() - start) };
  }

  /** The error for a wait that timed out. */
  failure({ found, error, waitedMs }: CheckResult & { waitedMs: number }): ThumbwrightError {
    const name = quote(this.target.text, 80);
    const reason = error
      ? { why: `${error.code}: ${error.message}`, hint: error.hint }
      : found?.inconclusive;
    const inconclusive = reason !== undefined;
    const fail = (cause: string, hint: string, details: readonly string[] = []): ThumbwrightError =>
      new ThumbwrightError('EXPECT_FAILED', cause, hint, { details, inconclusive });
    if (!found || (this.state === 'gone' && reason)) {
      const cause = `cannot tell after ${waitedMs} ms whether ${name} is ${this.state} (${reason?.why})`;
      return fail(cause, reason?.hint ?? 'Take a screenshot.');
    }
    const hint = 'Check the screen, or allow a longer timeout_ms.';
    if (found.elements.length === 0) {
      const { details } = notFoundError(this.target, found, this.#perception.refs);
      const near = details.map((line) => (line.startsWith('note') ? line : `near: ${line}`));
      const outcome = reason ? 'was not seen' : 'did not appear';
      const scrolls = found.snapshot.elements.some(({ scrollable }) => scrollable);
      const next = scrolls ? `${hint} If it is further down a list, use swipe with until.` : hint;
      return fail(`${name} ${outcome} in ${waitedMs} ms`, reason?.hint ?? next, near);
    }
    const lines = found.elements.slice(0, 5).map((element) => renderElement(element));
    if (this.state === 'visible') {
      const cause = `${name} is still covered after ${waitedMs} ms`;
      return fail(cause, 'Scroll it clear, or close what is over it.', lines);
    }
    const state = this.state === 'gone' ? 'still there' : `not ${this.state}`;
    return fail(`${name} is ${state} after ${waitedMs} ms`, hint, lines);
  }
}
