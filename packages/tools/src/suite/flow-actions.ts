// Input that flows need and no listed tool gives. Each is a tool, so the policy and the trace apply.
import { counted } from '@thumbwright/core';
import type { ActionResult } from '@thumbwright/device';
import {
  actionTool,
  flag,
  prepareCall,
  whole,
  type Args,
  type Call,
  type Context,
} from '@thumbwright/runtime';
import { isEmptyDiff } from '@thumbwright/ui-tree';
import * as z from 'zod';
import { typeText } from '../core/keys.ts';
import { prepareStep } from './step-tools.ts';

const fling = actionTool({
  name: 'fling',
  description: 'Swipe from one target to another, and lift while still moving.',
  args: { from: z.string(), to: z.string(), written: flag, duration_ms: whole(1, 60_000) },
  // --no-points is about the points that a flow writes, and not those that a direction comes to.
  targets: ({ from, to, written }) => (written ? [from, to] : []),
  act: ({ from, to, duration_ms: durationMs }, options, { device }) =>
    device.swipe({ ...options, from, to, durationMs, fling: true }),
});

/**
 * With no field to read back, the sign that text arrived is a keyboard or a change on the screen.
 * A game may take keys and show nothing, so it gets only the note that nothing was read back.
 */
function wentNowhere({ element, screen, verdict, diff }: ActionResult): boolean {
  if (element || !screen || screen.window.keyboard || verdict === 'changed') return false;
  const isNative = screen.elements.every(
    ({ role, source }) => source === 'tree' && role !== 'canvas',
  );
  return isNative && diff !== undefined && isEmptyDiff(diff);
}

const inputText = actionTool({
  name: 'input_text',
  description: 'Type into whatever has the focus, which may limit or change the text.',
  args: { text: z.string().max(10_000) },
  traced: (args, report) => typeText.traced?.(args, report) ?? args,
  async act({ text }, options, { device }) {
    const result = await device.type(text, { ...options, lenient: true });
    if (!wentNowhere(result)) return result;
    const note = 'the text went nowhere: no field has the focus, and the screen did not change';
    return { ...result, notes: [...result.notes, note] };
  },
});

const eraseText = actionTool({
  name: 'erase_text',
  description: 'Press Backspace several times.',
  args: { count: whole(1, 10_000) },
  act: ({ count }, options, { device }) =>
    device.performKeys(async ({ unfocused }, signal) => {
      const { display } = options;
      for (let pressed = 0; pressed < count; pressed++) {
        // A backend that expects a read begins one with each key.
        device.driver.expectRead?.(pressed === count - 1);
        await device.driver.keys.press(
          { keys: ['DEL'], action: 'press', source: 'keyboard', display, unfocused },
          signal,
        );
      }
      return { summary: `pressed DEL ${counted(count, 'time')}` };
    }, options),
});

/** Like `prepareStep`, with these actions too. A step that calls a tool by name cannot reach them. */
export function prepareAction(context: Context, name: string, args: Args): Call {
  const tool = [fling, inputText, eraseText].find((each) => each.name === name);
  return tool ? prepareCall(tool, args) : prepareStep(context, name, args);
}
