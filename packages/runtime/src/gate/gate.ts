import type { AndroidDriver } from '@thumbwright/android';
import { asError, throwIfAborted, type ErrorCode } from '@thumbwright/core';
import { denied, digestJson, type AuditEntry } from '@thumbwright/policy';
import type { Report } from '../report.ts';
import type { Step } from '../session/trace.ts';
import type { Call, Context, DeviceContext } from '../tool.ts';
import { describeAnswer, obtainApproval } from './approval.ts';
import { checkFrontApp, checkNamedApps, reachesFrontApp } from './apps.ts';
import { changesDevice } from './effects.ts';
import { afterPersonInput } from './person-input.ts';
import { checkNoPoints } from './points.ts';
import type { AskPerson, Policy } from './policy.ts';

const REFUSALS: Partial<Record<ErrorCode, AuditEntry['event']>> = {
  POLICY_DENIED: 'refused',
  APPROVAL_NEEDED: 'previewed',
  APPROVAL_DECLINED: 'declined',
};

/** Holds every call, and every step of one, to the operator's policy. */
export class Gate {
  readonly #policy: Policy;
  readonly #session: string;
  readonly #began = Date.now();
  /** This session's requests for approval whose answers it has not been told, by their subject's digest. */
  readonly #asked = new Map<string, { id: string; tool: string; expires: number }>();

  constructor(policy: Policy, session: string) {
    this.#policy = policy;
    this.#session = session;
  }

  /** Refuses a call that could never be allowed, whatever is on the screen and whoever approves. */
  check(call: Call): Call {
    const { tool, args } = call;
    const policy = this.#policy;
    try {
      if (policy.readOnly && changesDevice(tool)) {
        const cause = `${tool.name} can change the device, and --read-only is set`;
        throw denied(cause, 'Use the tools that read, or ask the operator.');
      }
      if (!policy.points) checkNoPoints(call);
      tool.permit?.(args, policy);
      checkNamedApps(call, policy.allowApps);
      return call;
    } catch (error) {
      throw notSent(call, error);
    }
  }

  /**
   * The only place where a handler is called. Input goes out in the order of the calls, so nothing
   * is awaited on the way to it, except an approval and the clipboard's queue, which keeps that order.
   */
  async run(call: Call, context: Context | DeviceContext, ask?: AskPerson): Promise<Report> {
    const { tool, args } = this.check(call);
    const preview = tool.irreversible?.(args, this.#policy);
    if (preview !== undefined && this.#policy.approval !== 'auto') {
      await this.#approve(call, preview, context, ask).catch((error: unknown) => {
        throw notSent(call, error);
      });
    }
    if (!tool.onDevice) return tool.run(args, context);
    const { clipboards, requester: token } = this.#policy;
    const { device, android, session, signal } = context as DeviceContext;
    const { id } = device.driver;
    // Only devices on adb are leased. A browser or a hub's session belongs to one client.
    if (clipboards && token !== undefined && session.leased.leases.holderOf(id)) {
      const driver = async (): Promise<AndroidDriver> => (await android()).driver(id);
      const { usesClipboard } = tool;
      const use = { token, id, driver, usesClipboard, changesDevice: changesDevice(tool) };
      await clipboards.admit(use, signal).catch((error: unknown) => {
        throw notSent(call, error);
      });
    }
    // Input is marked as it goes out, since it may yet be refused.
    if (tool.effect === 'change') session.published.markAction(id);
    const watching = this.#watchingInput(call, context as DeviceContext);
    return afterPersonInput({ tool, args }, watching, this.#began, (all) =>
      tool.run(all, watching),
    );
  }

  /** A note for each request that a person has answered since the last reply. */
  async takeAnswers(): Promise<string[]> {
    const notes = [];
    for (const [key, { id, tool, expires }] of this.#asked) {
      const answer = await this.#policy.approvals.answerTo(id);
      if (!answer && expires > Date.now()) continue;
      if (!this.#asked.delete(key) || !answer) continue;
      const next = answer.approve ? 'repeat the same call to make it' : 'do not try it another way';
      notes.push(`${describeAnswer(answer, `${tool} (${id})`)}; ${next}`);
    }
    return notes;
  }

  /** Logs a call that has ended, unless all it did was read. */
  record({ tool }: Call, step: Step): void {
    const { error } = step;
    const refusal = error && REFUSALS[error.code as ErrorCode];
    if (!refusal && tool.effect === 'read') return;
    const event = refusal ?? (error ? 'failed' : 'done');
    const { audit, requester } = this.#policy;
    audit.add({ event, session: this.#session, requester, ...step });
  }

  async #approve(
    { tool, args: given }: Call,
    effect: string,
    context: Context | DeviceContext,
    ask: AskPerson | undefined,
  ): Promise<void> {
    const { signal, session } = context;
    // The device counts as it was resolved, whether or not the call named it.
    const { confirm, device: _named, ...args } = given;
    const device = 'device' in context ? context.device.driver.id : undefined;
    const { requester, audit } = this.#policy;
    const entry = {
      session: this.#session,
      requester,
      tool: tool.name,
      device,
      args: tool.traced?.(args, {}) ?? args,
    };
    const found = tool.onDevice
      ? await tool.exemption?.(args, context as DeviceContext)
      : undefined;
    if (found && 'reason' in found) return audit.add({ event: 'exempt', ...entry, ...found });
    const preview = found?.preview ?? effect;
    const shown = tool.previewed && { args: tool.previewed(args), argsDigest: digestJson(args) };
    const subject = { tool: tool.name, device, args, ...shown, preview, requester };
    const expires = Date.now() + 2 * this.#policy.approvalTimeoutMs;
    const key = digestJson(subject);
    // This call gets any answer itself. A later one to the same subject may be another session's.
    this.#asked.delete(key);
    const answer = await obtainApproval(subject, this.#policy, {
      confirmed: confirm === true,
      ask,
      alternative: found?.hint,
      asker: { session: session.id, name: session.leased.name, client: session.client },
      onRequest: (id) => this.#asked.set(key, { id, tool: tool.name, expires }),
      signal,
    });
    audit.add({ event: 'approved', ...entry, ...answer });
    throwIfAborted(signal);
  }

  /**
   * Checks the app in front at the last moment, in the input queue, because input ahead of it may
   * change the app. Input that passes is marked for the console.
   */
  #watchingInput(call: Call, context: DeviceContext): DeviceContext {
    const { allowApps } = this.#policy;
    const { device, session, signal } = context;
    const checksFront = allowApps.length > 0 && reachesFrontApp(call);
    const onSend = async (display: number): Promise<void> => {
      if (checksFront) await checkFrontApp(device, display, allowApps, signal);
      await context.onSend?.(display);
      session.published.markAction(device.driver.id);
    };
    return { ...context, onSend };
  }
}

function notSent({ tool }: Call, thrown: unknown): Error {
  const error = asError(thrown);
  if (changesDevice(tool)) error.delivery = 'not_sent';
  return error;
}
