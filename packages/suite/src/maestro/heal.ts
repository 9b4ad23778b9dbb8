// Repeats a touch that found no element, with healing, and says what to write in the flow instead.
import { parseTarget } from '@thumbwright/core';
import type { Action, ActionResult, RepairStep } from '../device.ts';
import type { Step } from '../project/types.ts';
import type { Selector } from './selector.ts';
import type { FlowStep } from './step.ts';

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

/** YAML's one-line form of a value, which JSON's texts and numbers are too. */
function inline(value: unknown): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(inline).join(', ')}]`;
  const entries = Object.entries(value).filter(([, each]) => each !== undefined);
  return `{ ${entries.map(([key, each]) => `${key}: ${inline(each)}`).join(', ')} }`;
}

function command(keyword: string, keys?: Keys): Step & { text: string } {
  const params = keys ? [inline(keys)] : [];
  return { keyword, params, text: `- ${[keyword, ...params].join(': ')}` };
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
      const element = { ...selector(until), display };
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
  step: FlowStep,
): Promise<ActionResult> {
  const result = await step.device.act(action, { fallbacks: [] });
  const { repair } = result;
  if (repair?.steps) {
    const suggestedSteps = suggestedCommands(repair.steps, action.target ?? '', step);
    step.result.healing = { summary: repair.summary, suggestedSteps };
  } else if (repair) {
    step.note(repair.summary);
  }
  return result;
}
