// The requests of suites and flows. fetch is not used, as it merges repeated headers its own way.
import { request as plain, type IncomingMessage } from 'node:http';
import { request as secure } from 'node:https';
import { brotliDecompressSync, inflateRawSync, unzipSync } from 'node:zlib';
import { messageOf, throwIfAborted, ThumbwrightError } from '@thumbwright/core';
import type { HostAccess } from '../host.ts';

const MAX_BYTES = 5_000_000;
const MAX_REDIRECTS = 5;
const DEFAULT_HEADERS = { accept: '*/*', 'accept-encoding': 'gzip', 'user-agent': 'thumbwright' };

export interface HttpRequest {
  method: string;
  headers: Record<string, string>;
  body?: string | URLSearchParams | FormData;
}

export interface HttpResponse {
  status: number;
  /** By their names in lower case. The values of a repeated header are joined with commas. */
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
    if (error instanceof ThumbwrightError) throw error;
    // A name with several addresses fails once for each.
    const first: unknown = error instanceof AggregateError ? error.errors[0] : error;
    const cause = first instanceof TypeError ? 'the request is not valid' : messageOf(first);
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
  const response = await open(url, request, signal);
  const { statusCode: status = 0, headers, headersDistinct } = response;
  try {
    if (status < 300 || status >= 400 || headers.location === undefined) {
      const joined = Object.entries(headersDistinct).map(
        ([name, values = []]) => [name, values.join(',')] as const,
      );
      return { status, headers: Object.fromEntries(joined), text: await readText(response, url) };
    }
  } finally {
    response.destroy();
  }
  const next = httpUrl(headers.location, url);
  if (!next) throw apiFailed(`${url.origin} redirects to an address that is not plain http(s)`);
  if (redirects === MAX_REDIRECTS) throw apiFailed(`${url.origin} redirects too often`);
  // Credentials stay with the server that they were written for.
  const own = next.origin === url.origin;
  const method = request.method === 'HEAD' ? 'HEAD' : 'GET';
  const again = own && status >= 307 ? request : { method, headers: own ? request.headers : {} };
  return follow(next, again, host, signal, redirects + 1);
}

async function open(
  url: URL,
  { method, headers: given, body }: HttpRequest,
  signal: AbortSignal,
): Promise<IncomingMessage> {
  const headers = new Headers(given);
  const encoded = new Response(body);
  const bytes = Buffer.from(await encoded.arrayBuffer());
  // Only the encoder knows the boundary between the parts of a form.
  if (body instanceof FormData)
    headers.set('content-type', encoded.headers.get('content-type') ?? '');
  if (body === undefined) headers.delete('content-length');
  else headers.set('content-length', String(bytes.length));
  // A server may close an idle connection just as it is used again.
  const all = { ...DEFAULT_HEADERS, ...Object.fromEntries(headers), connection: 'close' };
  return new Promise((resolve, reject) => {
    const start = url.protocol === 'https:' ? secure : plain;
    start(url, { method, headers: all, signal }, resolve).on('error', reject).end(bytes);
  });
}

async function readText(response: IncomingMessage, url: URL): Promise<string> {
  const tooLarge = (): ThumbwrightError => apiFailed(`${url.origin} answered with over 5 MB`);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_BYTES) throw tooLarge();
    chunks.push(chunk);
  }
  let bytes: Buffer = Buffer.concat(chunks);
  const encodings = (response.headers['content-encoding'] ?? '').toLowerCase().split(',');
  try {
    for (const encoding of encodings.toReversed()) bytes = decompressed(bytes, encoding.trim());
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE' ? tooLarge() : error;
  }
  const latin = /charset="?(iso-8859-1|latin1)\b/i.test(response.headers['content-type'] ?? '');
  return latin ? bytes.toString('latin1') : new TextDecoder().decode(bytes);
}

function decompressed(bytes: Buffer, encoding: string): Buffer {
  const limit = { maxOutputLength: MAX_BYTES };
  // An answer to HEAD, or a 204, may name an encoding and have no body.
  if (bytes.length === 0) return bytes;
  if (encoding === 'br') return brotliDecompressSync(bytes, limit);
  // Some servers leave out zlib's header, which starts with 8 in its low four bits.
  if (encoding === 'deflate' && (bytes.readUInt8(0) & 0x0f) !== 8)
    return inflateRawSync(bytes, limit);
  return /^((x-)?gzip|deflate)$/.test(encoding) ? unzipSync(bytes, limit) : bytes;
}
