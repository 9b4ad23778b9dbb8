// Words a repair's tool calls as the keyword steps to write in place of the step that failed.
import { textOf } from '../project/text.ts';
import type { Step } from '../project/types.ts';
import type { Args } from './types.ts';

/** A step that was repaired. */
export interface Repaired {
  step: Step;
  /** Its cell that holds the target, as it was written. */
  cell: string;
  /** The tool's argument for that cell, and every target that the cell stands for. */
  argument: string;
  targets: readonly string[];
}

/** `calls` ends with the action itself. */
export function suggestedSteps(calls: Args[], { step, cell, argument, targets }: Repaired): Step[] {
  const used = textOf(calls.at(-1)?.[argument]);
  const holds = (param: string): boolean => param.replace(/^(element|from)\s*=\s*/i, '') === cell;
  const at = targets.includes(used) ? -1 : step.params.findIndex(holds);
  const params = step.params.map((param, index) =>
    index === at ? `${param.slice(0, -cell.length)}target:${used}` : param,
  );
  return [...calls.slice(0, -1).map(preparation), { keyword: step.keyword, params }];
}

function preparation({ tool, target, direction, until, key, display }: Args): Step {
  const place = display === undefined ? [] : [`display=${textOf(display)}`];
  if (tool === 'swipe') {
    const params = [`direction=${textOf(direction)}`, `until=target:${textOf(until)}`, ...place];
    return { keyword: 'Drag', params };
  }
  return tool === 'tap'
    ? { keyword: 'Tap', params: [`target:${textOf(target)}`, ...place] }
    : { keyword: 'Press Key', params: [textOf(key), ...place] };
}
