import { createContext, Script } from 'node:vm';
import { badArgument, quote } from '@thumbwright/core';
import { wholeLine, type LogEntry } from './entry.ts';

/** Says which of the entries match. */
export type Filter = (entries: readonly LogEntry[]) => boolean[];

const BATCH_TIMEOUT_MS = 2000;

/** A case-insensitive regular expression or, when it is not a valid one, plain text. */
export function compileFilter(pattern: string | undefined): Filter {
  if (!pattern) return (entries) => entries.map(() => true);
  const expression = toExpression(pattern);
  const literal = pattern.toLowerCase();
  const matches = (entry: LogEntry): boolean => {
    const line = wholeLine(entry);
    // Text pasted from a log, such as "onCreate(Main.kt:12)", is often a valid expression too.
    if (line.toLowerCase().includes(literal)) return true;
    return expression !== undefined && (expression.test(entry.message) || expression.test(line));
  };
  // The context is no sandbox. It is the only way to interrupt a pattern that backtracks for ever.
  const context = createContext();
  const script = new Script('run()');
  return (entries) => {
    context.run = (): boolean[] => entries.map(matches);
    try {
      return script.runInContext(context, { timeout: BATCH_TIMEOUT_MS }) as boolean[];
    } catch (error) {
      throw badArgument(
        `the filter ${quote(pattern, 80)} takes too long to match`,
        'Simplify it: nested repeats such as (a+)+ are the usual cause.',
        { cause: error },
      );
    }
  };
}

function toExpression(pattern: string): RegExp | undefined {
  try {
    return new RegExp(pattern.replace(/^\(\?i\)/, ''), 'i');
  } catch {
    return undefined;
  }
}
