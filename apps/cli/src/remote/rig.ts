import {
  badArgument,
  fetchWithProxy,
  hasCode,
  messageOf,
  quote,
  ThumbwrightError,
  type ErrorCode,
} from '@thumbwright/core';
import type { ApprovalRequest } from '@thumbwright/policy';
import type { Settings } from '@thumbwright/settings';

/** A rig answers every call within 45 s. */
const CALL_MS = 60_000;
export const TRANSFER_MS = 600_000;

const CODES: Record<number, ErrorCode> = { 404: 'NOT_FOUND', 413: 'TOO_LARGE' };

/** Requests to the rig that `--server` names. */
export class Rig {
  /** With a closing slash. */
  readonly url: string;
  readonly #token: string | undefined;
  readonly #fetch: typeof fetch;

  constructor({ server, token, env }: Settings) {
    const url = server !== undefined && URL.canParse(server) ? new URL(server) : undefined;
    if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
      const hint = 'Give --server as http://host:port, and any token as --token.';
      throw badArgument('the address of a rig is needed', hint);
    }
    if (token !== undefined && !/^[!-~]+$/.test(token)) {
      const hint = 'Use visible ASCII without spaces.';
      throw badArgument('the token cannot be sent in a header', hint);
    }
    this.url = `${url.origin}${url.pathname.replace(/(\/mcp)?\/?$/, '')}/`;
    this.#token = token;
    // Over plain HTTP, a proxy could read the token and every screen.
    this.#fetch = url.protocol === 'https:' ? fetchWithProxy(env) : fetch;
  }

  /** Throws unless the answer is a success. */
  async request(path: string, init: RequestInit = {}, timeoutMs = CALL_MS): Promise<Response> {
    const headers = new Headers(init.headers);
    if (this.#token !== undefined) headers.set('Authorization', `Bearer ${this.#token}`);
    const signal = AbortSignal.timeout(timeoutMs);
    const response = await this.#fetch(this.url + path, {
      ...init,
      headers,
      signal,
      redirect: 'error',
    }).catch((error: Error) => {
      const cause = `${this.url} did not answer: ${messageOf(error.cause ?? error)}`;
      throw new ThumbwrightError(
        'RIG_FAILED',
        cause,
        error instanceof ThumbwrightError
          ? error.hint
          : 'Check --server, and that the rig is running.',
      );
    });
    if (response.ok) return response;
    const { status } = response;
    const body = (await response.json().catch(() => null)) as {
      error?: { message?: unknown };
    } | null;
    const said =
      typeof body?.error?.message === 'string' ? ` ${quote(body.error.message, 300)}` : '';
    const hint = status === 401 ? 'Set --token or THUMBWRIGHT_TOKEN.' : 'See docs/rigs.md.';
    throw new ThumbwrightError(
      CODES[status] ?? 'RIG_FAILED',
      `the rig answered ${status}${said}`,
      hint,
    );
  }

  /** Makes a request whose answer has no body. False if the rig has nothing at that path. */
  async found(method: string, path: string): Promise<boolean> {
    try {
      await this.request(path, { method });
      return true;
    } catch (error) {
      if (hasCode(error, 'NOT_FOUND')) return false;
      throw error;
    }
  }
}

export interface WaitingCalls {
  pending(): Promise<ApprovalRequest[]>;
  /** False when the request has expired, or was answered meanwhile. */
  answer(request: ApprovalRequest, approve: boolean): Promise<boolean>;
}

/** A rig's approvals. They need an operator's token. */
export function approvalsOnRig(settings: Settings): WaitingCalls {
  const rig = new Rig(settings);
  return {
    pending: async () => (await (await rig.request('approvals')).json()) as ApprovalRequest[],
    answer: ({ id }, approve) =>
      rig.found(approve ? 'POST' : 'DELETE', `approvals/${encodeURIComponent(id)}`),
  };
}
