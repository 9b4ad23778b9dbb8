import type { Element } from '@thumbwright/core';
import type { Step } from '@thumbwright/session';
import type { Call, Finished } from './tool.ts';

export function stepOf(
  { tool, args }: Call,
  { report, device, durationMs }: Finished,
  within?: string,
): Step {
  const { action, error, display } = report;
  return {
    tool: tool.name,
    args: tool.traced?.(args, report) ?? args,
    within,
    device: device?.driver.id,
    display,
    durationMs,
    summary: action?.summary,
    verdict: action?.verdict,
    element: action?.element && describe(action.element),
    error: error && { code: error.code, message: error.message, delivery: error.delivery },
  };
}

function describe({ ref, role, label, id, anchor, bounds, source }: Element): Step['element'] {
  return { ref, role, label, id, anchor, bounds, source };
}
