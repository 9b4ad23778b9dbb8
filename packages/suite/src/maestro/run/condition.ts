// The conditions of `when` and `while`.
import * as z from 'zod';
import { flag, oneOf, text } from '../fields.ts';
import { isNotVisible, isVisible } from '../presence.ts';
import { selector } from '../selector.ts';
import type { FlowStep } from '../types.ts';
import { evaluate, parse } from './arguments.ts';
import { inline } from './command-text.ts';

/** List its key under `unevaluated`: `holds` evaluates it. */
export const condition = z.strictObject({
  platform: oneOf('Android', 'iOS', 'Web').optional(),
  true: text.optional(),
  visible: selector.optional(),
  notVisible: selector.optional(),
  label: text.optional(),
  // Maestro accepts it, and it changes nothing.
  optional: flag.optional(),
});

/** Maestro judges the text that an expression gives, and not its JavaScript value. */
export function isTrue(value: string): boolean {
  const word = value.trim();
  return (
    !/^(false)?$/i.test(word) && !/^(undefined|null|[+-]?(0+\.?0*|\.0+)(e[+-]?\d+)?)$/.test(word)
  );
}

/** Why a condition does not hold, or undefined if every part of it does. */
export async function whyNot(written: unknown, step: FlowStep): Promise<string | undefined> {
  if (written === undefined) return undefined;
  const parts = parse(condition, await evaluate(written, step.scripts), 'the condition');
  const { platform, true: value, visible, notVisible, label } = parts;
  const shown = (key: string): string => inline((written as Record<string, unknown>)[key]);
  const because = (reason: string): string => (label ? `${label}: ${reason}` : reason);
  const own = step.device.browser ? 'Web' : 'Android';
  if (platform !== undefined && platform !== own)
    return because(`the platform is ${own}, not ${platform}`);
  if (value !== undefined && !isTrue(value)) return because(`${shown('true')} is not true`);
  if (visible && !(await isVisible(visible, step)))
    return because(`${shown('visible')} is not visible`);
  if (notVisible && !(await isNotVisible(notVisible, step)))
    return because(`${shown('notVisible')} is visible`);
  return undefined;
}

/** For `when`, as written. If it does not hold, the step is reported as skipped, with the reason. */
export async function holds(written: unknown, step: FlowStep): Promise<boolean> {
  const reason = await whyNot(written, step);
  if (reason !== undefined) step.skip(reason);
  return reason === undefined;
}
