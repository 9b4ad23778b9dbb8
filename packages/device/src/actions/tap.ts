import { containsPoint } from '@thumbwright/core';
import { tap } from '@thumbwright/touch';
import type { ResolvedPoint } from '../perception.ts';
import { describePoint } from './describe.ts';
import type { ActionContext, Plan } from './plan.ts';
import type { ActionOptions } from './result.ts';

export interface TapOptions extends ActionOptions {
  /** Which of several matches, from 1. */
  nth?: number;
  count?: number;
  holdMs?: number;
}

/** A game loop polls for touches, and misses a press that is over within one of its frames. */
const CANVAS_HOLD_MS = 80;
/** Compose's slider notes where it was pressed in a coroutine, and an instant tap lifts before that runs. */
export const SLIDER_HOLD_MS = 80;

export async function planTap(
  context: ActionContext,
  target: string,
  options: TapOptions,
): Promise<Plan> {
  const { count = 1, holdMs } = options;
  const resolved = await context.targets.resolvePoint(target, {
    ...options,
    prefer: 'control',
    signal: context.signal,
  });
  const verb = holdMs
    ? `held ${holdMs} ms`
    : (['tapped', 'double-tapped'][count - 1] ?? `tapped ${count} times`);
  return {
    ...resolved,
    display: resolved.display.id,
    send: async () => {
      await tapAt(context, resolved, { count, holdMs });
      return { summary: `${verb} ${describePoint(resolved)}` };
    },
  };
}

export function tapAt(
  context: ActionContext,
  resolved: ResolvedPoint,
  how: Pick<TapOptions, 'count' | 'holdMs'> = {},
): Promise<void> {
  const nativeMs = resolved.element?.role === 'slider' ? SLIDER_HOLD_MS : 0;
  const { count, holdMs = isNative(context, resolved) ? nativeMs : CANVAS_HOLD_MS } = how;
  const press = { display: resolved.display.id, point: resolved.point, count, holdMs };
  return context.touch(() => tap(context.fingers, press, context.signal));
}

function isNative(
  { perception }: ActionContext,
  { element, display, point }: ResolvedPoint,
): boolean {
  if (element) return element.source === 'tree' && element.role !== 'canvas';
  const tree = perception.refs
    .currentElements(display.id)
    .filter(({ source }) => source === 'tree');
  return (
    tree.length > 0 &&
    !tree.some(({ role, bounds }) => role === 'canvas' && containsPoint(bounds, point))
  );
}
