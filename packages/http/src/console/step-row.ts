import { parseJson } from '@thumbwright/core';
import * as z from 'zod';
import type { StepRow } from './protocol.ts';
import { plain } from './text.ts';

export type Row = Omit<StepRow, 'key'>;

const text = z.string().transform((value) => plain(value));

const LINE = z.object({
  version: z.literal(1),
  time: z.iso.datetime(),
  caller: text.default('An agent'),
  operator: z.boolean().default(false),
  tool: text,
  args: z.record(z.string(), z.unknown()),
  within: text.optional(),
  device: z.string().optional(),
  display: z.number().optional(),
  durationMs: z.number(),
  summary: text.optional(),
  verdict: text.optional(),
  error: z.object({ code: text, message: text }).optional(),
});

const ANSWER = z.object({
  version: z.literal(1),
  time: z.iso.datetime(),
  event: z.enum(['granted', 'declined']),
  // An entry without a request is that of a call which was refused, and the trace has that too.
  request: text,
  tool: text,
  device: z.string().optional(),
  requester: text.optional(),
  operator: text.default('A person'),
  // Earlier versions logged only the console's answers.
  by: text.default('console'),
});

/** One line of the audit log, if it is a person's answer to a request for approval. */
export function answerRowOf(line: string): Row | undefined {
  const { data } = ANSWER.safeParse(parseJson(line));
  if (!data) return undefined;
  const { time, event, request, tool, device, requester, operator, by } = data;
  const verdict = event === 'granted' ? 'approved' : 'denied';
  return {
    time: Date.parse(time),
    caller: by === 'console' ? operator : `${operator} in a terminal`,
    operator: by === 'console',
    tool: 'approval',
    args: `request=${request}`,
    device,
    durationMs: 0,
    verdict,
    summary: `${verdict} ${tool}${requester === undefined ? '' : ` for ${requester}`}`,
  };
}

/** One line of a trace. Undefined if it is damaged, or would only crowd the timeline. */
export function stepRowOf(line: string): Row | undefined {
  const { data } = LINE.safeParse(parseJson(line));
  if (!data) return undefined;
  const { version: _version, time, args, ...step } = data;
  // One drag is dozens of moves, and the overlay reads the screen after each input.
  const routine = args.action === 'move' || step.tool === 'observe';
  if (step.operator && (routine || step.error?.code === 'FINGER_NOT_DOWN')) return undefined;
  const words = Object.entries(args)
    .filter(([name]) => name !== 'device' && !(step.operator && name === 'reply'))
    .map(([name, value]) => `${name}=${JSON.stringify(value)}`);
  // A call that was refused its device knows only the name that it gave.
  const device = step.device ?? (typeof args.device === 'string' ? args.device : undefined);
  const display = step.display ?? (typeof args.display === 'number' ? args.display : undefined);
  return { ...step, device, display, time: Date.parse(time), args: plain(words.join(' ')) };
}
