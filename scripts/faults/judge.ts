// Compares one call's reply with what the simulator saw.
import type { InputEvent, TouchEvent } from '@thumbwright/simulator';
import type { Reply } from './bench.ts';
import { landingsIn, type Move } from './moves.ts';

export const COUNTS = [
  'wrong taps',
  'false successes',
  'stuck fingers',
  'hangs',
  'leaked handles',
  'uncoded errors',
] as const;

export type Count = (typeof COUNTS)[number];

export type Verdict = [count: Count | 'overtaken', why: string];

export interface Seen {
  move: Move;
  /** Absent when the call was cancelled. */
  reply?: Reply;
  events: InputEvent[];
  /** How many of the events came before a rotation, and before the product next looked. */
  blind?: { from: number; to: number };
}

export function judgeTouches({ move, events, blind }: Seen): Verdict[] {
  const unforeseeable = new Set(blind && events.slice(blind.from, blind.to));
  return landingsIn(events).flatMap((touch, index): Verdict[] => {
    const allowed = move.landings?.[index];
    if (allowed?.(touch)) return [];
    return [[allowed && unforeseeable.has(touch) ? 'overtaken' : 'wrong taps', placeOf(touch)]];
  });
}

export function judgeReply({ move, reply, events }: Seen): Verdict[] {
  if (!reply) return [];
  if (reply.ok) {
    const untrue = move.untrue?.(reply.text, events);
    return untrue ? [['false successes', untrue]] : [];
  }
  if (!/^(?!INTERNAL)[A-Z_]+: /.test(reply.text)) return [['uncoded errors', reply.text]];
  // A caller who is told this will send the action again. A batch says it of one step.
  const denied = move.tool !== 'batch' && reply.text.includes('The action was not sent.');
  const arrived = events.filter((event) => event.type !== 'touch' || event.action === 'down');
  return denied && arrived.length > 0 ? [['false successes', 'it was sent']] : [];
}

const placeOf = ({ x, y, display, id, text }: TouchEvent): string =>
  `a finger landed at ${x},${y} of display ${display}, on #${id ?? ''} "${text ?? ''}"`;
