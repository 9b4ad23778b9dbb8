// What people did during a session. Its own trace does not hold that.
import { join } from 'node:path';
import { parseJson, quote } from '@thumbwright/core';
import { linesOf, readStoredSteps, type StoredStep, type StoredTrace } from '@thumbwright/runtime';
import { endOf, startOf } from './overview.ts';

const PLACES = new Map([
  ['terminal', 'a terminal'],
  ['console', 'the console'],
  ['client', 'the client'],
]);
/** A step's start is worked out from a rounded duration, and its time is taken a moment after its end. */
const ROUNDING_MS = 250;

type AuditLine = Record<string, unknown>;

/** What became of each step that needed approval, from the audit log. */
export async function approvalsOf(
  home: string,
  id: string,
  steps: readonly StoredStep[],
): Promise<Map<StoredStep, string>> {
  const approvals = new Map<StoredStep, string>();
  try {
    for await (const line of linesOf(join(home, 'audit.jsonl'))) {
      const entry = (line.includes(id) && parseJson(line)) as AuditLine | undefined;
      const words = entry?.session === id ? answerIn(entry) : undefined;
      if (!entry || words === undefined) continue;
      const step = stepOf(entry, steps);
      if (step) approvals.set(step, words);
    }
  } catch {
    // A session that changed nothing has no audit log.
  }
  return approvals;
}

function answerIn({ event, by, operator, reason, request }: AuditLine): string | undefined {
  const who = typeof operator === 'string' ? quote(operator, 60) : 'a person';
  const where = `by ${who} in ${PLACES.get(String(by)) ?? 'the console'}`;
  if (event === 'exempt') return `needed no approval: ${String(reason)}`;
  if (event === 'approved') {
    return by === 'model' ? 'confirmed by the agent itself, with no person' : `approved ${where}`;
  }
  // Without a request, the entry is that of a call which was refused.
  if (request === undefined) return undefined;
  if (event === 'granted') return `then approved ${where}`;
  return event === 'declined' ? `then denied ${where}` : undefined;
}

/** An answer comes after the call that asked for it. An approval is logged during the call that uses it. */
function stepOf(
  { tool, time, request }: AuditLine,
  steps: readonly StoredStep[],
): StoredStep | undefined {
  const at = Date.parse(String(time));
  const own = steps.filter((step) => step.tool === tool);
  if (request !== undefined) {
    return own.findLast((step) => step.error?.code === 'APPROVAL_NEEDED' && startOf(step) <= at);
  }
  const next = own.find((step) => endOf(step) >= at && !step.error?.code.startsWith('APPROVAL_'));
  return next && startOf(next) <= at + ROUNDING_MS ? next : undefined;
}

/** The input that people gave at a console to this session's devices, between its first and last step. */
export async function takeoversDuring(
  steps: readonly StoredStep[],
  others: readonly StoredTrace[],
): Promise<StoredStep[]> {
  const [first] = steps;
  const last = steps.at(-1);
  if (!first || !last) return [];
  const devices = new Set(steps.map(({ device }) => device));
  const during: StoredStep[][] = [];
  for (const other of others.filter(({ modifiedMs }) => modifiedMs >= startOf(first))) {
    const found = await readStoredSteps(other, '"operator":true');
    during.push(
      found.steps.filter(
        (step) =>
          step.operator &&
          step.changes &&
          !step.error &&
          step.device !== undefined &&
          devices.has(step.device) &&
          endOf(step) >= startOf(first) &&
          endOf(step) <= endOf(last),
      ),
    );
  }
  return during.flat().sort((a, b) => endOf(a) - endOf(b));
}
