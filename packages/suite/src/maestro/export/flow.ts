import { badArgument, counted, quote } from '@thumbwright/core';
import { Assets } from '../../export/assets.ts';
import { convertTrace, weaknessesOf } from '../../export/convert.ts';
import type { ExportedSuite } from '../../export/project.ts';
import { tookEffect } from '../../export/set-up.ts';
import type { TraceStep } from '../../export/trace-step.ts';
import { isConfigName } from '../../project/yaml.ts';
import { additionsIn } from './additions.ts';
import { CommandWriter, type ExportedCommand } from './command-writer.ts';
import { callTool, launchedBy } from './system.ts';
import { flowText, literal, type Written } from './yaml.ts';

/** Maestro hands a flow the shell's variables that start with this, so a secret need not be on a command line. */
const PREFIX = 'MAESTRO';
/** A header must name an app, also when the session launched none. */
const NO_APP = 'unknown';

class FlowAssets extends Assets {
  secret(field: string): string {
    return `\${${this.addVariable(PREFIX, field).variable}}`;
  }
}

/**
 * Turns a trace into one flow, called `file`, and names the templates that go beside it. It writes
 * nothing. `passedOver` is what the caller has left out already.
 */
export function exportFlow(
  trace: readonly TraceStep[],
  { name, file }: { name: string; file: string },
  passedOver: string[] = [],
): ExportedSuite {
  if (isConfigName(file)) {
    const cause = `${quote(file)} would be read as a workspace's settings, and not as a flow`;
    throw badArgument(cause, 'Choose another name.');
  }
  const { own, others } = ofLastDevice(trace);
  const appId = own.filter(tookEffect).map(launchedBy).find(Boolean) ?? NO_APP;
  const assets = new FlowAssets(`${file.replace(/\.ya?ml$/i, '')}.images/`);
  const cleared = new Set<unknown>();
  let inUse: string | undefined;
  const { byDevice, leftOut, warnings } = convertTrace(own, [...passedOver, ...others], (step) => {
    inUse = launchedBy(step) ?? inUse;
    if (step.tool === 'launch_app' && step.args.clear === true) cleared.add(launchedBy(step));
    if (step.tool === 'clear_app') cleared.add(step.args.app);
    const isClean = inUse !== undefined && cleared.has(inUse);
    return new CommandWriter(step, { appId, assets, isClean });
  });
  const steps = [...byDevice.values()].flat();
  warnings.push(...weaknessesOf(name, steps));

  const numbered = steps.filter(({ commands }) => /"index":\d/.test(JSON.stringify(commands)));
  if (numbered.length > 0)
    warnings.push(
      `index picks the element in ${counted(numbered.length, 'step')}, so another order on the screen gives another one`,
    );

  const { variables, templates } = assets;
  const plain = steps.flatMap((step) => step.plain ?? step.commands);
  const reset = needsReset(steps) ? [callTool('configure_device', { reset: true })] : [];
  const isPlain = additionsIn([...reset, ...plain]).length === 0;
  const commands = [
    ...variables.map(requirement),
    ...reset,
    ...(isPlain ? plain : steps.flatMap((step) => step.commands)),
  ];
  const additions = additionsIn(commands);
  const comments = ['Recorded with Thumbwright.'];
  if (!isPlain) comments.push(`It runs only there, as Maestro lacks: ${additions.join(', ')}`);
  if (variables.length > 0) comments.push(`Run it with ${variableFlags(variables)}`);
  const text = flowText(comments, { appId, name: literal(name) }, commands);
  const assertions = steps.filter(({ kind }) => kind === 'check').length;
  return {
    files: new Map([[file, text]]),
    templates,
    variables,
    counts: { cases: 1, modules: 0, steps: commands.length, assertions },
    leftOut,
    warnings,
    additions,
  };
}

export const variableFlags = (variables: string[]): string =>
  variables.map((variable) => `-e ${variable}=…`).join(' ');

/** A flow runs on one device. The calls on any other are blanked, so that each call keeps its number. */
function ofLastDevice(trace: readonly TraceStep[]): { own: TraceStep[]; others: string[] } {
  const acts = (step: TraceStep): boolean =>
    step.changes === true &&
    step.tool !== 'restore' &&
    step.device !== undefined &&
    tookEffect(step);
  const last = trace.findLast(acts)?.device;
  const isOther = ({ device }: TraceStep): boolean =>
    last !== undefined && device !== undefined && device !== last;
  const calls = trace.filter(isOther);
  const others = [...new Set(calls.map(({ device }) => device ?? ''))].map((device) => {
    const count = counted(calls.filter((step) => step.device === device).length, 'call');
    return `${count} on ${quote(device, 80)}, since a flow has one device; a folder as path keeps them`;
  });
  const own = trace.map((step) =>
    isOther(step) ? { tool: 'observe', args: {} } : { ...step, device: last },
  );
  return { own, others };
}

/** A variable that is not set would be typed as "undefined". */
function requirement(variable: string): Written {
  const condition = `\${typeof ${variable} !== 'undefined'}`;
  return { assertTrue: { condition, label: `${variable} is set` } };
}

/** The session that runs the flow may still have the conditions that the flow sets only later. */
function needsReset(steps: ExportedCommand[]): boolean {
  const last = steps.findLastIndex(({ tool }) => tool === 'configure_device');
  return steps.slice(0, Math.max(last, 0)).some(({ kind }) => kind !== 'set-up');
}
