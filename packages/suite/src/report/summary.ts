import { counted, quote } from '@thumbwright/core';
import { withLocation } from '../problems.ts';
import type { Step } from '../project/types.ts';
import type { CaseResult, RunResult, StepResult } from '../results.ts';
import { failureLines, failuresOf } from './failures.ts';

/** Of one case, in the console. */
const MAX_WARNINGS = 5;
const MAX_NOT_RUN = 3;

export interface Counts {
  passed: number;
  failed: number;
  skipped: number;
  /** Cases that passed only on a retry. */
  flaky: number;
  /** Flows that passed without checking anything. */
  checkedNothing: number;
  /** These two count steps, and the others count cases. */
  healed: number;
  warned: number;
}

/** A hook counts only when it fails. */
export function countsOf({ cases }: RunResult): Counts {
  const counted = cases.filter(({ hook, status }) => !hook || status === 'failed');
  const having = (status: string): CaseResult[] => counted.filter((each) => each.status === status);
  return {
    passed: having('passed').length,
    failed: having('failed').length,
    skipped: having('skipped').length,
    flaky: having('passed').filter(({ retried }) => retried.length > 0).length,
    checkedNothing: cases.filter(({ checkedNothing }) => checkedNothing).length,
    healed: cases.flatMap(({ steps }) => steps).filter(({ healing }) => healing).length,
    warned: cases.flatMap(({ steps }) => steps).filter(({ warnings }) => warnings).length,
  };
}

export const seconds = (ms: number): string =>
  ms < 1000 ? `${ms} ms` : `${(ms / 1000).toFixed(1)} s`;

export function summaryOf(run: RunResult): string {
  const { passed, failed, skipped, flaky, checkedNothing, healed, warned } = countsOf(run);
  if (run.dryRun) return `dry run: ${counted(skipped, 'case')} checked, and no device touched`;
  const doubts = [
    flaky > 0 && `${flaky} on a retry`,
    checkedNothing > 0 && `${checkedNothing} checked nothing`,
  ].filter(Boolean);
  const parts = [
    `${passed} passed${doubts.length > 0 ? ` (${doubts.join(', ')})` : ''}`,
    `${failed} failed`,
    skipped > 0 && `${skipped} skipped`,
    healed > 0 && `${counted(healed, 'step')} healed`,
    warned > 0 && `${counted(warned, 'step')} with a warning`,
  ];
  const head = run.interrupted ? 'interrupted: ' : '';
  return `${head}${parts.filter(Boolean).join(', ')} in ${seconds(run.durationMs)}`;
}

export const stepText = ({ keyword, params, text }: Step & { text?: string }): string =>
  text ??
  [keyword, ...params.map((cell) => (/^[^\s",]+$/.test(cell) ? cell : quote(cell)))].join(' ');

export function healingText({ healing, at }: StepResult): string[] {
  if (!healing) return [];
  const steps = healing.suggestedSteps.map(stepText).join('; ');
  return [
    withLocation(at, `healed: ${healing.summary}`),
    ...(steps ? [`write instead: ${steps}`] : []),
  ];
}

/** A label follows as a comment. */
export const labelledText = (step: StepResult): string =>
  stepText(step) + (step.label ? ` # ${quote(step.label, 200).slice(1, -1)}` : '');

/** A step's module or hook, and its file and line. */
export const placeOf = ({ module, at }: StepResult, separator = ', '): string =>
  [module, at && `${at.file}:${at.line}`].filter(Boolean).join(separator);

export function stepLine(step: StepResult): string {
  const { status, depth, text, target, verdict, output, durationMs, notes, warnings = [] } = step;
  const place = text !== undefined && placeOf(step);
  const facts = [
    place,
    target,
    verdict,
    output && quote(output, 500),
    seconds(durationMs),
    ...notes,
    ...warnings,
  ];
  return `${'  '.repeat(depth)}${status} ${labelledText(step)} (${facts.filter(Boolean).join('; ')})`;
}

/** Each warning once, since a loop repeats them. */
export function warningLines(steps: StepResult[]): string[] {
  const lines = steps.flatMap(({ at, warnings = [] }) =>
    warnings.map((each) => withLocation(at, `warning: ${each}`)),
  );
  return [...new Set(lines)];
}

/** What to know about a flow as a whole. */
export function remarksOn({ checkedNothing, unlistedSteps }: CaseResult): string[] {
  return [
    checkedNothing &&
      'warning: the flow checked nothing, as its commands were skipped or only warned',
    unlistedSteps &&
      `${counted(unlistedSteps, 'step')} of long loops ran, and only others like them are listed`,
  ].filter((remark) => typeof remark === 'string');
}

/** A flow's failed command and those around it, the innermost first. */
function commandStack(steps: StepResult[], failed: StepResult): string[] {
  const stack = [failed];
  let { depth } = failed;
  for (const step of steps.slice(0, steps.indexOf(failed)).reverse()) {
    if (step.depth >= depth) continue;
    stack.push(step);
    depth = step.depth;
  }
  return stack.map((step) => `  at ${labelledText(step)} (${placeOf(step)})`);
}

/** The case's failure, and any later one of a teardown. For a flow, also the commands that had them. */
function causeLines(result: CaseResult): string[] {
  const { error, steps } = result;
  if (!error) return [];
  return failuresOf(result).flatMap(({ failure, index = -1 }) => {
    const step = steps[index];
    const stack = step?.text === undefined ? [] : commandStack(steps, step);
    return [...failureLines(failure), ...stack];
  });
}

/** The first `most` of the steps that a failure kept from running. */
export function notRunLines({ notRun = [] }: CaseResult, most: number): string[] {
  if (notRun.length === 0) return [];
  const lines = notRun
    .slice(0, most)
    .map((step) => `  ${withLocation(step.at, labelledText(step))}`);
  const more = notRun.length > most ? [`  … and ${notRun.length - most} more`] : [];
  return [`${counted(notRun.length, 'step')} did not run:`, ...lines, ...more];
}

/** A line for the case, then what a person has to act on. A dry run lists a flow's commands. */
export function caseLines(result: CaseResult, dryRun = false): string[] {
  const { name, status, device, durationMs, reason, retried, steps } = result;
  const attempt = retried.length > 0 && `attempt ${retried.length + 1}`;
  const facts = reason ? [reason] : [device, seconds(durationMs), attempt];
  const warnings = warningLines(steps);
  const unshown = warnings.splice(MAX_WARNINGS).length;
  const commands = dryRun ? steps.filter(({ text }) => text !== undefined) : [];
  const more = [
    ...commands.map((step) => '  '.repeat(step.depth) + labelledText(step)),
    ...remarksOn(result),
    ...warnings,
    ...(unshown > 0 ? [`… and ${counted(unshown, 'more warning')} in the reports`] : []),
    ...steps.flatMap(healingText),
    ...causeLines(result),
    ...notRunLines(result, MAX_NOT_RUN),
  ];
  const head = `${status} ${quote(name, 120)} (${facts.filter(Boolean).join(', ')})`;
  return [head, ...more.map((line) => `  ${line}`)];
}
