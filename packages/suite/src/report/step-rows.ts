// The lists of steps in report.html.
import type { Failure, StepResult } from '../results.ts';
import { failureLines } from './failures.ts';
import { escapeMarkup as text } from './markup.ts';
import type { Screens } from './screens.ts';
import { placeOf, seconds, stepText } from './summary.ts';

const MAX_OUTPUT = 2000;
/** A longer list is folded into parts of this size, since a browser lays out only what is open. */
const PART = 100;

export const statusWord = (status: string): string =>
  `<span class="status ${status}">${status}</span>`;
export const block = (kind: string, lines: readonly string[]): string =>
  `<pre class="${kind}">${text(lines.join('\n'))}</pre>`;
export const failureBlock = (failure: Failure, lead = ''): string =>
  block('failed', [lead + failureLines(failure).join('\n')]);
export const small = (facts: unknown[]): string => {
  const said = facts.filter(Boolean).join(' · ');
  return said && `<small>${text(said)}</small>`;
};

function row(steps: StepResult[], index: number, screens: Screens): string {
  const step = steps[index] as StepResult;
  const { depth, status, target, verdict, output, notes, warnings, healing, error } = step;
  const suggested = healing?.suggestedSteps.map((each) => `  ${stepText(each)}`) ?? [];
  if (suggested.length > 0) suggested.unshift('Write instead:');
  const about = [
    step.label && `<p>${text(step.label)}</p>`,
    `<code>${text(stepText(step))}</code>`,
    small([placeOf(step, ' · '), target && `target ${target}`, verdict, seconds(step.durationMs)]),
    ...notes.map((note) => small([note])),
    output && block('', [output.length > MAX_OUTPUT ? `${output.slice(0, MAX_OUTPUT)}…` : output]),
    warnings && block('warned', warnings),
    healing && block('healed', [healing.summary, ...suggested]),
    error && failureBlock({ ...error, at: undefined }),
  ];
  const indent = depth > 0 ? ` style="padding-left:${Math.min(depth, 6) * 0.75}rem"` : '';
  return `<div class="step"><div>${statusWord(healing && status === 'passed' ? 'healed' : status)}<small>step ${index + 1}</small></div>
<div class="about"${indent}>${about.filter(Boolean).join('')}</div>${screens.of(steps, index)}</div>`;
}

export function stepRows(steps: StepResult[], screens: Screens): string {
  const rows = steps.map((_, index) => row(steps, index, screens));
  if (rows.length <= 2 * PART) return rows.join('\n');
  const parts: string[] = [];
  for (let from = 0; from < rows.length; from += PART) {
    const own = steps.slice(from, from + PART);
    const words = [
      own.some(({ error }) => error) && 'failed',
      own.some(({ warnings }) => warnings) && 'warned',
      own.some(({ healing }) => healing) && 'healed',
    ].flatMap((word) => (word ? statusWord(word) : []));
    const head = `Steps ${from + 1} to ${from + own.length} ${words.join(' ')}`;
    parts.push(
      `<details><summary>${head}</summary>${rows.slice(from, from + PART).join('\n')}</details>`,
    );
  }
  return parts.join('\n');
}
