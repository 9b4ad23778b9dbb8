import { quote, sleep, ThumbwrightError, type Element } from '@thumbwright/core';
import {
  isReadFailure,
  missing,
  parseQuery,
  POLL_MS,
  refuseLookalike,
  type ElementQuery,
  type Found,
  type Perception,
  type Snapshot,
} from '@thumbwright/perception';
import { renderElement } from '@thumbwright/ui-tree';

const STATES = {
  visible: () => true,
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

interface CheckOptions {
  /** A fresh look at some display, which serves if it is the right one. */
  snapshot?: Snapshot;
  reuse?: 'any' | 'canvas';
  paid?: boolean;
  signal?: AbortSignal;
}

/** A target being in a state. */
export class Condition {
  readonly target: ElementQuery;
  readonly state: WaitState;
  readonly display: number;
  readonly #perception: Perception;
  #seenInPixels = false;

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

  async check({ snapshot, reuse, paid, signal }: CheckOptions): Promise<Check> {
    const whole = snapshot?.textRead === true || snapshot?.drawn.length === 0;
    const usable = whole && snapshot.display.id === this.display ? snapshot : undefined;
    let found: Found;
    try {
      const options = { snapshot: usable, reuse, paid, signal };
      found = await this.#perception.finder.find(this.target, this.display, options);
    } catch (error) {
      if (!isReadFailure(error)) throw error;
      return { holds: false, error };
    }
    refuseLookalike(this.target, found);
    const { elements, unsure } = found;
    const { refs } = this.#perception;
    if (this.target.path.some(({ kind, value }) => kind === 'ref' && !refs.recall(value))) {
      throw missing(this.target, found, refs);
    }
    if (this.state !== 'gone') {
      const element = elements.find(STATES[this.state]);
      return { holds: element !== undefined, element, found };
    }
    // A failed read proves nothing, unless OCR read the text a moment ago and no longer does.
    this.#seenInPixels ||= elements.some(({ source }) => source === 'ocr');
    const sure = !unsure || (this.#seenInPixels && found.snapshot.textRead);
    return { holds: elements.length === 0 && sure, found };
  }

  /** Always checks at least once, however short the time. */
  async wait(timeoutMs: number, first: CheckOptions): Promise<Check & { waitedMs: number }> {
    const start = performance.now();
    const { signal } = first;
    const notes = new Set<string>();
    let check = await this.check(first);
    for (let last = timeoutMs <= 0; ;) {
      for (const note of check.found?.notes ?? []) notes.add(note);
      if (check.holds || last) break;
      await sleep(POLL_MS, signal);
      last = performance.now() - start >= timeoutMs;
      // A description is paid for at the start and at the end, not at every poll.
      check = await this.check({ reuse: 'canvas', paid: last, signal });
    }
    if (check.found) check.found.notes = [...notes];
    return { ...check, waitedMs: Math.round(performance.now() - start) };
  }

  /** Says why a wait ran out. */
  failure({ found, error, waitedMs }: Check & { waitedMs: number }): ThumbwrightError {
    const name = quote(this.target.text, 80);
    const fail = (cause: string, hint: string, details: readonly string[] = []): ThumbwrightError =>
      new ThumbwrightError('EXPECT_FAILED', cause, hint, { details });
    if (!found || (this.state === 'gone' && found.elements.length === 0)) {
      const reason = error ?? found?.snapshot.treeError;
      const why = reason ? `${reason.code}: ${reason.message}` : 'part of the screen was not read';
      const cause = `after ${waitedMs} ms it is not known whether ${name} is ${this.state} (${why})`;
      return fail(cause, reason?.hint ?? 'Take a screenshot.');
    }
    const hint = 'Check the screen, or allow a longer timeout_ms.';
    if (found.elements.length === 0) {
      const { details } = missing(this.target, found, this.#perception.refs);
      const near = details.map((line) => (line.startsWith('note') ? line : `near: ${line}`));
      return fail(`${name} did not appear in ${waitedMs} ms`, hint, near);
    }
    const state = this.state === 'gone' ? 'still there' : `not ${this.state}`;
    const lines = found.elements.slice(0, 5).map((element) => renderElement(element));
    return fail(`${name} is ${state} after ${waitedMs} ms`, hint, lines);
  }
}
