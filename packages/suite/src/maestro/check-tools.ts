// Checks the calls of callTool and its like before any device is touched.
import { hasCode } from '@thumbwright/core';
import type { Args } from '../device.ts';
import { Problems } from '../problems.ts';
import { textsIn } from './run/walk.ts';
import { expressionsIn } from './script/syntax.ts';
import type { Command } from './types.ts';

/** Throws for a call that a step may not make. */
export type CheckToolCall = (tool: string, args: Args) => void;

const isKnownLater = (value: unknown): boolean =>
  textsIn(value).some((text) => expressionsIn(text).length > 0);

export function checkToolCalls(commands: Command[], check: CheckToolCall): void {
  const problems = new Problems();
  for (const { type, written, at } of commands) {
    const parsed = type.toolCall && type.args.safeParse(written);
    const call = parsed?.success ? type.toolCall?.(parsed.data) : undefined;
    if (!call || isKnownLater(call.tool)) continue;
    try {
      check(call.tool, call.args);
    } catch (error) {
      // Whatever its arguments turn out to be, the tool has to exist.
      if (!isKnownLater(call.args) || hasCode(error, 'UNKNOWN_TOOL')) problems.add(at, error);
    }
  }
  problems.throwIfAny();
}
