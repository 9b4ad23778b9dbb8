import { asError, hasCode, Queue, type Driver, type Element } from '@thumbwright/core';
import {
  parseQuery,
  screenOf,
  wasRead,
  type Found,
  type Perception,
  type Snapshot,
} from '@thumbwright/perception';
import type { Fingers } from '@thumbwright/touch';
import { diffElements } from '@thumbwright/ui-tree';
import { Aims } from './aims.ts';
import { addEvents } from './events.ts';
import type { Hands, Outcome, Plan } from './plan.ts';
import { ActionError, type ActionOptions, type ActionResult } from './result.ts';
import { refuseIfTurned, turnNotes } from './turns.ts';
import { judge, takeBaseline, type Baseline } from './verdict.ts';
import { Condition } from './waiting.ts';

const EXPECT_TIMEOUT_MS = 5000;

export type Planner = (hands: Hands) => Promise<Plan>;

interface Pending {
  condition: Condition;
  already: boolean;
  before?: Found;
}

/** An action that has been sent. */
interface Sent {
  result: ActionResult;
  outcome: Outcome;
  awaited: Pending[];
  baseline?: Baseline;
  previous: Element[];
  after?: Snapshot;
  startedAt: number;
  endedAt: number;
}

/** Takes each action the same way: find the target, send, read back, wait for expectations, judge. */
export class Actor {
  readonly #parts: Pick<Hands, 'driver' | 'perception' | 'fingers'>;
  readonly #queue = new Queue();

  constructor(driver: Driver, perception: Perception, fingers: Fingers) {
    this.#parts = { driver, perception, fingers };
  }

  /** Resolves when every action so far has been sent or has failed. */
  drained(): Promise<void> {
    return this.#queue.run(() => Promise.resolve());
  }

  async act(planner: Planner, options: ActionOptions, signal: AbortSignal): Promise<ActionResult> {
    const { camera } = this.#parts.perception.screens;
    let started = 0;
    let finished = 0;
    const input = async <T>(send: () => Promise<T>): Promise<T> => {
      started++;
      // On both sides, so that no read that overlaps the input is kept for later.
      camera.inputSent();
      const value = await send().finally(() => camera.inputSent());
      finished++;
      return value;
    };
    const aims = new Aims(this.#parts.perception);
    const hands = { ...this.#parts, aims, signal, input, readBack: options.readBack ?? true };
    let sent: Sent | undefined;
    try {
      // Expectations wait outside the queue, where they hold up no other input.
      sent = await this.#queue.run(() => this.#send(planner, hands, options), signal);
      return await this.#finish(sent, hands, options);
    } catch (thrown) {
      const error = asError(thrown);
      if (error instanceof ActionError) throw error;
      if (started === 0) error.delivery = 'not_sent';
      else if (sent) error.delivery = 'sent';
      else if (finished > 0) error.delivery = 'maybe_sent';
      else error.delivery ??= 'maybe_sent';
      throw error;
    }
  }

  async #send(planner: Planner, hands: Hands, options: ActionOptions): Promise<Sent> {
    const { perception, signal, readBack } = hands;
    for (const target of [options.expect, options.expectAbsent]) {
      if (target !== undefined) parseQuery(target);
    }
    const plan = await planner(hands);
    const { display } = plan;
    const { awaited, snapshot } = await this.#beforehand(plan, hands, options);
    const baseline = readBack
      ? await takeBaseline(perception, display, snapshot, signal)
      : undefined;
    const previous = perception.refs
      .lastSeen(display)
      .filter(({ source }) => source !== 'template');

    // Frames and expectations take long enough for the display to turn.
    if (baseline?.picture || awaited.length > 0) await refuseIfTurned(hands);
    await options.onSend?.(display);
    const startedAt = performance.now();
    hands.driver.lookAhead?.(readBack);
    const outcome = await plan.send().finally(() => hands.driver.lookAhead?.(false));
    const { summary, element = plan.element, plainText } = outcome;
    const notes = [...(plan.notes ?? []), ...(outcome.notes ?? [])];
    const endedAt = performance.now();
    hands.aims.before = snapshot ?? baseline?.snapshot;
    const aims = hands.aims.list;
    const result = { summary, display, element, aims, expectations: [], notes, plainText };
    const sent: Sent = { result, outcome, awaited, baseline, previous, startedAt, endedAt };
    if (readBack) await this.#readBack(sent, hands);
    notes.push(...turnNotes(hands, sent.after?.display));
    return sent;
  }

  /** Sets up the expectations, and notes which of them hold already. */
  async #beforehand(
    plan: Plan,
    { perception, signal }: Hands,
    options: ActionOptions,
  ): Promise<{ awaited: Pending[]; snapshot?: Snapshot }> {
    let { snapshot } = plan;
    const awaited: Pending[] = [];
    const wanted = { visible: options.expect, gone: options.expectAbsent };
    for (const state of ['visible', 'gone'] as const) {
      const target = wanted[state];
      if (target === undefined) continue;
      const condition = await Condition.of(perception, target, state, plan.display);
      const { holds, found } = await condition.check({ snapshot, paid: false, signal });
      if (found?.snapshot.display.id === plan.display) snapshot ??= found.snapshot;
      awaited.push({ condition, already: holds, before: found });
    }
    return { awaited, snapshot };
  }

  /** The input is out, so a screen that cannot be read makes the verdict unknown, not the action a failure. */
  async #readBack(sent: Sent, { perception, signal }: Hands): Promise<void> {
    const { result, outcome } = sent;
    try {
      sent.after =
        outcome.after ?? (await perception.screens.read(result.display, { settle: true, signal }));
      if (!outcome.after) result.settledMs = Math.round(performance.now() - sent.endedAt);
    } catch (thrown) {
      const error = asError(thrown);
      if (hasCode(thrown, 'CANCELLED')) throw new ActionError(error, result);
      result.verdict = error.code === 'SCREEN_NOT_IDLE' ? 'unsettled' : 'unknown';
      result.notes.push(`not read back: ${error.code}: ${error.message}. ${error.hint}`);
    }
  }

  async #finish(
    sent: Sent,
    { driver, aims, signal, readBack }: Hands,
    options: ActionOptions,
  ): Promise<ActionResult> {
    const { result, baseline } = sent;
    let { failure } = sent.outcome;
    const end = performance.now() + (options.timeoutMs ?? EXPECT_TIMEOUT_MS);
    for (const { condition, already, before } of failure ? [] : sent.awaited) {
      const first = { snapshot: sent.after, reuse: 'canvas', signal } as const;
      const check = await condition.wait(end - performance.now(), first);
      const latest = check.found?.snapshot;
      if (
        readBack &&
        wasRead(latest) &&
        latest.display.id === result.display &&
        latest !== sent.after
      ) {
        sent.after = latest;
        result.settledMs = Math.round(performance.now() - sent.endedAt);
      }
      if (!check.holds) {
        failure = condition.failure(check);
        break;
      }
      const state = condition.state === 'gone' ? 'gone' : 'visible';
      result.notes.push(...(check.found?.notes ?? []));
      aims.awaited(condition, check, before);
      result.expectations.push({
        target: condition.target.text,
        state,
        element: check.element,
        already,
      });
    }
    if (sent.after && baseline) {
      result.verdict = await judge(baseline, sent.after);
      result.screen = screenOf(sent.after);
      result.diff = diffElements(sent.previous, sent.after.elements);
    }
    if (readBack) await addEvents(driver, sent, failure !== undefined, signal);
    if (failure) throw new ActionError(failure, result);
    return result;
  }
}
