import { parseJson } from '@thumbwright/core';
import * as z from 'zod';
import type { StepRow } from './protocol.ts';
import { plain } from './text.ts';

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
  durationMs: z.number(),
  summary: text.optional(),
  verdict: text.optional(),
  error: z.object({ code: text, message: text }).optional(),
});

/** One line of a trace. Undefined if it is damaged, or would only crowd the timeline. */
export function stepRowOf(line: string): Omit<StepRow, 'key'> | undefined {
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
  return { ...step, device, time: Date.parse(time), args: plain(words.join(' ')) };
}
