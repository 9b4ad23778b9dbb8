import { hasCode, quote, type Element } from '@thumbwright/core';
import type { Attempt } from './attempt.ts';
import { objection, shortId } from './intent.ts';
import type { Outcome } from './types.ts';
import { saysTheSame } from './wording.ts';

/** For each pass along a list, so that a feed with no end is given up on. */
const SCROLL_MS = 15_000;
const MAX_SCROLLED_TARGETS = 2;

/** Many apps drop from the tree what the keyboard pushes out, so it need not be seen to be covered. */
export async function hideKeyboard(attempt: Attempt): Promise<Outcome | undefined> {
  if (!(await attempt.bench.keyboardShown())) return undefined;
  await attempt.prepare({ tool: 'press_key', args: { key: 'hide_keyboard' } }, 'hid the keyboard');
  return (await attempt.asWritten()) ?? nearText(attempt);
}

export async function nearText(attempt: Attempt): Promise<Outcome | undefined> {
  const { intent, bench } = attempt;
  const says = ({ parts, id }: Element): boolean =>
    intent.names.some(({ kind, value }) =>
      [...parts, ...(kind === 'id' ? [shortId(id)] : [])].some((name) => saysTheSame(value, name)),
    );
  const fits = (element: Element): boolean =>
    intent.needs ? element.role === 'field' : element.tappable;
  const [only, ...others] = (await bench.look()).filter((each) => fits(each) && says(each));
  if (!only || others.length > 0 || objection(intent, only)) return undefined;
  return attempt.instead(only, 'nearly the same text');
}

/** On a canvas a swipe is a move in the game, so only what says that it scrolls is swiped. */
export const scrolls = (elements: Element[]): boolean =>
  elements.some(({ scrollable, point }) => scrollable && point);

export async function scroll(attempt: Attempt): Promise<Outcome | undefined> {
  const { intent, bench } = attempt;
  if (!scrolls(await bench.look())) return undefined;
  for (const until of intent.targets.slice(0, MAX_SCROLLED_TARGETS)) {
    for (const direction of ['up', 'down'] as const) {
      const args = { direction, until, timeout_ms: SCROLL_MS };
      const { error } = await bench.call({ tool: 'swipe', args });
      attempt.scrolled = direction;
      if (hasCode(error, 'NOT_FOUND', 'TIMEOUT', 'UNSUPPORTED')) continue;
      if (error) throw error;
      attempt.done.push(`scrolled to ${quote(until, 60)}`);
      return (await attempt.asWritten()) ?? attempt.unhealed('several elements match there');
    }
  }
  attempt.done.push('scrolled both ways');
  return undefined;
}
