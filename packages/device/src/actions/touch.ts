import { badArgument, type TouchEvent } from '@thumbwright/core';
import { glide, line } from '@thumbwright/touch';
import type { LocateOptions } from '../perception.ts';
import { describePoint, formatPoint } from './describe.ts';
import type { ActionContext, Plan } from './plan.ts';
import type { ActionOptions } from './result.ts';

export type TouchAction = TouchEvent['action'];

export interface TouchOptions extends ActionOptions {
  /** The target to go to. If it is given with `up`, the finger moves there first. */
  target?: string;
  /** The finger's number, from 1. */
  finger?: number;
  /** How long a move takes. */
  durationMs?: number;
}

export function checkTouch(action: TouchAction, { target }: TouchOptions): void {
  if (target === undefined && (action === 'down' || action === 'move')) {
    throw badArgument(`touch ${action} has no target`, 'Add target.');
  }
  if (target !== undefined && action === 'cancel') {
    throw badArgument('touch cancel takes no target', 'Leave it out.');
  }
}

export async function planTouch(
  context: ActionContext,
  action: TouchAction,
  options: TouchOptions,
): Promise<Plan> {
  checkTouch(action, options);
  const { targets, fingers, touch, rotation, signal } = context;
  const { target, finger = 1, durationMs = 200, timeoutMs } = options;
  if (action === 'cancel' && fingers.sink.cancelledLeftover) {
    const summary = 'the touch that an earlier process left down is cancelled';
    return { display: options.display ?? 0, send: () => Promise.resolve({ summary }) };
  }
  const held = action === 'down' ? undefined : fingers.get(finger);
  if (held && (options.display ?? held.display) !== held.display) {
    const cause = `finger ${finger} is down on display ${held.display}`;
    throw badArgument(cause, 'Leave display out.');
  }
  const asked = held?.display ?? options.display;
  const where: LocateOptions = { display: asked, timeoutMs, prefer: 'control', signal };
  const resolved = target === undefined ? undefined : await targets.resolvePoint(target, where);
  const display = resolved?.display.id ?? held?.display ?? 0;
  const send = async (): Promise<void> => {
    if (resolved && !held) return fingers.down({ finger, display, point: resolved.point }, signal);
    if (resolved && held) {
      const paths = new Map([[finger, line(held.point, resolved.point)]]);
      await glide(fingers, paths, durationMs, signal);
    }
    if (action === 'up' || action === 'cancel') await fingers.lift(finger, action);
  };
  const verb = { down: 'down on', move: 'moved to', up: 'up at', cancel: 'cancelled at' }[action];
  const position = resolved ? describePoint(resolved) : held && formatPoint(held.point);
  return {
    ...resolved,
    display,
    send: async () => {
      await touch(send);
      // The caller gets an error and would never lift the finger, so it is cancelled here.
      const holds = action === 'down' || action === 'move';
      const rotationError = holds && (await rotation.rotationError());
      if (rotationError) {
        await fingers.lift(finger, 'cancel');
        throw rotationError;
      }
      return { summary: `finger ${finger} ${verb} ${position}` };
    },
  };
}
