import { asError, hasCode, Queue, type Driver, type Element } from '@thumbwright/core';
import type { Fingers } from '@thumbwright/touch';
import { diffElements } from '@thumbwright/ui-tree';
import type { Perception } from '../perception.ts';
import { screenOf, wasRead, type Snapshot } from '../read/snapshot.ts';
import { Aims } from './aims.ts';
import { addEvents, crashAtLaunch } from './events.ts';
import type { Hands, Outcome } from './plan.ts';
import { prepare, type Pending, type Planner } from './prepare.ts';
import { ActionError, type ActionOptions, type ActionResult } from './result.ts';
import { TurnGuard } from './turns.ts';
import { judge, type Baseline } from './verdict.ts';

const EXPECT_TIMEOUT_MS = 5000;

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
    const { perception } = this.#parts;
    const { camera } = perception.screens;
    const turns = new TurnGuard(perception, signal);
    let started = 0;
    let finished = 0;
    const input = async <T>(send: () => Promise<T>): Promise<T> => {
      // Keys must not follow a tap that may have missed its field.
      const overtaken = await turns.overtaken();
      if (overtaken) throw overtaken;
      started++;
      // On both sides, so that no read that overlaps the input is kept for later.
      camera.inputSent();
      const value = await send().finally(() => camera.inputSent());
      finished++;
      return value;
    };
    const touch: Hands['touch'] = (send) => input(send).then(() => turns.touched());
    const aims = new Aims(perception, turns);
    const { readBack = true } = options;
    const hands = { ...this.#parts, aims, turns, signal, input, touch, readBack };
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
    const { perception, readBack } = hands;
    const { plan, awaited, snapshot, baseline } = await prepare(planner, hands, options);
    const { display } = plan;
    const previous = perception.refs
      .lastSeen(display)
      .filter(({ source }) => source !== 'template');

    await options.onSend?.(display);
    const startedAt = performance.now();
    hands.driver.expectRead?.(readBack);
    const outcome = await plan.send().finally(() => hands.driver.expectRead?.(false));
    const { summary, element = plan.element, plainText } = outcome;
    const notes = [...(plan.notes ?? []), ...(outcome.notes ?? [])];
    const endedAt = performance.now();
    hands.aims.before = snapshot ?? baseline?.snapshot;
    const aims = hands.aims.list;
    const result = { summary, display, element, aims, expectations: [], notes, plainText };
    const sent: Sent = { result, outcome, awaited, baseline, previous, startedAt, endedAt };
    if (readBack) await this.#readBack(sent, hands);
    return sent;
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
    { driver, aims, turns, signal, readBack }: Hands,
    options: ActionOptions,
  ): Promise<ActionResult> {
    const { result, baseline } = sent;
    const overtaken = await turns.overtaken(sent.after?.display);
    const { restarted } = sent.outcome;
    let { failure } = sent.outcome;
    const end = performance.now() + (options.timeoutMs ?? EXPECT_TIMEOUT_MS);
    for (const { condition, already, before } of failure ? [] : sent.awaited) {
      const check = await condition.wait(end - performance.now(), sent.after, signal);
      const latest = check.found?.snapshot;
      if (
        readBack &&
        wasRead(latest) &&
        latest.display.id === result.display &&
        latest !== sent.after
      ) {
        sent.after = latest;
        if (check.holds) result.settledMs = Math.round(performance.now() - sent.endedAt);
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
    // Only an expectation that the touch has met shows that it landed well.
    if (overtaken && (failure || result.expectations.every(({ already }) => already))) {
      failure = overtaken;
    }
    if (sent.after && baseline) {
      result.verdict =
        restarted && sent.after.settled ? 'changed' : await judge(baseline, sent.after);
      if (restarted) result.restarted = true;
      result.screen = screenOf(sent.after);
      result.diff = diffElements(sent.previous, sent.after.elements);
    }
    if (readBack) await addEvents(driver, sent, failure !== undefined, signal);
    failure ??= crashAtLaunch(sent);
    if (failure) throw new ActionError(failure, result);
    return result;
  }
}
