// The requests of suites and flows.
import {
  fetchWithProxy,
  hasCode,
  messageOf,
  throwIfAborted,
  ThumbwrightError,
} from '@thumbwright/core';
import type { HostAccess } from '../host.ts';

const MAX_BYTES = 5_000_000;
const MAX_REDIRECTS = 5;

export interface HttpRequest {
  method: string;
  headers: Record<string, string>;
  body?: string | URLSearchParams | FormData;
}

export interface HttpResponse {
  status: number;
  /** By their names in lower case. The values of a repeated header are joined with ", ". */
  headers: Record<string, string>;
  text: string;
}

export const apiFailed = (cause: string): ThumbwrightError =>
  new ThumbwrightError('API_FAILED', cause, 'Check the server and the API definition.');

/** Undefined unless the text is an http(s) address with no user in it. */
export function httpUrl(text: string, base?: URL): URL | undefined {
  const url = URL.canParse(text, base?.href) ? new URL(text, base) : undefined;
  return url && /^https?:$/.test(url.protocol) && !url.username && !url.password ? url : undefined;
}

/** A request as reports name it. The query string is left out, as it may hold a secret. */
export const describeRequest = (method: string, url: URL): string =>
  `${method} ${url.origin}${url.pathname}`;

/** Follows redirects, each of which must lead to an allowed host. No error quotes a header or a body. */
export async function send(
  url: URL,
  request: HttpRequest,
  host: HostAccess,
  signal: AbortSignal,
): Promise<HttpResponse> {
  try {
    return await follow(url, request, host, signal, 0);
  } catch (error) {
    throwIfAborted(signal);
    if (hasCode(error, 'CONNECT_FAILED')) {
      const cause = `${describeRequest(request.method, url)} failed: ${error.message}`;
      throw new ThumbwrightError('API_FAILED', cause, error.hint);
    }
    if (error instanceof ThumbwrightError) throw error;
    // fetch's own message may quote a header. A name with several addresses fails once for each.
    const inner = error instanceof Error ? error.cause : undefined;
    const first: unknown = inner instanceof AggregateError ? inner.errors[0] : inner;
    const cause = first ? messageOf(first) : 'the request is not valid';
    throw apiFailed(`${describeRequest(request.method, url)} failed: ${cause}`);
  }
}

async function follow(
  url: URL,
  request: HttpRequest,
  host: HostAccess,
  signal: AbortSignal,
  redirects: number,
): Promise<HttpResponse> {
  host.checkUrl(url);
  // fetch would call a text text/plain, where Maestro names no type.
  const body = typeof request.body === 'string' ? Buffer.from(request.body) : request.body;
  const headers = new Headers(request.headers);
  // Only fetch knows a body's length, and the boundary between the parts of a form.
  headers.delete('content-length');
  if (body instanceof FormData) headers.delete('content-type');
  const fetch = host.fetch ?? fetchWithProxy();
  const response = await fetch(url, { ...request, headers, body, redirect: 'manual', signal });
  const { status } = response;
  const location = response.headers.get('location');
  if (status < 300 || status >= 400 || location === null)
    return { status, headers: headersOf(response), text: await readText(response, url) };
  await response.body?.cancel();
  const next = httpUrl(location, url);
  if (!next) throw apiFailed(`${url.origin} redirects to an address that is not plain http(s)`);
  if (redirects === MAX_REDIRECTS) throw apiFailed(`${url.origin} redirects too often`);
  // Credentials stay with the server that they were written for.
  const own = next.origin === url.origin;
  const method = request.method === 'HEAD' ? 'HEAD' : 'GET';
  const again = own && status >= 307 ? request : { method, headers: own ? request.headers : {} };
  return follow(next, again, host, signal, redirects + 1);
}

/** Iterating gives each set-cookie apart, and `get` joins them. */
const headersOf = ({ headers }: Response): Record<string, string> =>
  Object.fromEntries([...headers.keys()].map((name) => [name, headers.get(name) ?? '']));

async function readText({ body }: Response, url: URL): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > MAX_BYTES) throw apiFailed(`${url.origin} answered with over 5 MB`);
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}
