// Repeats a touch that found no element, with healing, and says what to write in the flow instead.
import { parseTarget, quote } from '@thumbwright/core';
import type { Action, ActionResult, RepairStep } from '../device.ts';
import type { Step } from '../project/types.ts';
import { commandText } from './run/command-text.ts';
import { nameOf } from './selector-target.ts';
import type { Selector } from './selector.ts';
import type { FlowStep } from './types.ts';

type Keys = Record<string, unknown>;

const literally = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** A target as a selector, in plain Maestro where that can say it. */
function selectorFor(target: string): Selector {
  const parsed = parseTarget(target);
  const [only, more] = parsed.kind === 'element' && !parsed.at ? parsed.path : [];
  if (only?.kind === 'text' && !more) return { text: literally(only.value) };
  if (only?.kind === 'id' && !more) return { id: literally(only.value) };
  return { target };
}

function command(keyword: string, keys: Keys = {}): Step & { text: string } {
  const shorthand = keyword === 'pressKey' ? 'key' : 'text';
  return { keyword, params: [], text: commandText({ name: keyword, shorthand }, keys) };
}

const TAP_KEYS =
  /^(repeat|delay|retryTapIfNoChange|waitUntilVisible|waitToSettleTimeoutMs|display)$/;

/** `repair` ends with the command's own action, whose target was `sought`. */
function suggestedCommands(repair: RepairStep[], sought: string, step: FlowStep): Step[] {
  const { type, written } = step.command;
  const entries = Object.entries(written);
  const others = Object.fromEntries(entries.filter(([key]) => TAP_KEYS.test(key)));
  const own = Object.fromEntries(entries.filter(([key]) => !TAP_KEYS.test(key)));
  const selector = (target = ''): Keys => (target === sought ? own : { ...selectorFor(target) });
  const before = repair.slice(0, -1).map(({ tool, target, direction, until, key, display }) => {
    if (tool === 'tap') return command('tapOn', { ...selector(target), display });
    if (tool === 'swipe') {
      const element = { ...selector(until), ...(display !== undefined && { display }) };
      // A flow names the way that the view moves, and a swipe the way of the finger.
      const way = direction === 'up' ? 'DOWN' : 'UP';
      return command('scrollUntilVisible', { element, direction: way });
    }
    return key === 'hide_keyboard'
      ? command('hideKeyboard')
      : command('pressKey', { key, display });
  });
  return [...before, command(type.name, { ...selector(repair.at(-1)?.target), ...others })];
}

/** The result of the repair, which is not yet recorded. */
export async function heal(
  action: Extract<Action, { tool: 'tap' }>,
  selector: Selector,
  step: FlowStep,
): Promise<ActionResult> {
  const result = await step.device.act(action, { fallbacks: [] });
  if (!result.repair) return result;
  const { target = '' } = action;
  const { steps } = result.repair;
  const summary = result.repair.summary.replaceAll(quote(target, 60), () => nameOf(selector));
  if (steps)
    step.result.healing = { summary, suggestedSteps: suggestedCommands(steps, target, step) };
  else step.note(summary);
  return result;
}
