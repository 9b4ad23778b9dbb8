import type { StepResult } from '../../results.ts';
import type { Command, Flow } from '../types.ts';
import { commandText } from './command-text.ts';
import { withoutTypedText } from './typed-text.ts';

/** Subflows that each run others twice would make a list without practical end. */
const MAX_LISTED = 10_000;

/** A command as reports show it, with `written` in place of its arguments. */
export function shownAs({ type, optional }: Command, written: Record<string, unknown>): string {
  const differs = optional !== (type.optionalByDefault ?? false);
  return commandText(type, { ...written, optional: differs ? optional : undefined });
}

/** The result of a command before it has run. `typed` names the variables that may be typed. */
export function newStepResult(
  command: Command,
  typed: Set<string>,
  part: string,
  depth: number,
): StepResult {
  const { type, at, label } = command;
  const text = shownAs(command, withoutTypedText(command, typed));
  return {
    keyword: type.name,
    params: [],
    text,
    label,
    at,
    module: part,
    depth,
    status: 'passed',
    durationMs: 0,
    notes: [],
  };
}

/** What a dry run shows of a flow: every command once, whatever its conditions and loops. */
export function dryRunSteps(top: Flow, typed: Set<string>): StepResult[] {
  const steps: StepResult[] = [];
  function addCommands(commands: Command[], part: string, depth: number): void {
    for (const command of commands) {
      if (steps.length >= MAX_LISTED) return;
      steps.push({ ...newStepResult(command, typed, part, depth), status: 'skipped' });
      addCommands(command.commands ?? [], part, depth + 1);
      if (command.flow) addFlow(command.flow, part, depth + 1);
    }
  }
  function addFlow(flow: Flow, part: string, depth: number): void {
    addCommands(flow.onStart, 'onFlowStart', depth);
    addCommands(flow.commands, part, depth);
    addCommands(flow.onComplete, 'onFlowComplete', depth);
  }
  addFlow(top, '', 0);
  return steps;
}
