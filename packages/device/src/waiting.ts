import { quote, ThumbwrightError, type Element } from '@thumbwright/core';
import { renderElement } from '@thumbwright/ui-tree';
import { missing, refuseLookalike } from './locate/choice.ts';
import { parseQuery, type ElementQuery, type FindOptions, type Found } from './locate/finder.ts';
import type { Perception } from './perception.ts';
import { polls } from './read/polls.ts';
import { isReadFailure } from './read/sighting.ts';
import type { Snapshot } from './read/snapshot.ts';

const STATES = {
  visible: (element) => !element.outOfSight,
  enabled: (element) => !element.disabled,
  disabled: (element) => element.disabled,
  checked: (element) => element.checked === true,
  unchecked: (element) => element.checked === false,
  selected: (element) => element.selected,
  focused: (element) => element.focused,
} satisfies Record<string, (element: Element) => boolean>;

export type WaitState = keyof typeof STATES | 'gone';

export interface Check {
  holds: boolean;
  element?: Element;
  found?: Found;
  /** Why the screen could not be read. */
  error?: ThumbwrightError;
}

type CheckOptions = Pick<FindOptions, 'snapshot' | 'claim' | 'provisional' | 'paid' | 'signal'>;

/** A target being in a state. */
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

  /** `display` serves when the target names none. Throws for a target that can never be judged. */
  static async of(
    perception: Perception,
    text: string,
    state: WaitState,
    display: number,
  ): Promise<Condition> {
    const target = parseQuery(text);
    await perception.finder.check(target);
    return new Condition(perception, target, state, perception.displayIn(target) ?? display);
  }

  async check({ snapshot, provisional, ...more }: CheckOptions): Promise<Check> {
    const { finder, refs } = this.#perception;
    const whole = snapshot?.textRead === true || snapshot?.drawn.length === 0;
    let found: Found;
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
    refuseLookalike(this.target, found);
    if (this.target.path.some(({ kind, value }) => kind === 'ref' && !refs.recall(value))) {
      throw missing(this.target, found, refs);
    }
    if (this.state === 'gone') return { holds: found.elements.length === 0 && !found.doubt, found };
    const element = found.elements.find(STATES[this.state]);
    return { holds: element !== undefined, element, found };
  }

  /** Always checks at least once, however short the time. */
  async wait(
    timeoutMs: number,
    snapshot: Snapshot | undefined,
    signal: AbortSignal,
  ): Promise<Check & { waitedMs: number }> {
    const start = performance.now();
    const notes = new Set<string>();
    let check: Check = { holds: false };
    for await (const { first, last, provisional } of polls(timeoutMs, signal)) {
      // A description is paid for at the start and at the end, not at every poll.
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

  /** Says why a wait ran out. */
  failure({ found, error, waitedMs }: Check & { waitedMs: number }): ThumbwrightError {
    const name = quote(this.target.text, 80);
    const doubt = error
      ? { why: `${error.code}: ${error.message}`, hint: error.hint }
      : found?.doubt;
    const inconclusive = doubt !== undefined;
    const fail = (cause: string, hint: string, details: readonly string[] = []): ThumbwrightError =>
      new ThumbwrightError('EXPECT_FAILED', cause, hint, { details, inconclusive });
    if (!found || (this.state === 'gone' && doubt)) {
      const cause = `cannot tell after ${waitedMs} ms whether ${name} is ${this.state} (${doubt?.why})`;
      return fail(cause, doubt?.hint ?? 'Take a screenshot.');
    }
    const hint = 'Check the screen, or allow a longer timeout_ms.';
    if (found.elements.length === 0) {
      const { details } = missing(this.target, found, this.#perception.refs);
      const near = details.map((line) => (line.startsWith('note') ? line : `near: ${line}`));
      const outcome = doubt ? 'was not seen' : 'did not appear';
      return fail(`${name} ${outcome} in ${waitedMs} ms`, doubt?.hint ?? hint, near);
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
