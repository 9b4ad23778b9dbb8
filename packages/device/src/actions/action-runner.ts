import {
  asError,
  hasCode,
  Queue,
  REACTION_MS,
  sleep,
  type Driver,
  type Element,
} from '@thumbwright/core';
import type { Fingers } from '@thumbwright/touch';
import { diffElements, isOnlyFlicker } from '@thumbwright/ui-tree';
import type { Perception } from '../perception.ts';
import { SAME, seek } from '../pixels/appearance.ts';
import { screenOf, wasRead, type Snapshot } from '../read/snapshot.ts';
import type { Condition } from '../waiting.ts';
import { addEvents, crashAtLaunch, type Action } from './events.ts';
import type { ActionContext } from './plan.ts';
import { prepare, type PendingExpectation, type Planner } from './prepare.ts';
import { ActionError, type ActionOptions, type ActionResult } from './result.ts';
import { RotationGuard } from './rotation-guard.ts';
import { judgeSprites } from './sprite-verdict.ts';
import { TargetRecorder } from './target-recorder.ts';
import { verdictOf, type Baseline, type Verdict } from './verdict.ts';

const EXPECT_TIMEOUT_MS = 5000;

interface SentAction extends Action {
  awaited: PendingExpectation[];
  previous: Element[];
  judged?: { after: Snapshot; verdict: Promise<Verdict> };
}

/** Each reading is judged once, since two frames of a game take long to compare. */
function judge(sent: SentAction, baseline: Baseline, after: Snapshot): Promise<Verdict> {
  if (sent.judged?.after !== after) sent.judged = { after, verdict: verdictOf(baseline, after) };
  return sent.judged.verdict;
}

/** An icon that the finder missed before the action did not appear with it. */
function wasOverlooked({ target }: Condition, element?: Element, before?: Snapshot): boolean {
  const control = target.path.at(-1)?.kind === 'icon' ? element?.drawn?.control : undefined;
  if (!element || !control || !before?.pixels) return false;
  return seek(control.appearance, before.pixels.frame, element.bounds).likeness >= SAME;
}

/** Runs every action: find the target, send, read back, await expectations, give the verdict. */
export class ActionRunner {
  readonly #shared: Pick<ActionContext, 'driver' | 'perception' | 'fingers'>;
  readonly #queue = new Queue();

  constructor(driver: Driver, perception: Perception, fingers: Fingers) {
    this.#shared = { driver, perception, fingers };
  }

  /** Resolves when every action so far has been sent or has failed. */
  drained(): Promise<void> {
    return this.#queue.run(() => Promise.resolve());
  }

  async act(planner: Planner, options: ActionOptions, signal: AbortSignal): Promise<ActionResult> {
    const { perception } = this.#shared;
    const { sampler } = perception.screens;
    const rotation = new RotationGuard(perception.screens, signal);
    let started = 0;
    let finished = 0;
    const input = async <T>(send: () => Promise<T>): Promise<T> => {
      // Keys must not follow a tap that may have missed its field.
      const rotationError = await rotation.rotationError();
      if (rotationError) throw rotationError;
      started++;
      // The input is counted before and after, so that no read that overlaps it is cached.
      sampler.inputSent();
      const value = await send().finally(() => sampler.inputSent());
      finished++;
      return value;
    };
    const touch: ActionContext['touch'] = (send) => input(send).then(() => rotation.touched());
    const targets = new TargetRecorder(perception, rotation);
    const { readBack = true } = options;
    const context = { ...this.#shared, targets, rotation, signal, input, touch, readBack };
    let sent: SentAction | undefined;
    try {
      // Expectations wait outside the queue, where they hold up no other input.
      sent = await this.#queue.run(() => this.#send(planner, context, options), signal);
      return await this.#finish(sent, context, options);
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

  async #send(
    planner: Planner,
    context: ActionContext,
    options: ActionOptions,
  ): Promise<SentAction> {
    const { perception, readBack } = context;
    const { plan, awaited, snapshot, baseline } = await prepare(planner, context, options);
    const { display, point, matches } = plan;
    const previous = perception.refs
      .currentElements(display)
      .filter(({ source }) => source !== 'template');

    await options.onSend?.(display);
    const startedAt = performance.now();
    perception.errors.begin();
    context.driver.expectRead?.(readBack);
    const outcome = await plan.send().finally(() => context.driver.expectRead?.(false));
    const { summary, element = plan.element, plainText } = outcome;
    const notes = [...(plan.notes ?? []), ...(outcome.notes ?? [])];
    const endedAt = performance.now();
    context.targets.before = snapshot ?? baseline?.snapshot;
    const aims = context.targets.list;
    const touched = { element, point, matches };
    const result = { summary, display, ...touched, aims, expectations: [], notes, plainText };
    const sent: SentAction = { result, outcome, awaited, baseline, previous, startedAt, endedAt };
    if (readBack) await this.#readBack(sent, context);
    return sent;
  }

  /** The input has been sent, so a failed read gives an `unknown` verdict and not an error. */
  async #readBack(sent: SentAction, { perception, signal }: ActionContext): Promise<void> {
    const { result, outcome, baseline, endedAt } = sent;
    const read = async (): Promise<Snapshot> => {
      const after = await perception.screens.read(result.display, { settle: true, signal });
      result.settledMs = Math.round(performance.now() - endedAt);
      return after;
    };
    try {
      let after = outcome.after ?? (await read());
      if (
        baseline &&
        !after.reactionAwaited &&
        (await judge(sent, baseline, after)) === 'unchanged'
      ) {
        await sleep(endedAt + REACTION_MS - performance.now(), signal);
        after = await read();
      }
      sent.after = after;
    } catch (thrown) {
      const error = asError(thrown);
      if (hasCode(thrown, 'CANCELLED')) throw new ActionError(error, result);
      result.verdict = error.code === 'SCREEN_NOT_IDLE' ? 'unsettled' : 'unknown';
      result.notes.push(`not read back: ${error.code}: ${error.message}. ${error.hint}`);
    }
  }

  async #finish(
    sent: SentAction,
    { driver, perception, targets, rotation, signal, readBack }: ActionContext,
    options: ActionOptions,
  ): Promise<ActionResult> {
    const { result, baseline } = sent;
    const rotationError = await rotation.rotationError(sent.after?.display);
    const { app, restarted } = sent.outcome;
    if (app !== undefined) result.app = app;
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
      targets.recordCondition(condition, check, before);
      result.expectations.push({
        target: condition.target.text,
        state,
        element: check.element,
        already: already || wasOverlooked(condition, check.element, before?.snapshot),
      });
    }
    // After a rotation, only a newly met expectation shows that the touch hit its target.
    if (rotationError && (failure || result.expectations.every(({ already }) => already))) {
      failure = rotationError;
    }
    if (sent.after && baseline) {
      result.verdict =
        restarted && sent.after.settled ? 'changed' : await judge(sent, baseline, sent.after);
      if (result.verdict === 'unchanged') {
        const { sampler } = perception.screens;
        result.verdict = await judgeSprites(baseline, sent.after, result.element, {
          sampler,
          signal,
        });
      }
      if (restarted) result.restarted = true;
      result.screen = screenOf(sent.after);
      const diff = diffElements(sent.previous, sent.after.elements);
      result.diff = isOnlyFlicker(diff, result.verdict === 'unchanged')
        ? diffElements([], [])
        : diff;
    }
    if (readBack) await addEvents(driver, perception.errors, sent, failure !== undefined, signal);
    failure ??= crashAtLaunch(sent);
    if (failure) throw new ActionError(failure, result);
    return result;
  }
}
