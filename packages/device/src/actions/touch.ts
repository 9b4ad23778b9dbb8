import { ThumbwrightError } from '@thumbwright/core';
import { glide, line } from '@thumbwright/touch';
import type { Hands, Plan } from './plan.ts';
import type { ActionOptions } from './result.ts';
import { pixelsOf, placeName } from './words.ts';

export type TouchAction = 'down' | 'move' | 'up' | 'cancel';

export interface TouchOptions extends ActionOptions {
  /** Where to go. `up` moves there first, if given. */
  target?: string;
  /** From 1. */
  finger?: number;
  /** How long a move takes. */
  durationMs?: number;
}

export function checkTouch(action: TouchAction, { target }: TouchOptions): void {
  if (target === undefined && (action === 'down' || action === 'move')) {
    throw new ThumbwrightError('BAD_ARGUMENT', `touch ${action} has no target`, 'Add target.');
  }
  if (target !== undefined && action === 'cancel') {
    throw new ThumbwrightError('BAD_ARGUMENT', 'touch cancel takes no target', 'Leave it out.');
  }
}

export async function planTouch(
  hands: Hands,
  action: TouchAction,
  options: TouchOptions,
): Promise<Plan> {
  checkTouch(action, options);
  const { aims, fingers, touch, turns, signal } = hands;
  const { target, finger = 1, durationMs = 200, timeoutMs } = options;
  if (action === 'cancel' && fingers.sink.cancelledLeftover) {
    const summary = 'the touch that an earlier process left down is cancelled';
    return { display: options.display ?? 0, send: () => Promise.resolve({ summary }) };
  }
  const held = action === 'down' ? undefined : fingers.get(finger);
  if (held && (options.display ?? held.display) !== held.display) {
    const cause = `finger ${finger} is down on display ${held.display}`;
    throw new ThumbwrightError('BAD_ARGUMENT', cause, 'Leave display out.');
  }
  const where = {
    display: held?.display ?? options.display,
    timeoutMs,
    prefer: 'control',
    signal,
  } as const;
  const spot = target === undefined ? undefined : await aims.spot(target, where);
  const display = spot?.display.id ?? held?.display ?? 0;
  const send = async (): Promise<void> => {
    if (spot && !held) return fingers.down({ finger, display, point: spot.point }, signal);
    if (spot && held)
      await glide(fingers, new Map([[finger, line(held.point, spot.point)]]), durationMs, signal);
    if (action === 'up' || action === 'cancel') await fingers.lift(finger, action);
  };
  const verb = { down: 'down on', move: 'moved to', up: 'up at', cancel: 'cancelled at' }[action];
  const place = spot ? placeName(spot) : held && pixelsOf(held.point);
  return {
    ...spot,
    display,
    send: async () => {
      await touch(send);
      // The caller is told that it failed, and so would never lift it.
      const holds = action === 'down' || action === 'move';
      const overtaken = holds && (await turns.overtaken());
      if (overtaken) {
        await fingers.lift(finger, 'cancel');
        throw overtaken;
      }
      return { summary: `finger ${finger} ${verb} ${place}` };
    },
  };
}
