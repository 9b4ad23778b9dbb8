import type { ShellResult } from '@thumbwright/adb';
import { counted, quote, ThumbwrightError } from '@thumbwright/core';
import type { Report } from '@thumbwright/runtime';

const BUDGET = 16_000;
const MAX_LINE = 2000;
/** Many of Android's commands print one of these and still exit with 0. */
const COMPLAINT =
  /^(Error\b|Failure\b|Exception occurred|Security exception|java\.[\w.]+Exception|Can't find service|Unknown (command|option)|Bad \w+ command|No shell command implementation|Permission Denial)/;
/** What these programs print on stdout is someone else's text, which may well start with "Error". */
const PRINTS_CONTENT = /^(cat|head|tail|grep|echo|printf|ls|find|getprop|logcat|settings|run-as)$/;

const linesOf = (bytes: Buffer): string[] => bytes.toString().split(/\r?\n/).filter(Boolean);

/** The bar marks a line as the device's, so that it cannot pass for one of ours. */
function shown(line: string): string {
  const cut = line.length > MAX_LINE ? `${line.slice(0, MAX_LINE)}…` : line;
  return `| ${cut.replace(/(?!\t)[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, '\ufffd')}`;
}

export function reportOutput(
  [program = '']: readonly string[],
  { stdout, stderr, exitCode }: ShellResult,
  filter = '',
): Report {
  const errors = linesOf(stderr);
  const binary = stdout.includes(0);
  const all = binary ? [] : linesOf(stdout);
  const matched = all.filter((line) => line.toLowerCase().includes(filter.toLowerCase()));
  let size = 0;
  const kept = [...errors.slice(0, 20), ...matched].filter(
    (line) => (size += Math.min(line.length, MAX_LINE) + 3) <= BUDGET,
  );
  const left = errors.length + matched.length - kept.length;
  const count = `${filter ? `${matched.length} of ` : ''}${counted(all.length, 'line')}`;
  const report: Report = {
    lines: [
      `exit ${exitCode}, ${binary ? `${stdout.length} bytes that are not text` : count}`,
      ...kept.map(shown),
    ],
    notes: left > 0 ? [`${left} more lines were left out; narrow it with filter`] : [],
    data: {
      exit_code: exitCode,
      lines: kept.map((line) => line.slice(0, MAX_LINE)),
      left_out: left,
    },
  };
  const complaint = [...errors, ...(PRINTS_CONTENT.test(program) ? [] : all.slice(0, 2))].find(
    // MIUI prints a trace about its theme whenever a Java command starts.
    (line) => COMPLAINT.test(line) && !line.includes('theme_config'),
  );
  if (exitCode === 0 && complaint === undefined) return report;
  const cause = `${program} ${complaint ? `reported ${quote(complaint, 200)}` : `ended with exit code ${exitCode}`}`;
  const hint = 'Check its arguments against what it printed.';
  return { ...report, error: new ThumbwrightError('COMMAND_FAILED', cause, hint) };
}
