import { SHORTEST_SECRET, type Secrets } from '@thumbwright/policy';
import type { Report } from '../report.ts';
import type { Call } from '../tool.ts';
import { isNamedSecret } from './secret-areas.ts';

/** The text of a call, if the trace masks it, or a page does for the name of its field. */
export function maskedText({ tool, args }: Call, report: Report): string | undefined {
  const field = report.action?.element;
  const isNamed = typeof args.text === 'string' && field?.role === 'field' && isNamedSecret(field);
  return isNamed || tool.traced?.(args, report).masked ? String(args.text) : undefined;
}

/** Adds that text to `typed`. False if the call has none, or never sent it. */
export function learnTyped(typed: Secrets, call: Call, report: Report): boolean {
  const text = maskedText(call, report);
  if (text === undefined || (report.error?.delivery === 'not_sent' && !report.action)) return false;
  // A tab or a newline moves on to the next field.
  for (const part of text.split(/[\t\n]/)) if (part.length >= SHORTEST_SECRET) typed.add(part);
  return true;
}
