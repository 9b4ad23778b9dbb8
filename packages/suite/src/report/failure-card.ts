// The part of report.html that explains a failure.
import { counted } from '@thumbwright/core';
import type { CaseResult, StepResult } from '../results.ts';
import { detailsOf, stackOf, type PlacedFailure } from './failures.ts';
import { escapeMarkup as text } from './markup.ts';
import type { Screens } from './screens.ts';
import { small } from './step-rows.ts';
import { labelledText, placeOf } from './summary.ts';

const NOT_RUN_SHOWN = 8;
const NOT_RUN_LISTED = 500;
/** logcat's level of an error or a fatal one, which follows the time and any process ids. */
const ERROR_LINE = /^[\d\s:.-]*[EF][ /]/;

/** A line each, so that one that wraps is indented. */
const lines = (all: string[], classOf?: (line: string) => string): string =>
  `<pre>${all.map((line) => `<span${classOf?.(line) ?? ''}>${text(line)}\n</span>`).join('')}</pre>`;

/** Such as ` at step 14`. Numbers mean nothing once steps are left out of the list. */
export const atStep = ({ unlistedSteps }: CaseResult, { index }: PlacedFailure): string =>
  index === undefined || unlistedSteps ? '' : ` at step ${index + 1}`;

function notRunList({ notRun = [] }: CaseResult): string {
  if (notRun.length === 0) return '';
  const list = (steps: StepResult[]): string =>
    `<ul>${steps.map((step) => `<li><code>${text(labelledText(step))}</code> ${small([placeOf(step)])}</li>`).join('')}</ul>`;
  const rest = notRun.slice(NOT_RUN_SHOWN, NOT_RUN_LISTED);
  const unlisted = notRun.length > NOT_RUN_LISTED ? `, of ${notRun.length - NOT_RUN_SHOWN}` : '';
  const folded = `<details><summary>${rest.length} more${unlisted}</summary>${list(rest)}</details>`;
  return `<div class="not-run"><h3>${counted(notRun.length, 'step')} did not run</h3>
${list(notRun.slice(0, NOT_RUN_SHOWN))}${rest.length > 0 ? folded : ''}</div>`;
}

function logOf({ log = [] }: CaseResult): string {
  if (log.length === 0) return '';
  const body = lines(log, (line) => (ERROR_LINE.test(line) ? ' class="failed"' : ''));
  return `<h3>The app's log, up to the failure</h3><div class="log" tabindex="0">${body}</div>`;
}

/** The step, why it failed and its screen. The case's `main` failure also has its log and the steps not run. */
export function causeOf(
  result: CaseResult,
  { failure, index }: PlacedFailure,
  head: string,
  screens: Screens,
  main: boolean,
): string {
  const { steps } = result;
  const step = index === undefined ? undefined : steps[index];
  const { code, message, hint, at, appError } = failure;
  const [details, stack] = [detailsOf(failure), stackOf(failure)];
  // A failure between steps is shown with the last screen before any teardown failed.
  const shown = index ?? steps.findLastIndex(({ screenshot, error }) => screenshot && !error);
  const why = [
    head,
    step && `<p><code class="written">${text(labelledText(step))}</code></p>`,
    `<p>${small([step ? placeOf(step, ' · ') : at && `${at.file}:${at.line}`, result.device])}</p>`,
    `<p class="reason"><b class="failed">${text(message)}</b> ${small([code])}</p>`,
    `<p>${text(hint)}</p>`,
    details.length > 0 && lines(details),
    ...(step?.notes ?? [])
      .filter((note) => !appError || !note.startsWith(`${appError.kind} `))
      .map((note) => `<p>${small([note])}</p>`),
    stack.length > 0 && `<div class="stack"><h3>Stack</h3>${lines(stack)}</div>`,
  ];
  return `<div class="cause"><div class="why">${why.filter(Boolean).join('')}</div>
${screens.of(steps, shown, true)}
<div class="more">${main ? notRunList(result) + logOf(result) : ''}</div></div>`;
}
