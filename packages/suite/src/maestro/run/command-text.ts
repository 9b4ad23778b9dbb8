// Writes a command on one line, for reports.
import { isRecord, quote } from '@thumbwright/core';
import { MASK } from '@thumbwright/policy';
import type { CommandType } from '../types.ts';

/** What YAML reads as this very text without quotes. */
const PLAIN = /^(?![\s\-?:,[\]{}#&*!|>'"%@`])(?!.*(: | #|[:\s]$))[^\p{C}\u2028\u2029]+$/u;
const NOT_TEXT = /^(true|false|null|~|[+-]?[\d.]+)$/i;

/** A value as YAML on one line. Within braces, more characters need quotes. */
export function inline(value: unknown, nested = false): string {
  if (Array.isArray(value)) return `[${value.map((item) => inline(item, true)).join(', ')}]`;
  if (isRecord(value)) {
    const pairs = Object.entries(value).map(([key, each]) => `${key}: ${inline(each, true)}`);
    return pairs.length > 0 ? `{ ${pairs.join(', ')} }` : '{}';
  }
  if (typeof value !== 'string') return String(value);
  if (value === MASK) return value;
  const plain = PLAIN.test(value) && !NOT_TEXT.test(value) && !(nested && /[,[\]{}]/.test(value));
  return plain ? value : quote(value);
}

/** Such as `back`, `tapOn: Save` or `tapOn: { id: save, index: 1 }`. */
export function commandText(
  { name, shorthand }: Pick<CommandType, 'name' | 'shorthand'>,
  written: Record<string, unknown>,
): string {
  const given = Object.entries(written).filter(([, value]) => value !== undefined);
  const [first, second] = given;
  if (!first) return name;
  const short = !second && first[0] === shorthand && !isRecord(first[1]);
  return `${name}: ${inline(short ? first[1] : Object.fromEntries(given))}`;
}
