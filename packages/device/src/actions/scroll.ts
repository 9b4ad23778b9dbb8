import { counted, quote, ThumbwrightError } from '@thumbwright/core';
import { drag } from '@thumbwright/touch';
import { inconclusiveNotes } from '../locate/choose-match.ts';
import type { FindResult } from '../locate/target-finder.ts';
import { wasRead, type Snapshot } from '../read/snapshot.ts';
import { Condition } from '../waiting.ts';
import { describeElement } from './describe.ts';
import type { ActionContext, Outcome, Plan } from './plan.ts';
import type { Direction, Line } from './swipe-line.ts';
import { takeBaseline, verdictOf } from './verdict.ts';

/** Only an endless feed reaches this many swipes. */
const MAX_SWIPES = 200;
/** A list that loads more at its end stands still for one swipe. */
const STILL_SWIPES = 2;

interface Scroll {
  until: string;
  direction: Direction;
  display: number;
  durationMs?: number;
  timeoutMs?: number;
}

/** Swipes for as long as the content moves, so the limit is progress, not time. */
export async function scrollUntil(
  context: ActionContext,
  { until, direction, display, durationMs = 300, timeoutMs = Infinity }: Scroll,
  line: Line,
  first: Snapshot | undefined,
): Promise<Plan['send']> {
  const { perception, fingers, signal } = context;
  const condition = await Condition.create(perception, until, 'visible', display);
  const read = (settle: boolean): Promise<Snapshot> =>
    perception.screens.read(display, { settle, signal });
  return async (): Promise<Outcome> => {
    const end = performance.now() + timeoutMs;
    let after = wasRead(first) ? first : await read(false);
    for (let swipes = 0, still = 0; ; swipes++) {
      const done = `swiped ${direction} ${counted(swipes, 'time')}`;
      const atEnd = still >= STILL_SWIPES;
      const isLast = atEnd || swipes >= MAX_SWIPES || (swipes > 0 && performance.now() > end);
      const { found, error } = await condition.check({
        snapshot: after,
        provisional: !isLast,
        signal,
      });
      if (wasRead(found?.snapshot)) after = found.snapshot;
      const element = found?.elements.find(({ point }) => point);
      if (element) {
        context.targets.recordElement(until, element, after);
        const summary = swipes
          ? `${done} to ${describeElement(element)}`
          : `no swipe needed for ${describeElement(element)}`;
        return { summary, after, element };
      }
      if (isLast)
        return { summary: done, after, failure: error ?? notReachedError(until, atEnd, found) };
      const before = await takeBaseline(perception, display, after, signal);
      // A drag stops before the finger lifts, so no row is flung past without being read.
      await context.touch(() => drag(fingers, { display, ...line, durationMs }, signal));
      const previous = after;
      after = await read(true);
      const verdict = await verdictOf(before, after);
      const stood =
        verdict === 'unchanged' || (verdict !== 'changed' && sameLayout(previous, after));
      still = stood ? still + 1 : 0;
    }
  };
}

function sameLayout(a: Snapshot, b: Snapshot): boolean {
  const layout = ({ elements }: Snapshot): string =>
    JSON.stringify(
      elements.map(({ label, bounds }) => [label.replace(/\d/g, '0'), bounds.top, bounds.left]),
    );
  return layout(a) === layout(b);
}

function notReachedError(
  until: string,
  atEnd: boolean,
  found: FindResult | undefined,
): ThumbwrightError {
  const name = quote(until, 80);
  if (!atEnd) {
    const cause = `${name} was not reached, and the list was still moving`;
    return new ThumbwrightError('TIMEOUT', cause, 'Swipe again to go on.');
  }
  if (found && found.elements.length > 0) {
    const cause = `the list ended with ${name} still covered`;
    return new ThumbwrightError('COVERED', cause, 'Close what is over it.');
  }
  const details = inconclusiveNotes(found?.inconclusive).map((note) => `note: ${note}`);
  const hint = 'Try the other direction, or contains=.';
  const more = { details, inconclusive: found?.inconclusive !== undefined };
  return new ThumbwrightError('NOT_FOUND', `the list ended without ${name}`, hint, more);
}
