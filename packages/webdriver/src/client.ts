import {
  createMasker,
  withoutLogin,
  type Capabilities,
  type OpenOptions,
} from '@thumbwright/browser';
import {
  abortable,
  fetchWithProxy,
  hasCode,
  isRecord,
  messageOf,
  parseJson,
  quote,
  throwIfAborted,
  ThumbwrightError,
  withDeadline,
  type ErrorCode,
} from '@thumbwright/core';

const COMMAND_MS = 40_000;
/** A hub may queue the request, and then install an app. */
const OPEN_MS = 300_000;
/** Closing has to fit in the time that the process gives itself to end. */
const CLOSE_MS = 4000;
const MAX_ANSWER_BYTES = 64_000_000;

const REOPEN = 'Call start_session again.';
const NOT_OFFERED: [ErrorCode, string] = [
  'UNSUPPORTED',
  'Its driver does not offer this; do it another way.',
];
const ERRORS = new Map<string, [ErrorCode, string]>([
  ['invalid session id', ['CONNECTION_LOST', `The hub has ended the session. ${REOPEN}`]],
  [
    'session not created',
    ['CONNECT_FAILED', 'Check the capabilities against what the hub offers.'],
  ],
  ['unknown command', NOT_OFFERED],
  ['unknown method', NOT_OFFERED],
  ['unsupported operation', NOT_OFFERED],
  ['timeout', ['TIMEOUT', 'Observe, then try again.']],
  ['script timeout', ['TIMEOUT', 'Observe, then try again.']],
  ['unable to capture screen', ['CAPTURE_FAILED', 'Use observe.']],
]);

/** Whether an error has one of these WebDriver names, such as `no such alert`. */
export const hasWebDriverError = (error: unknown, ...names: string[]): boolean =>
  error instanceof ThumbwrightError && names.includes(String(error.cause));

/** A handler for `catch` that ignores the WebDriver error of this name, and throws any other. */
export function ignoring(name: string): (error: unknown) => void {
  return (error) => {
    if (!hasWebDriverError(error, name)) throw error;
  };
}

interface Request {
  method: 'GET' | 'POST' | 'DELETE';
  path: string;
  body?: object;
  timeoutMs?: number;
  signal?: AbortSignal;
}

/** The client for one W3C WebDriver session. Its errors never hold the hub's credentials. */
export class WebDriverClient {
  /** The capabilities as the hub granted them. */
  granted: Capabilities = {};
  readonly mask: (text: string) => string;
  readonly #url: URL;
  readonly #headers: Record<string, string>;
  readonly #fetch: typeof fetch;
  #path = '';
  #closing: Promise<void> | undefined;

  private constructor(hub: URL, capabilities: Capabilities, env?: NodeJS.ProcessEnv) {
    this.#fetch = fetchWithProxy(env);
    ({ url: this.#url, headers: this.#headers } = withoutLogin(hub));
    this.mask = createMasker(hub, capabilities);
  }

  static async open(
    hub: URL,
    capabilities: Capabilities,
    { signal, env }: Pick<OpenOptions, 'signal' | 'env'>,
  ): Promise<WebDriverClient> {
    throwIfAborted(signal);
    const client = new WebDriverClient(hub, capabilities, env);
    const opening = client.#create(capabilities);
    try {
      await abortable(opening, signal);
      return client;
    } catch (error) {
      // Hanging up would not stop the hub, which would then keep a browser for nobody.
      const undone = opening.then(() => client.close()).catch(() => undefined);
      await abortable(undone, AbortSignal.timeout(CLOSE_MS)).catch(() => undefined);
      throw error;
    }
  }

  get(path: string, signal?: AbortSignal): Promise<unknown> {
    return this.#send({ method: 'GET', path, signal });
  }

  post(path: string, body: object, signal?: AbortSignal): Promise<unknown> {
    return this.#send({ method: 'POST', path, body, signal });
  }

  delete(path: string, signal?: AbortSignal): Promise<unknown> {
    return this.#send({ method: 'DELETE', path, signal });
  }

  execute(
    script: string,
    args: unknown[],
    signal?: AbortSignal,
    timeoutMs?: number,
  ): Promise<unknown> {
    const body = { script, args };
    return this.#send({ method: 'POST', path: '/execute/sync', body, signal, timeoutMs });
  }

  async screenshot(signal?: AbortSignal): Promise<Uint8Array> {
    return Buffer.from(String(await this.get('/screenshot', signal)), 'base64');
  }

  /** Ends the session. It never fails, as an unreachable hub ends it by its own idle limit. */
  close(): Promise<void> {
    const done = (): void => undefined;
    return (this.#closing ??= this.#send({ method: 'DELETE', path: '' }).then(done, done));
  }

  async #create(alwaysMatch: Capabilities): Promise<void> {
    const body = { capabilities: { alwaysMatch, firstMatch: [{}] } };
    const answer = await this.#send({
      method: 'POST',
      path: '/session',
      body,
      timeoutMs: OPEN_MS,
    }).catch((error: unknown) => {
      if (!hasCode(error, 'UNSUPPORTED', 'COMMAND_FAILED', 'CONNECTION_LOST')) throw error;
      const hint = hasWebDriverError(error, 'unknown command', 'HTTP 404')
        ? 'Check the path of the url: some hubs end in /wd/hub, and Appium 2 and later do not.'
        : hasWebDriverError(error, 'HTTP 401', 'HTTP 403')
          ? 'Check the user and key.'
          : 'Check that the hub is running, and its url and capabilities.';
      // A proxy that cannot or may not reach a plain HTTP hub answers in its place.
      const proxy = hasWebDriverError(error, 'HTTP 403', 'HTTP 502', 'HTTP 503', 'HTTP 504')
        ? ' If HTTP_PROXY is set, the answer may be from that proxy: add the hub to NO_PROXY.'
        : '';
      throw new ThumbwrightError('CONNECT_FAILED', error.message, hint + proxy);
    });
    if (!isRecord(answer) || typeof answer.sessionId !== 'string') {
      const cause = `${this.#url.host} answered with no session`;
      throw new ThumbwrightError(
        'CONNECT_FAILED',
        cause,
        'Give the url of a W3C WebDriver server.',
      );
    }
    this.#path = `/session/${encodeURIComponent(answer.sessionId)}`;
    this.granted = isRecord(answer.capabilities) ? answer.capabilities : {};
  }

  #send({ method, path, body, timeoutMs = COMMAND_MS, signal }: Request): Promise<unknown> {
    const url = new URL(this.#url);
    url.pathname = url.pathname.replace(/\/+$/, '') + this.#path + path;
    const headers = { ...this.#headers, 'content-type': 'application/json; charset=utf-8' };
    return withDeadline({ what: `the hub at ${url.host}`, timeoutMs, signal }, async (scoped) => {
      let response: Response;
      let text: string;
      try {
        // A redirect could lead to a host that nobody allowed.
        response = await this.#fetch(url, {
          method,
          headers,
          body: body && JSON.stringify(body),
          redirect: 'manual',
          signal: scoped,
        });
        text = await textOf(response);
      } catch (error) {
        throwIfAborted(scoped);
        if (error instanceof ThumbwrightError) throw error;
        const why = this.mask(messageOf((error instanceof Error && error.cause) || error));
        const cause = `the hub at ${url.host} cannot be reached: ${quote(why, 200)}`;
        throw new ThumbwrightError('CONNECTION_LOST', cause, `Check that it is running. ${REOPEN}`);
      }
      const answer = parseJson(text);
      if (response.ok && isRecord(answer)) return answer.value;
      throw this.#failure(response.status, isRecord(answer) ? answer.value : undefined);
    });
  }

  #failure(status: number, value: unknown): ThumbwrightError {
    const { error, message } = isRecord(value) ? value : {};
    const name = typeof error === 'string' ? this.mask(error) : `HTTP ${status}`;
    const [code, hint] = ERRORS.get(name) ?? ['COMMAND_FAILED', 'Observe, then try again.'];
    const words = this.mask(typeof message === 'string' ? message : name)
      .replace(/\s*(\(Session info:|Build info:|Host info:|Stacktrace:)[^]*/, '')
      // Appium puts the whole of an adb command before what it printed, which would then be cut off.
      .replace(/^[^]*?Error executing adbExec[^]*?; Command output: /, '')
      .replace(/\s+/g, ' ');
    const cause = `the hub at ${this.#url.host} answered ${quote(words, 400)}`;
    return new ThumbwrightError(code, cause, hint, { cause: name });
  }
}

async function textOf({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    if ((size += chunk.length) > MAX_ANSWER_BYTES) {
      const cause = `the hub's answer is over ${MAX_ANSWER_BYTES} bytes`;
      throw new ThumbwrightError('TOO_LARGE', cause, 'Check that the url is a WebDriver server.');
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}
