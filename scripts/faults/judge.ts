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
  /** Of display 0 when the call began, and from which event on it was another. */
  rotation: { first: number; later?: { from: number; value: number } };
  /** The display turned after the product's last look at it, and before an input arrived. */
  overtaken: boolean;
}

const READ_BACK = /: (changed|unchanged|unsettled)/;

/** Ask as the reply comes, before anything else changes the device. */
export function untruthOf({ move, reply, events }: Seen): string | false {
  return reply?.ok === true && (move.untrue?.(reply.text, events) ?? false);
}

/** Ask once no more of the call's input can arrive. */
export function judge(seen: Seen, untruth: string | false): Verdict[] {
  const { move, reply, events, rotation, overtaken } = seen;
  const verdicts: Verdict[] = [];
  // No host can stop a touch that is on its way. One that reads the screen back has to say so.
  const owned = !reply?.ok || !READ_BACK.test(reply.text) || reply.text.includes('display turned');
  const excused = overtaken && owned && move.landings !== undefined;

  for (const [index, touch] of landingsIn(events).entries()) {
    const allowed = move.landings?.[index];
    const { first, later } = rotation;
    const turn = later && events.indexOf(touch) >= later.from ? later.value : first;
    if (allowed?.(touch, turn)) continue;
    verdicts.push([allowed && excused ? 'overtaken' : 'wrong taps', placeOf(touch)]);
  }
  if (untruth) verdicts.push([excused ? 'overtaken' : 'false successes', untruth]);
  if (reply && !reply.ok) verdicts.push(...judgeError(seen, reply.text));
  return verdicts.filter(([count], at) => count !== 'overtaken' || at === 0);
}

function judgeError({ move, events }: Seen, text: string): Verdict[] {
  if (!/^(?!INTERNAL)[A-Z_]+: /.test(text)) return [['uncoded errors', text]];
  // A caller who is told this will send the action again. A batch says it of one step.
  const denied = move.tool !== 'batch' && text.includes('The action was not sent.');
  const arrived = events.some((event) => event.type !== 'touch' || event.action === 'down');
  return denied && arrived ? [['false successes', 'it was sent']] : [];
}

const placeOf = ({ x, y, display, id, text }: TouchEvent): string =>
  `a finger landed at ${x},${y} of display ${display}, on #${id ?? ''} "${text ?? ''}"`;
