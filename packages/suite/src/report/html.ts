import { counted } from '@thumbwright/core';
import type { CaseResult, RunResult } from '../results.ts';
import { atStep, causeOf } from './failure-card.ts';
import { failuresOf, type PlacedFailure } from './failures.ts';
import { escapeMarkup as text } from './markup.ts';
import { Screens } from './screens.ts';
import { block, failureBlock, small, statusWord, stepRows } from './step-rows.ts';
import { STYLE } from './style.ts';
import { countsOf, remarksOn, seconds, summaryOf } from './summary.ts';

const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
/** Later failures are only in the lists of steps. */
const MAX_EXPLAINED = 50;
/** With more failures, the rest of their list is folded, so that the first one stays in view. */
const INDEX_SHOWN = 5;

/** A failed case of a suite, or a failed step of a session. */
interface Problem {
  title: string;
  result: CaseResult;
  failures: [PlacedFailure, ...PlacedFailure[]];
}

function problemsOf({ cases, session }: RunResult): Problem[] {
  return cases.flatMap((result): Problem[] => {
    const [first, ...rest] = failuresOf(result);
    if (!first) return [];
    if (!session) {
      const title = `“${result.name}” failed${atStep(result, first)}`;
      return result.status === 'failed' ? [{ title, result, failures: [first, ...rest] }] : [];
    }
    const where = cases.length > 1 ? ` of ${result.name}` : '';
    return [first, ...rest].map((each) => ({
      title: each.index === undefined ? result.name : `Step ${each.index + 1}${where} failed`,
      result,
      failures: [each],
    }));
  });
}

/** The result in a few words, and the class that colours it. */
function headlineOf(run: RunResult, problems: Problem[]): [string, string] {
  if (run.session) {
    const steps = run.cases.flatMap((each) => each.steps);
    const failed = steps.filter(({ status, error }) => status === 'failed' && error).length;
    return [`${counted(steps.length, 'step')}${failed > 0 ? `, ${failed} failed` : ''}`, ''];
  }
  const { passed, failed, skipped } = countsOf(run);
  const all = counted(passed + failed + skipped, 'case');
  if (run.interrupted) return ['The run was interrupted', 'failed'];
  const [first] = problems;
  // A run that was refused or has not finished has no case to name.
  if (first?.result.hook && run.cases.length === 1 && first.result.steps.length === 0)
    return [`Failed: ${first.failures[0].failure.message}`, 'failed'];
  if (failed > 0) return [`${passed + skipped > 0 ? `${failed} of ` : ''}${all} failed`, 'failed'];
  if (run.dryRun) return [`Dry run: ${all} checked`, ''];
  return [skipped > 0 ? `${passed} of ${all} passed` : `${all} passed`, passed > 0 ? 'passed' : ''];
}

function indexOf(problems: Problem[]): string {
  if (problems.length < 2) return '';
  const items = problems.map(({ title, failures: [{ failure }] }, at) => {
    const name =
      at < MAX_EXPLAINED ? `<a href="#failure${at + 1}">${text(title)}</a>` : text(title);
    const { message } = failure;
    return `<li>${name} ${small([message.length > 120 ? `${message.slice(0, 120)}…` : message])}</li>`;
  });
  const rest = items.splice(INDEX_SHOWN);
  const folded = `<details><summary>${rest.length} more</summary><ol start="${INDEX_SHOWN + 1}">${rest.join('')}</ol></details>`;
  return `<nav aria-label="Failures"><ol>${items.join('')}</ol>${rest.length > 0 ? folded : ''}</nav>`;
}

const factsOf = (result: CaseResult): string =>
  small([
    result.hook && 'hook',
    result.reason ?? seconds(result.durationMs),
    result.device,
    result.file,
    result.tags?.join(', '),
    result.retried.length > 0 && `attempt ${result.retried.length + 1}`,
  ]);

/** What to know of a case besides its failure and its steps. */
const remarksOf = (result: CaseResult): string =>
  [
    ...remarksOn(result).map((remark) => block('warned', [remark])),
    ...result.screenErrors.map(({ code, severity, match, description }) =>
      block('failed', [
        `${code}${severity && ` (${severity})`}: "${match}" is on the screen. ${description}`,
      ]),
    ),
    ...result.retried.map((each, at) => failureBlock(each, `Attempt ${at + 1}: `)),
  ].join('\n');

/** A suite's case is shown whole in its card. A session's steps follow all of its cards. */
function card(problem: Problem, at: number, session: boolean, screens: Screens): string {
  const { title, result, failures } = problem;
  const { steps } = result;
  const causes = failures.map((each, nth) => {
    const head = nth === 0 ? title : `It also failed${atStep(result, each)}`;
    const main = nth === 0 && (!session || each.failure === result.error);
    return causeOf(result, each, `<h2>${text(head)}</h2>`, screens, main);
  });
  const rest = session ? [] : [remarksOf(result)];
  if (!session && steps.length > 0) {
    const head = `<b>${counted(steps.length, 'step')} that ran</b> ${factsOf(result)}`;
    rest.push(`<details><summary>${head}</summary>${stepRows(steps, screens)}</details>`);
  }
  return `<section class="failure" id="failure${at + 1}">${[...causes, ...rest].join('\n')}</section>`;
}

function caseSection(
  result: CaseResult,
  session: boolean,
  quiet: boolean,
  screens: Screens,
): string {
  const { name, status, steps } = result;
  const words = [
    steps.some(({ healing }) => healing) && 'healed',
    (result.checkedNothing === true || steps.some(({ warnings }) => warnings)) && 'warned',
  ].flatMap((word) => (word ? statusWord(word) : []));
  const open = session || (quiet && words.length > 0);
  const [first] = session ? [] : failuresOf(result);
  return [
    `<details class="case"${open ? ' open' : ''}><summary>${session ? '' : statusWord(status)}`,
    `<b>${text(name)}</b>${words.join(' ')} ${factsOf(result)}</summary>`,
    first ? failureBlock(first.failure) : '',
    remarksOf(result),
    stepRows(steps, screens),
    '</details>',
  ].join('\n');
}

/** The report is one file, which has no script and loads nothing. It leads with what went wrong. */
export function htmlOf(run: RunResult): string {
  const { session = false } = run;
  const screens = new Screens();
  const problems = problemsOf(run);
  const explained = problems.slice(0, MAX_EXPLAINED);
  const cards = explained.map((each, at) => card(each, at, session, screens));
  const others = run.cases
    .filter((each) => session || !explained.some(({ result }) => result === each))
    .map((each) => caseSection(each, session, problems.length === 0, screens));
  const remarks = [...run.notices];
  if (screens.overBudget)
    remarks.push('later steps that passed have no screenshot, to keep this page small');
  const notices = remarks.map((notice) => `<li>${text(notice)}</li>`).join('');
  const [headline, colour] = headlineOf(run, problems);
  const started = `started ${run.startedAt.slice(0, 19).replace('T', ' ')} UTC`;
  const heading = cards.length > 0 && others.length > 0;
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${text(`${headline} · ${run.name}`)}</title><style>${STYLE}</style></head>
<body><header><h1 class="${colour}">${text(headline)}</h1>
<p><b>${text(run.name)}</b> ${small([session ? seconds(run.durationMs) : summaryOf(run), started])}</p></header>
<main>${indexOf(problems)}
${cards.join('\n')}
${notices && `<h2>Notes</h2><ul>${notices}</ul>`}
${heading ? `<h2>${session ? 'All steps' : 'Other cases'}</h2>` : ''}
${others.join('\n')}
</main></body></html>
`;
}
