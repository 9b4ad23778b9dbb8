import type { CaseResult, Failure, RunResult } from '../run/types.ts';
import { attributes, escapeMarkup } from './markup.ts';
import { countsOf, failureText, healingText, stepLine } from './summary.ts';

const time = (ms: number): string => (ms / 1000).toFixed(3);
const body = (lines: readonly string[]): string => escapeMarkup(lines.join('\n'));

function fault(tag: string, failure: Failure): string {
  const text = body([failureText(failure), ...failure.details]);
  // Surefire's schema, which CI servers follow for retries, wants the text in an element.
  const content = tag === 'failure' ? text : `<stackTrace>${text}</stackTrace>`;
  return `<${tag}${attributes({ type: failure.code, message: failure.message })}>${content}</${tag}>`;
}

function testCase(result: CaseResult, suite: string): string {
  const { name, status, device, durationMs, steps, error, retried, screenErrors, reason } = result;
  const log = [
    ...(device ? [`on ${device}`] : []),
    ...steps.flatMap((s) => [stepLine(s), ...healingText(s)]),
  ];
  // When the screen is the only fault, its matches say it all.
  const own = error && (error.at || screenErrors.length === 0) ? [fault('failure', error)] : [];
  const children = [
    ...own,
    ...screenErrors.map(({ code, match, description, severity }) => {
      const text = body([`${severity || 'error'}: the screen shows "${match}"`]);
      return `<failure${attributes({ type: code, message: description || match })}>${text}</failure>`;
    }),
    ...retried.map((failure) => fault(error ? 'rerunFailure' : 'flakyFailure', failure)),
    ...(status === 'skipped' ? [`<skipped${attributes({ message: reason })}/>`] : []),
    ...(log.length > 0 ? [`<system-out>${body(log)}</system-out>`] : []),
  ];
  const head = `    <testcase${attributes({ name, classname: suite, time: time(durationMs) })}>`;
  return [head, ...children.map((child) => `      ${child}`), '    </testcase>'].join('\n');
}

export function junitOf(run: RunResult): string {
  const { passed, failed: failures, skipped } = countsOf(run);
  const totals = {
    name: run.name,
    tests: passed + failures + skipped,
    failures,
    errors: 0,
    skipped,
    time: time(run.durationMs),
  };
  const cases = run.cases.filter(({ hook, status }) => !hook || status === 'failed');
  const remarks = [...(run.interrupted ? ['the run was interrupted'] : []), ...run.notices];
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${attributes(totals)}>`,
    `  <testsuite${attributes({ ...totals, timestamp: run.startedAt.slice(0, 19) })}>`,
    ...cases.map((each) => testCase(each, run.name)),
    ...(remarks.length > 0 ? [`    <system-err>${body(remarks)}</system-err>`] : []),
    '  </testsuite>',
    '</testsuites>',
    '',
  ].join('\n');
}
