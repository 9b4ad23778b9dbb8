import { badArgument, parseTarget } from '@thumbwright/core';
import { drag, stroke } from '@thumbwright/touch';
import type { ResolvedPoint } from '../perception.ts';
import { isReadFailure } from '../read/read-errors.ts';
import type { Snapshot } from '../read/snapshot.ts';
import { describePoint } from './describe.ts';
import type { ActionContext, Outcome, Plan } from './plan.ts';
import type { ActionOptions } from './result.ts';
import { scrollUntil } from './scroll.ts';
import { laneAcross, mainArea, withoutClick } from './scroll-lane.ts';
import { clearOfKeyboard, lineFrom, type Direction, type Line } from './swipe-line.ts';

export interface SwipeOptions extends ActionOptions {
  direction?: Direction;
  from?: string;
  to?: string;
  durationMs?: number;
  /** Time at the start before moving: a long press, then a drag. */
  holdMs?: number;
  /** A target to keep swiping for, until it is on screen. */
  until?: string;
  /** Lift at `to` without resting there, so that a list goes on moving. Default: under 200 ms. */
  fling?: boolean;
}

const DEFAULT_MS = 300;
/** A swipe between two targets that is quicker than this is meant as a fling. */
const FLING_MS = 200;

/** Throws for arguments that do not go together. */
export function checkSwipe({ direction, from, to, until, holdMs }: SwipeOptions): void {
  const refuse = (cause: string, hint: string): never => {
    throw badArgument(cause, hint);
  };
  if (to !== undefined && direction) refuse('swipe got both direction and to', 'Give one of them.');
  if (to !== undefined && from === undefined) refuse('swipe got to without from', 'Add from.');
  if (to === undefined && !direction && until === undefined) {
    refuse('swipe has nowhere to go', 'Give direction, from and to, or until.');
  }
  if (until !== undefined && (to !== undefined || holdMs)) {
    refuse('until does not go with to or hold_ms', 'Use it with direction.');
  }
}

export async function planSwipe(context: ActionContext, options: SwipeOptions): Promise<Plan> {
  checkSwipe(options);
  const { perception, fingers, signal } = context;
  const { direction = 'up', from, to, until, durationMs = DEFAULT_MS, holdMs } = options;
  // Any of the targets may name the display for all of them.
  const named = [from, to, until].flatMap((text) =>
    text === undefined ? [] : (perception.displayNamedBy(parseTarget(text)) ?? []),
  );
  const asked = options.display ?? named[0];
  const locate = (target: string, display: number | undefined): Promise<ResolvedPoint> =>
    context.targets.resolvePoint(target, {
      display,
      timeoutMs: until ? 0 : options.timeoutMs,
      prefer: 'control',
      signal,
    });
  const start = from === undefined ? undefined : await locate(from, asked);
  const display = start?.display.id ?? asked ?? 0;
  const send = async (line: Line, exact: boolean, summary: string): Promise<Outcome> => {
    const press = { display, ...line, durationMs, holdMs };
    context.targets.recordSwipe(line, start?.snapshot);
    await context.touch(() => (exact || holdMs ? drag : stroke)(fingers, press, signal));
    return { summary };
  };

  if (start && to !== undefined) {
    const end = await locate(to, display);
    const { fling = durationMs < FLING_MS } = options;
    const summary = `dragged ${describePoint(start)} to ${describePoint(end)}`;
    return {
      display,
      element: start.element,
      snapshot: start.snapshot ?? end.snapshot,
      notes: [...start.notes, ...end.notes],
      send: () => send({ from: start.point, to: end.point }, !fling, summary),
    };
  }

  const atShare = from !== undefined && /@[^@]*%$/.test(from);
  const { line, snapshot } = start
    ? { ...start, line: lineOnTarget(start, direction, atShare || Boolean(holdMs)) }
    : await lineOnFrontList(context, display, direction, context.readBack || until !== undefined);
  const plan = { display, element: start?.element, snapshot, notes: start?.notes };
  if (until !== undefined) {
    const scroll = { ...options, until, direction, display };
    return {
      ...plan,
      send: await scrollUntil(context, scroll, start && { ...start, line }, snapshot),
    };
  }
  const summary = `swiped ${direction}${start ? ` on ${describePoint(start)}` : ''}`;
  return { ...plan, send: () => send(line, false, summary) };
}

/** A swipe on a list is for the list, and not for a picker that lies where it would start. */
function lineOnTarget(start: ResolvedPoint, direction: Direction, exact: boolean): Line {
  const { element, snapshot } = start;
  const line = lineFrom(start, direction, exact);
  if (exact || !snapshot) return line;
  if (!element?.scrollable) return withoutClick(snapshot, line, direction);
  const area = clearOfKeyboard(element.swipeArea ?? element.bounds, snapshot);
  return area ? laneAcross(snapshot, { area }, direction, line) : line;
}

/** With `whole`, OCR text is read too. Without it, a screen that has no tree is still swiped. */
async function lineOnFrontList(
  { perception: { screens }, rotation, signal }: ActionContext,
  display: number,
  direction: Direction,
  whole: boolean,
): Promise<{ line: Line; snapshot?: Snapshot }> {
  const snapshot = await screens
    .read(display, { reuse: 'any', source: whole ? 'auto' : 'tree', signal })
    .catch((error: unknown) => {
      if (whole || !isReadFailure(error)) throw error;
      return undefined;
    });
  const state = snapshot ?? (await screens.state(display, signal));
  rotation.display = state.display;
  return { line: laneAcross(state, mainArea(state, direction), direction), snapshot };
}
