import { quote, throwIfAborted, ThumbwrightError, withDeadline } from '@thumbwright/core';
import {
  describeSubject,
  type Answer,
  type ApprovalRequest,
  type ApprovalSubject,
} from '@thumbwright/policy';
import type { AskPerson, Policy } from './policy.ts';

/** How long a question stays open. It ends before the call would become a job, since clients tie the question to the call. */
const ASK_TIMEOUT_MS = 40_000;

interface ApprovalOptions {
  confirmed: boolean;
  ask: AskPerson | undefined;
  /** A sentence on how such a call could do without approval. */
  alternative?: string;
  asker: ApprovalSubject['asker'];
  /** Hears the id of a request that now waits for a person. */
  onRequest: (id: string) => void;
  signal: AbortSignal;
}

const AFTER_NO = 'Do not try it another way; ask the user what they want.';

/** Such as `"lab" denied it in the console`. */
export function describeAnswer({ approve, by, operator }: Answer, what = 'it'): string {
  const who = operator === undefined ? 'a person' : quote(operator, 80);
  const where = by === 'console' ? 'the console' : 'a terminal';
  return `${who} ${approve ? 'approved' : 'denied'} ${what} in ${where}`;
}

/** Gives a person's answer and logs it. False when the request has expired, or was answered meanwhile. */
export async function answerRequest(
  { approvals, audit }: Pick<Policy, 'approvals' | 'audit'>,
  request: ApprovalRequest,
  answer: Answer,
): Promise<boolean> {
  if (!(await approvals.answer(request, answer))) return false;
  const { id, tool, device, requester, asker } = request;
  const { approve, by, operator } = answer;
  // The call's own entries hold its arguments, with the secrets masked.
  const call = { session: asker?.session, requester, tool, device, args: {} };
  audit.add({ event: approve ? 'granted' : 'declined', ...call, request: id, by, operator });
  return true;
}

/** Uses up a yes from the console or a terminal, and throws a no. */
async function collectAnswer(
  approvals: Policy['approvals'],
  subject: ApprovalSubject,
): Promise<Pick<Answer, 'by' | 'operator'> | undefined> {
  const given = await approvals.collect(subject);
  if (!given || given.approve) return given && { by: given.by, operator: given.operator };
  const hint = `${AFTER_NO} If they say that it was a mistake, the same call asks again in a minute.`;
  throw new ThumbwrightError('APPROVAL_DECLINED', describeAnswer(given), hint);
}

/** Uses up an approval and says who gave it, or else throws the preview. */
export async function obtainApproval(
  subject: ApprovalSubject,
  { approval, approvals, approvalTimeoutMs, remote }: Policy,
  { confirmed, ask, alternative, asker, onRequest, signal }: ApprovalOptions,
): Promise<{ by: Answer['by'] | 'client' | 'model'; operator?: string }> {
  const needed = (how: string): ThumbwrightError => {
    const cause = 'this cannot be undone, so it needs approval';
    const hint = alternative ? `${how} ${alternative}` : how;
    return new ThumbwrightError('APPROVAL_NEEDED', cause, hint, {
      details: describeSubject(subject),
    });
  };
  const given = await collectAnswer(approvals, subject);
  if (given) return given;
  const request = async (): Promise<string> => {
    const id = await approvals.request({ ...subject, asker }, approvalTimeoutMs);
    onRequest(id);
    return id;
  };
  if (approval === 'model') {
    if (confirmed && (await approvals.take(subject, 'asked'))) return { by: 'model' };
    await request();
    throw needed('If the user wants this, repeat the same call with confirm=true.');
  }
  if (ask) {
    const question = describeSubject(subject).join('\n');
    const timeoutMs = Math.min(ASK_TIMEOUT_MS, approvalTimeoutMs);
    const answer = await withDeadline({ what: 'the user', timeoutMs, signal }, (waiting) =>
      ask(question, waiting),
    ).catch(() => undefined);
    throwIfAborted(signal);
    // An earlier try may have left a request, which a person can have answered meanwhile.
    if (answer !== undefined) await approvals.take(subject, 'asked');
    if (answer === false) {
      await approvals.take(subject, 'granted');
      throw new ThumbwrightError('APPROVAL_DECLINED', 'the user said no', AFTER_NO);
    }
    const meanwhile = await collectAnswer(approvals, subject);
    if (meanwhile) return meanwhile;
    if (answer) return { by: 'client' };
  }
  const id = await request();
  const how = remote
    ? `Ask the rig's operator to approve ${id} in the console`
    : `Ask the user to run \`thumbwright approve ${id}\` in their own terminal`;
  throw needed(`${how}, then repeat the same call.`);
}
