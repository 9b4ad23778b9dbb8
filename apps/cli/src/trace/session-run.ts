import { counted } from '@thumbwright/core';
import {
  isSessionRunning,
  readStoredSteps,
  readTraceScreen,
  type StoredStep,
  type StoredTrace,
} from '@thumbwright/runtime';
import type { RunResult } from '@thumbwright/suite';
import { endOf, nest, overviewOf, startOf, type CallTree, type Overview } from './overview.ts';
import { approvalsOf, takeoversDuring } from './people.ts';
import { Redactor } from './redactor.ts';
import { rowsOf, takeoverRow, type Row, type RowOptions } from './rows.ts';

/** What a longer page keeps, so that it still opens: its start, its end and the last failures. */
const KEPT = { first: 200, last: 1300, failed: 500 };
/** GitHub takes an attachment of up to 25 MB, and base64 adds a third. */
const MAX_PICTURE_BYTES = 15_000_000;

/** A session as the result of a run, which is what the report's page is made from. */
export async function sessionRun(
  home: string,
  trace: StoredTrace,
  all: readonly StoredTrace[],
): Promise<{ run: RunResult; overview: Overview; running: boolean }> {
  const { id } = trace;
  const running = await isSessionRunning(id);
  const { steps, unreadable } = await readStoredSteps(trace);
  const overview = overviewOf(steps);
  const redactor = new Redactor(steps, home);
  const approvals = await approvalsOf(home, id, steps);
  const others = all.filter((each) => each !== trace);
  const byPeople = await takeoversDuring(steps, others);
  const typing = byPeople.find(({ args }) => args.masked === true);
  const options = { redactor, approvals, personTypedAt: typing && endOf(typing), running };
  const rows = interleave(nest(steps), byPeople, options);
  const shown = withinLimit(rows);
  const unpictured = await addPictures(shown, home, id);

  const { started = new Date(trace.modifiedMs).toISOString(), last = started } = overview;
  const durationMs = Date.parse(last) - Date.parse(started);
  const unlisted = rows.length - shown.length;
  const notices = [
    running && 'The session was still running when this page was written.',
    unreadable > 0 && `${counted(unreadable, 'line')} of the trace could not be read.`,
    trace.files.length > 1 && 'The trace has reached its size limit, so its start may be missing.',
    unlisted > 0 &&
      `${unlisted} of ${rows.length} steps are left out, to keep this page small. In all, ${overview.errors} of ${counted(overview.steps, 'call')} had errors.`,
    unpictured > 0 && `${counted(unpictured, 'picture')} had been deleted or did not fit.`,
    overview.apps.length > 0 && `Apps: ${overview.apps.join(', ')}.`,
  ];
  const run: RunResult = {
    name: `Session ${id}${unlisted > 0 ? `, of whose ${rows.length} steps these are a part` : ''}`,
    session: true,
    startedAt: started,
    durationMs,
    dryRun: false,
    interrupted: false,
    notices: notices.filter((notice) => notice !== false),
    cases: [
      {
        name: redactor.text(overview.clients.join(', ')) || 'Calls',
        device: overview.devices.join(', ') || undefined,
        status: overview.errors > 0 ? 'failed' : 'passed',
        durationMs,
        steps: shown.map(({ result }) => result),
        retried: [],
        screenErrors: [],
      },
    ],
  };
  return { run, overview, running };
}

function interleave(calls: CallTree[], byPeople: StoredStep[], options: RowOptions): Row[] {
  let waiting = byPeople;
  const rows = calls.flatMap((call) => {
    const start = call.step ? startOf(call.step) : -Infinity;
    const before = waiting.filter((input) => endOf(input) <= start);
    waiting = waiting.slice(before.length);
    return [...(before.length > 0 ? [takeoverRow(before)] : []), ...rowsOf(call, options)];
  });
  return waiting.length > 0 ? [...rows, takeoverRow(waiting)] : rows;
}

function withinLimit(rows: Row[]): Row[] {
  if (rows.length <= KEPT.first + KEPT.last + KEPT.failed) return rows;
  const middle = rows.slice(KEPT.first, -KEPT.last);
  const failed = middle.filter(({ result }) => result.status === 'failed').slice(-KEPT.failed);
  // The picture from before these steps is not on the page, and another must not get their marks.
  for (const { result } of [...failed, ...rows.slice(-KEPT.last, 1 - KEPT.last)]) result.marks = [];
  return [...rows.slice(0, KEPT.first), ...failed, ...rows.slice(-KEPT.last)];
}

/** Failures get theirs first, and then the latest steps. Returns how many are missing. */
async function addPictures(rows: Row[], home: string, id: string): Promise<number> {
  const rank = ({ result }: Row): number => Number(result.status !== 'failed');
  let bytes = 0;
  let missing = 0;
  for (const { step, result } of rows.toReversed().sort((a, b) => rank(a) - rank(b))) {
    if (!step?.screen || !('file' in step.screen)) continue;
    const { file, ...screen } = step.screen;
    const data = bytes < MAX_PICTURE_BYTES ? await readTraceScreen(home, id, file) : undefined;
    if (data) result.screenshot = { data, mimeType: 'image/jpeg', screen, display: step.display };
    else missing++;
    bytes += data?.length ?? 0;
  }
  return missing;
}
