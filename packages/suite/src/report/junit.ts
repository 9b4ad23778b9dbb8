import type { CaseResult, Failure, RunResult } from '../results.ts';
import { failureLines, failuresOf } from './failures.ts';
import { attributes, escapeMarkup } from './markup.ts';
import {
  countsOf,
  healingText,
  notRunLines,
  remarksOn,
  stepLine,
  warningLines,
} from './summary.ts';

const MAX_NOT_RUN = 50;

const time = (ms: number): string => (ms / 1000).toFixed(3);
const body = (lines: readonly string[]): string => escapeMarkup(lines.join('\n'));

/** Surefire's schema, which CI servers follow for retries, wants the text in an element. */
function retry(tag: string, failure: Failure): string {
  const head = attributes({ type: failure.code, message: failure.message });
  return `<${tag}${head}><stackTrace>${body(failureLines(failure))}</stackTrace></${tag}>`;
}

/** Jenkins and Azure show one <failure> of a case, so it holds everything that went wrong. */
function failureOf(error: Failure, result: CaseResult): string {
  const { screenErrors } = result;
  const texts = failuresOf(result).map(({ failure }) => failureLines(failure).join('\n'));
  const onScreen = screenErrors.map(({ code, match, description, severity }) =>
    `${code} (${severity || 'error'}): the screen shows "${match}". ${description}`.trim(),
  );
  const head = attributes({ type: error.code, message: error.message });
  return `<failure${head}>${body([...new Set(texts), ...onScreen, ...notRunLines(result, MAX_NOT_RUN)])}</failure>`;
}

/** As in Maestro's report, where two of a flow's properties become attributes of its case. */
function propertiesOf({ properties = {}, tags = [] }: CaseResult): string[] {
  const pairs = Object.entries(properties).filter(([name]) => !/^junit(Id|Classname)$/.test(name));
  if (tags.length > 0) pairs.push(['tags', tags.join(', ')]);
  const elements = pairs.map(([name, value]) => `<property${attributes({ name, value })}/>`);
  return elements.length > 0 ? [`<properties>${elements.join('')}</properties>`] : [];
}

function testCase(result: CaseResult, suite: string): string {
  const { name, status, device, durationMs, steps, error, retried, reason } = result;
  const log = [
    ...(device ? [`on ${device}`] : []),
    ...steps.flatMap((s) => [stepLine(s), ...healingText(s)]),
  ];
  const appLog = result.log ? ["the app's log, up to the failure:", ...result.log] : [];
  const warnings = [...remarksOn(result), ...warningLines(steps), ...appLog];
  const children = [
    ...propertiesOf(result),
    ...(error ? [failureOf(error, result)] : []),
    ...retried.map((failure) => retry(error ? 'rerunFailure' : 'flakyFailure', failure)),
    ...(status === 'skipped' ? [`<skipped${attributes({ message: reason })}/>`] : []),
    ...(log.length > 0 ? [`<system-out>${body(log)}</system-out>`] : []),
    ...(warnings.length > 0 ? [`<system-err>${body(warnings)}</system-err>`] : []),
  ];
  const { junitId: id, junitClassname: classname = suite } = result.properties ?? {};
  const head = `    <testcase${attributes({ id, name, classname, file: result.file, time: time(durationMs) })}>`;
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
