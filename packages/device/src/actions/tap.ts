import { containsPoint } from '@thumbwright/core';
import { tap } from '@thumbwright/touch';
import type { Spot } from '../perception.ts';
import type { Hands, Plan } from './plan.ts';
import type { ActionOptions } from './result.ts';
import { placeName } from './words.ts';

export interface TapOptions extends ActionOptions {
  /** Which of several matches, from 1. */
  nth?: number;
  count?: number;
  holdMs?: number;
}

/** A game loop polls for touches, and misses a press that is over within one of its frames. */
const CANVAS_HOLD_MS = 80;

export async function planTap(hands: Hands, target: string, options: TapOptions): Promise<Plan> {
  const { count = 1, holdMs } = options;
  const spot = await hands.aims.spot(target, {
    ...options,
    prefer: 'control',
    signal: hands.signal,
  });
  const verb = holdMs
    ? `held ${holdMs} ms`
    : (['tapped', 'double-tapped'][count - 1] ?? `tapped ${count} times`);
  return {
    ...spot,
    display: spot.display.id,
    send: async () => {
      await tapSpot(hands, spot, { count, holdMs });
      return { summary: `${verb} ${placeName(spot)}` };
    },
  };
}

export function tapSpot(
  hands: Hands,
  spot: Spot,
  how: Pick<TapOptions, 'count' | 'holdMs'> = {},
): Promise<void> {
  const { count, holdMs = isNative(hands, spot) ? 0 : CANVAS_HOLD_MS } = how;
  const press = { display: spot.display.id, point: spot.point, count, holdMs };
  return hands.touch(() => tap(hands.fingers, press, hands.signal));
}

function isNative({ perception }: Hands, { element, display, point }: Spot): boolean {
  if (element) return element.source === 'tree' && element.role !== 'canvas';
  const tree = perception.refs.lastSeen(display.id).filter(({ source }) => source === 'tree');
  return (
    tree.length > 0 &&
    !tree.some(({ role, bounds }) => role === 'canvas' && containsPoint(bounds, point))
  );
}
