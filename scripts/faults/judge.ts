// Compares one call's reply with what the simulator saw.
import type { InputEvent, TouchEvent } from '@thumbwright/simulator';
import type { Reply } from './fixture.ts';
import { landingsIn, type PlannedCall } from './planned-call.ts';

export const COUNTS = [
  'wrong taps',
  'false successes',
  'transitions called settled',
  'false unchanged',
  'stuck fingers',
  'hangs',
  'leaked handles',
  'uncoded errors',
] as const;

export type Count = (typeof COUNTS)[number];

export type Verdict = [count: Count, why: string];

export interface CallRecord {
  planned: PlannedCall;
  /** Absent when the call was cancelled. */
  reply?: Reply;
  events: InputEvent[];
  /** What reached the device during the call, in order. */
  requests: string[];
  /** Of display 0 when the call began, and from which event on it was another. */
  rotation: { first: number; later?: { from: number; value: number } };
  /** The display turned after the product's last look at it, and before an input arrived. */
  overtaken: boolean;
  /** Display 0 was between two screens when the reply came. */
  repliedInTransition?: boolean;
  /** Once it had come to rest, display 0 showed something else than before the call. */
  screenChanged?: boolean;
}

/** Ask as the reply comes, before anything else changes the device. */
export function untruthOf({ planned, reply, events }: CallRecord): string | false {
  return reply?.ok === true && (planned.untrue?.(reply.text, events) ?? false);
}

/** Ask once no more of the call's input can arrive. */
export function judge(record: CallRecord, untruth: string | false): Verdict[] {
  const { reply, overtaken } = record;
  // No host can call back a touch that is on its way, but it has to fail and say so.
  const warned = overtaken && (!reply || (!reply.ok && !reply.text.includes('was not sent')));
  return [
    ...missesOf(record)
      .filter(({ asked }) => !(asked && warned))
      .map(({ touch }): Verdict => ['wrong taps', placeOf(touch)]),
    ...(untruth ? [['false successes', untruth] satisfies Verdict] : []),
    ...(reply && !reply.ok ? judgeError(record, reply.text) : []),
    ...(reply?.ok ? judgeScreen(record, reply.text) : []),
  ];
}

/** The fingers that landed anywhere but on their target. `asked` is false for one too many. */
export function missesOf({
  planned,
  events,
  rotation,
}: CallRecord): { touch: TouchEvent; asked: boolean }[] {
  return landingsIn(events).flatMap((touch, index) => {
    const allowed = planned.landings?.[index];
    const { first, later } = rotation;
    const turn = later && events.indexOf(touch) >= later.from ? later.value : first;
    return allowed?.(touch, turn) ? [] : { touch, asked: allowed !== undefined };
  });
}

/** The verdict of an action's reply, or of each step of a batch. */
export function verdictsIn(text: string): string[] {
  const heads = text.split('\n').filter((line, at) => at === 0 || /^\d+\. /.test(line));
  return heads.flatMap(
    (line) => /: (changed|unchanged|unsettled|unknown)([,;]|$)/.exec(line)?.[1] ?? [],
  );
}

function judgeScreen(record: CallRecord, text: string): Verdict[] {
  const { planned, repliedInTransition, screenChanged, rotation } = record;
  const verdicts = verdictsIn(text);
  const verdict = verdicts.at(-1);
  const unchanged = verdict && verdicts.every((each) => each === 'unchanged');
  if (unchanged && screenChanged && !rotation.later && !planned.changesByItself) {
    return [['false unchanged', 'the action did change the screen']];
  }
  // A reply that owns up to a moving screen, or to having no tree, does not claim one at rest.
  const doubts = /^note: .*(keeps changing|still changing|\b[A-Z]+_[A-Z]+\b)/m.test(text);
  if (verdict === 'unsettled' || (verdict !== 'changed' && doubts)) return [];
  const listsScreen = /^display 0 /m.test(text);
  const why =
    (listsScreen && planned.halfFinished?.(text)) ||
    (verdict === 'changed' && repliedInTransition && 'the transition outlasted the reply');
  return why ? [['transitions called settled', why]] : [];
}

function judgeError({ planned, events }: CallRecord, text: string): Verdict[] {
  if (!/^(?!INTERNAL)[A-Z_]+: /.test(text)) return [['uncoded errors', text]];
  // A caller who is told this will send the action again. A batch says it of one step.
  const denied = planned.tool !== 'batch' && text.includes('The action was not sent.');
  const arrived = events.some((event) => event.type !== 'touch' || event.action === 'down');
  return denied && arrived ? [['false successes', 'it was sent']] : [];
}

const placeOf = ({ x, y, display, id, text }: TouchEvent): string =>
  `a finger landed at ${x},${y} of display ${display}, on #${id ?? ''} "${text ?? ''}"`;
