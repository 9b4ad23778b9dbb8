import { badArgument, quote, sleep } from '@thumbwright/core';
import { displayTool, target, timeoutMs } from '@thumbwright/runtime';
import { renderElement } from '@thumbwright/ui-tree';
import * as z from 'zod';

const PAUSE_MS = 1000;

export const waitFor = displayTool({
  name: 'wait_for',
  description:
    'Wait for a target to reach a state (default visible, 10 s). With no target, pause for timeout_ms.',
  effect: 'read',
  args: {
    target: target.optional(),
    state: z
      .enum([
        'visible',
        'gone',
        'enabled',
        'disabled',
        'checked',
        'unchecked',
        'selected',
        'focused',
      ])
      .optional(),
    timeout_ms: timeoutMs,
    job: z.string().optional().describe('Collect a call that answered "running j1"'),
  },
  check(args) {
    if (args.state !== undefined && args.target === undefined) {
      throw badArgument('wait_for got a state and no target', 'Add target.');
    }
    if (args.job !== undefined && args.target !== undefined) {
      throw badArgument('wait_for got both job and target', 'Give one of them.');
    }
  },
  job: (args) => args.job ?? /^job=(j\d+)$/.exec(args.target ?? '')?.[1],
  async run({ target: text, state = 'visible', timeout_ms, display }, { device, signal }) {
    if (text === undefined) {
      await sleep(timeout_ms ?? PAUSE_MS, signal);
      return { lines: [`paused ${timeout_ms ?? PAUSE_MS} ms`] };
    }
    const { element, screen, waitedMs, notes, aims } = await device.waitFor(text, {
      state,
      timeoutMs: timeout_ms,
      display,
      signal,
    });
    return {
      lines: [
        `${state} after ${waitedMs} ms: ${element ? renderElement(element) : quote(text, 80)}`,
      ],
      views: screen && [{ screen, show: 'diff' }],
      notes,
      aims,
      display: screen?.display.id,
      data: { waited_ms: waitedMs, ref: element?.ref },
    };
  },
});
