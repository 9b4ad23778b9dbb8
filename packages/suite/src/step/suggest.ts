// Turns the actions of a repair into the keyword steps to write in place of the step that failed.
import type { RepairStep } from '../device.ts';
import type { Step } from '../project/types.ts';

/**
 * `actions` ends with the step's own action. `cell` holds the step's target as it was written, and
 * `targets` are all that it stands for.
 */
export function suggestedSteps(
  actions: RepairStep[],
  step: Step,
  cell: string,
  targets: string[],
): Step[] {
  const used = actions.at(-1)?.target ?? actions.at(-1)?.from ?? '';
  const holds = (param: string): boolean => param.replace(/^(element|from)\s*=\s*/i, '') === cell;
  const at = targets.includes(used) ? -1 : step.params.findIndex(holds);
  const params = step.params.map((param, index) =>
    index === at ? `${param.slice(0, -cell.length)}target:${used}` : param,
  );
  return [...actions.slice(0, -1).map(toStep), { keyword: step.keyword, params }];
}

function toStep({ tool, target, direction, until, key = '', display }: RepairStep): Step {
  const onDisplay = display === undefined ? [] : [`display=${display}`];
  if (tool === 'swipe') {
    const params = [`direction=${direction}`, `until=target:${until}`, ...onDisplay];
    return { keyword: 'Drag', params };
  }
  return tool === 'tap'
    ? { keyword: 'Tap', params: [`target:${target}`, ...onDisplay] }
    : { keyword: 'Press Key', params: [key, ...onDisplay] };
}
