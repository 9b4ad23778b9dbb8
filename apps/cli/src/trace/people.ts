// What people did during a session. Its own trace does not hold that.
import { join } from 'node:path';
import { parseJson } from '@thumbwright/core';
import { linesOf, readStoredSteps, type StoredStep, type StoredTrace } from '@thumbwright/runtime';
import { endOf, startOf } from './overview.ts';

const APPROVERS = new Map([
  ['terminal', 'approved by a person, in a terminal or the console'],
  ['client', 'approved by a person, in the client'],
  ['model', 'confirmed by the agent itself, with no person'],
]);

/** How each step that needed approval got it, from the audit log. */
export async function approvalsOf(
  home: string,
  id: string,
  steps: readonly StoredStep[],
): Promise<Map<StoredStep, string>> {
  const approvals = new Map<StoredStep, string>();
  try {
    for await (const line of linesOf(join(home, 'audit.jsonl'))) {
      if (!line.includes(id) || !/"(approved|exempt)"/.test(line)) continue;
      const entry = (parseJson(line) ?? {}) as Record<string, unknown>;
      const { event, session, tool, by, reason } = entry;
      if (session !== id || (event !== 'approved' && event !== 'exempt')) continue;
      const at = Date.parse(String(entry.time));
      // The approval is logged during its call, so that is the next of its tool to end.
      const step = steps.find(
        (each) =>
          each.tool === tool && endOf(each) >= at && !approvals.has(each) && !wasRefused(each),
      );
      const how = event === 'exempt' ? `needed no approval: ${reason}` : APPROVERS.get(String(by));
      if (step && startOf(step) <= at + ROUNDING_MS) approvals.set(step, how ?? 'approved');
    }
  } catch {
    // A session that changed nothing has no audit log.
  }
  return approvals;
}

/** A step's start is worked out from a rounded duration, and its time is taken a moment after its end. */
const ROUNDING_MS = 250;

const wasRefused = ({ error }: StoredStep): boolean => error?.code.startsWith('APPROVAL_') === true;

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
