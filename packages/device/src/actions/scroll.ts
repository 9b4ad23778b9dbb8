import { quote, ThumbwrightError, type Element } from '@thumbwright/core';
import { wasRead, type Snapshot } from '@thumbwright/perception';
import { drag } from '@thumbwright/touch';
import type { Hands, Outcome, Plan } from '../plan.ts';
import { judge, takeBaseline } from '../verdict.ts';
import { Condition } from '../waiting.ts';
import type { Direction, Line } from './swipe-line.ts';
import { counted, nameOf } from './words.ts';

/** Only a feed with no end gets this far. */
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
  hands: Hands,
  { until, direction, display, durationMs = 300, timeoutMs = Infinity }: Scroll,
  line: Line,
  first: Snapshot | undefined,
): Promise<Plan['send']> {
  const { perception, fingers, signal } = hands;
  const condition = await Condition.of(perception, until, 'visible', display);
  const read = (settle: boolean): Promise<Snapshot> =>
    perception.screens.read(display, { settle, signal });
  const reached = async (snapshot: Snapshot): Promise<Element | undefined> => {
    const { found } = await condition.check({ snapshot, signal });
    return found?.elements.find((element) => element.point);
  };

  return async (): Promise<Outcome> => {
    const end = performance.now() + timeoutMs;
    let after = wasRead(first) ? first : await read(false);
    for (let swipes = 0, still = 0; ; swipes++) {
      const done = `swiped ${direction} ${counted(swipes, 'time')}`;
      const element = await reached(after);
      if (element) {
        hands.aims.seen(until, element, after);
        const summary = swipes
          ? `${done} to ${nameOf(element)}`
          : `no swipe needed for ${nameOf(element)}`;
        return { summary, after, element };
      }
      const atEnd = still >= STILL_SWIPES;
      if (atEnd || swipes >= MAX_SWIPES || (swipes > 0 && performance.now() > end)) {
        return { summary: done, after, failure: gaveUp(until, atEnd) };
      }
      const before = await takeBaseline(perception, display, after, signal);
      // A drag stops before it lifts, so no row is flung past unseen.
      await hands.input(() => drag(fingers, { display, ...line, durationMs }, signal));
      const previous = after;
      after = await read(true);
      const verdict = await judge(before, after);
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

function gaveUp(until: string, atEnd: boolean): ThumbwrightError {
  const name = quote(until, 80);
  return atEnd
    ? new ThumbwrightError(
        'NOT_FOUND',
        `the list ended without ${name}`,
        'Try the other direction, or contains=.',
      )
    : new ThumbwrightError(
        'TIMEOUT',
        `${name} was not reached, and the list was still moving`,
        'Swipe again to go on.',
      );
}
