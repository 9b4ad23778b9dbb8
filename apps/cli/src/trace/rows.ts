// Turns the calls of a session into the steps of a report.
import { counted, quote, type DeviceEvent, type ErrorCode, type Point } from '@thumbwright/core';
import { withoutAppMessages, type StoredStep } from '@thumbwright/runtime';
import type { Failure, Mark, StepResult } from '@thumbwright/suite';
import { crashOf, endOf, type CallTree } from './overview.ts';
import { withoutTypedSecret, type Redactor } from './redactor.ts';

const MAX_ARGUMENT = 300;
const DELIVERIES = new Map([
  ['sent', 'the input was sent'],
  ['maybe_sent', 'the input may have been sent'],
]);
const EVENT_NAMES = {
  crash: 'crashed',
  anr: 'stopped responding',
  error: 'logged',
  toast: 'showed',
};

const SUITES = new Set(['run_suite', 'run_keyword']);
/** What a suite's runner does for its own report and clean-up. They would be half of its rows. */
const BOOKKEEPING =
  /^(measure_display|read_settings|read_errors|read_crashes|read_logs|take_picture|let_go)$/;

export interface Row {
  result: StepResult;
  step?: StoredStep;
}

export interface RowOptions {
  redactor: Redactor;
  approvals: ReadonlyMap<StoredStep, string>;
  /** When a person first typed at the console. The session does not know their password to mask it. */
  personTypedAt?: number;
  running: boolean;
}

export function rowsOf(call: CallTree, options: RowOptions, depth = 0): Row[] {
  const { tool, step, children } = call;
  const result = step ? resultOf(step, options) : unfinished(tool, options.running);
  const listed = SUITES.has(tool) ? children.filter((child) => !isBookkeeping(child)) : children;
  const inner = listed.flatMap((child) => rowsOf(child, options, depth + 1));
  const { error } = result;
  if (step && (!step.error || SUITES.has(tool))) {
    // A suite or a repair goes on past calls that fail. A failed suite says itself which ones counted.
    for (const { result: each } of inner) {
      if (each.status === 'failed' && !each.error?.appError) toWarning(each, 'warned');
    }
  } else if (error && inner.some(({ result: each }) => isCauseOf(error, each))) {
    // The page would otherwise tell of one failure twice.
    toWarning(result, 'failed');
  }
  return [{ step, result: { ...result, depth } }, ...inner];
}

const isBookkeeping = ({ tool, step }: CallTree): boolean =>
  BOOKKEEPING.test(tool) && !step?.error && !step?.events?.length;

/** The page explains each step that has an `error` at its top. A warning stays in its row. */
function toWarning(result: StepResult, status: StepResult['status']): void {
  const { error, warnings = [] } = result;
  if (error) result.warnings = [`${error.code}: ${error.message}`, ...warnings];
  result.error = undefined;
  result.status = status;
}

const isCauseOf = (outer: Failure, { status, error }: StepResult): boolean =>
  status === 'failed' && error !== undefined && outer.message.includes(error.message);

/** One row for what a person did between two calls. Their taps could spell a password, so none is listed. */
export function takeoverRow(inputs: readonly StoredStep[]): Row {
  const names = [...new Set(inputs.map(({ caller }) => quote(caller ?? 'a person', 60)))];
  const devices = [...new Set(inputs.map(({ device }) => device))];
  // A touch is a down, some moves and an up.
  const { length } = inputs.filter(({ args }) => !/^(move|up|cancel)$/.test(String(args.action)));
  const times = inputs.map(endOf);
  const warning = `${names.join(' and ')} gave ${devices.join(' and ')} ${counted(length, 'input')} at the console`;
  const durationMs = (times.at(-1) ?? 0) - (times[0] ?? 0);
  return {
    result: {
      ...blank('A person took over'),
      status: 'warned',
      durationMs,
      warnings: [warning],
      marks: [],
    },
  };
}

const blank = (keyword: string): StepResult => ({
  module: '',
  keyword,
  text: keyword,
  params: [],
  depth: 0,
  status: 'passed',
  durationMs: 0,
  notes: [],
});

function unfinished(tool: string, running: boolean): StepResult {
  const warning = running ? 'it is still running' : 'the trace does not say how it ended';
  return { ...blank(tool), status: 'warned', warnings: [warning] };
}

function resultOf(
  stored: StoredStep,
  { redactor, approvals, personTypedAt = Infinity }: RowOptions,
): StepResult {
  const masked = withoutTypedSecret(stored);
  const step = endOf(stored) < personTypedAt ? masked : withoutAppMessages(masked);
  const { tool, durationMs, summary, verdict, healed, screen, error } = step;
  const crash = crashOf(step);
  const shown = (event: DeviceEvent): DeviceEvent => ({
    ...event,
    text: redactor.text(event.text),
    frames: event.frames?.map((frame) => redactor.code(frame)),
  });
  const others = (step.events ?? []).filter((event) => event !== crash).map(shown);
  const warnings = others.filter(({ kind }) => kind !== 'toast').map(eventText);
  const failure = failureOf(step, crash && shown(crash), redactor);
  const notes = [
    summary,
    approvals.get(stored),
    error && step.changes && DELIVERIES.get(error.delivery ?? ''),
    screen && 'withheld' in screen && `no picture: ${screen.withheld}`,
  ];
  return {
    ...blank(tool),
    text: callText(step, redactor),
    status: failure ? 'failed' : 'passed',
    durationMs,
    verdict,
    notes: [
      ...notes.flatMap((note) => (note ? redactor.text(note) : [])),
      ...others.filter(({ kind }) => kind === 'toast').map(eventText),
    ],
    warnings: warnings.length > 0 ? warnings : undefined,
    // An empty list tells the page that the picture before this step is out of date.
    marks: step.changes ? marksOf(step, redactor) : undefined,
    healing: healed
      ? { summary: 'It failed as it was written, and was repaired.', suggestedSteps: [] }
      : undefined,
    error: failure,
  };
}

function callText(step: StoredStep, redactor: Redactor): string {
  const words = Object.entries(redactor.args(step))
    .filter(([name]) => name !== 'masked' && !(name === 'device' && step.within !== undefined))
    .map(([name, value]) => {
      const json = JSON.stringify(value);
      return `${name}=${json.length > MAX_ARGUMENT ? `${json.slice(0, MAX_ARGUMENT)}…` : json}`;
    });
  return [step.tool, ...words].join(' ');
}

function eventText({ kind, app, text, frames: [frame] = [] }: DeviceEvent): string {
  return `${app ?? 'the app'} ${EVENT_NAMES[kind]}: ${text}${frame ? ` at ${frame}` : ''}`;
}

/** A crash fails its step as it does in a suite, though the agent's call may have had a good reply. */
function failureOf(
  { error, failures = [] }: StoredStep,
  appError: DeviceEvent | undefined,
  redactor: Redactor,
): Failure | undefined {
  const rest = { hint: '', details: failures.map((line) => redactor.text(line)), appError };
  if (error)
    return { ...rest, code: error.code as ErrorCode, message: redactor.text(error.message) };
  if (!appError) return undefined;
  const message = `${appError.app ?? 'the app'} ${EVENT_NAMES[appError.kind]}`;
  return { ...rest, code: 'EXPECT_FAILED', message };
}

function marksOf(step: StoredStep, redactor: Redactor): Mark[] {
  const { element, point, aims = [], error } = step;
  const kind = error?.delivery === 'not_sent' ? 'target' : 'touched';
  if (element) {
    const label = `${element.role} ${quote(redactor.text(element.label), 60)}`;
    return [{ kind, bounds: element.bounds, label }];
  }
  const aimed = aims.flatMap(({ use, share, size }): Point[] =>
    use === 'touch' && share && size ? [{ x: share.x * size.width, y: share.y * size.height }] : [],
  );
  return (point ? [point] : aimed).map(({ x, y }) => ({
    kind,
    bounds: { left: x, top: y, right: x, bottom: y },
  }));
}
