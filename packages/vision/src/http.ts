import { hasCode, messageOf, sleep } from '@thumbwright/core';
import * as z from 'zod';
import { VisionError } from './errors.ts';
import { hideKey, serverMessage, type Endpoint } from './reply.ts';
import type { VisionImage } from './types.ts';

const MAX_REPLY_BYTES = 1 << 20;
const MAX_ATTEMPTS = 3;
const FIRST_PAUSE_MS = 500;
/** The limit for all the pauses of one question, which leaves the last attempt time to answer. */
const MAX_PAUSE_MS = 15_000;

/** The provider itself turned the request down or failed it. 529 is Anthropic's "overloaded". */
const RETRIED = new Set([429, 500, 503, 529]);

/** Failures to connect, which come before any byte of the request is sent. */
const NOT_SENT =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$|CERT|SSL_WRONG|^UNABLE_TO/;

interface HttpReply {
  status: number;
  retryAfter: string | null;
  /** Parsed JSON, or the text when it is not JSON. */
  body: unknown;
}

/** Posts JSON and returns the body of a successful reply. Repeats only what was not billed. */
export async function post(
  endpoint: Endpoint,
  body: object,
  signal: AbortSignal,
): Promise<unknown> {
  const json = JSON.stringify(body);
  let pausedMs = 0;
  for (let attempt = 1; ; attempt++) {
    const reply = await send(endpoint, json, signal);
    if (reply.status >= 200 && reply.status < 300) return reply.body;
    const askedMs = retryAfterMs(reply.retryAfter) ?? retryInfoMs(reply.body);
    const pauseMs = askedMs ?? FIRST_PAUSE_MS * 2 ** (attempt - 1) * (1 + Math.random() / 4);
    pausedMs += pauseMs;
    const failure = statusError(endpoint, reply, askedMs);
    const worthRepeating = RETRIED.has(reply.status) && failure.costUsd === 0;
    if (!worthRepeating || attempt === MAX_ATTEMPTS || pausedMs > MAX_PAUSE_MS) throw failure;
    // If the pause is cut short, the refusal stands, and with it the fact that nothing was billed.
    await sleep(pauseMs, signal).catch(() => Promise.reject(failure));
  }
}

async function send(endpoint: Endpoint, json: string, signal: AbortSignal): Promise<HttpReply> {
  try {
    const response = await endpoint.fetch(endpoint.url, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...endpoint.headers },
      body: json,
      // A redirect would carry the key or the screenshot to a host that nobody chose.
      redirect: 'manual',
      signal,
    });
    const text = await readText(response).catch((error: unknown) => {
      // The status of a refusal says enough without its body.
      if (response.ok) throw error;
      return '';
    });
    const retryAfter = response.headers.get('retry-after');
    return { status: response.status, retryAfter, body: parse(text, endpoint) };
  } catch (error) {
    throw signal.aborted ? error : connectionError(endpoint, error);
  }
}

async function readText(response: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    bytes += chunk.length;
    if (bytes > MAX_REPLY_BYTES) throw new Error('the reply is larger than 1 MB');
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

function parse(text: string, { key }: Endpoint): unknown {
  try {
    return JSON.parse(text, (_name, value: unknown) =>
      typeof value === 'string' ? hideKey(value, key) : value,
    );
  } catch {
    return text;
  }
}

/** The header holds either seconds or a date. */
function retryAfterMs(header: string | null): number | undefined {
  if (!header) return undefined;
  const seconds = Number(header);
  const ms = Number.isNaN(seconds) ? Date.parse(header) - Date.now() : seconds * 1000;
  return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}

const detailsSchema = z.object({ error: z.object({ details: z.array(z.unknown()) }) });
const retryInfoSchema = z.object({
  '@type': z.literal('type.googleapis.com/google.rpc.RetryInfo'),
  retryDelay: z.string().regex(/^\d+(\.\d+)?s$/),
});

/** Gemini puts the delay in the body, as Gemini CLI's googleQuotaErrors.ts reads it. */
function retryInfoMs(body: unknown): number | undefined {
  const details = detailsSchema.safeParse(body).data?.error.details ?? [];
  const info = details.map((each) => retryInfoSchema.safeParse(each).data).find(Boolean);
  return info && Number.parseFloat(info.retryDelay) * 1000;
}

function statusError(
  endpoint: Endpoint,
  reply: HttpReply,
  askedMs: number | undefined,
): VisionError {
  const { status, body } = reply;
  // After a timeout or a gateway's error (502, 504), the model may have done the work all the same.
  const refused = RETRIED.has(status) || (status < 500 && status !== 408);
  const metered = typeof body === 'object' && body !== null && 'usage' in body;
  return new VisionError(
    `${endpoint.url.host} answered HTTP ${status}${serverMessage(endpoint, body)}`,
    hintFor(status, endpoint, askedMs),
    refused && !metered ? 0 : null,
  );
}

function hintFor(status: number, { keyName }: Endpoint, askedMs: number | undefined): string {
  if (askedMs) return `Ask again in ${Math.ceil(askedMs / 1000)} s.`;
  if (status < 400) return 'Redirects are not followed: set the base URL to the final address.';
  if (status === 401 || status === 403) return `Check ${keyName} and what it may access.`;
  if (status === 402) return 'Add credit to the account.';
  if (status === 429) return "Ask again later, or check the account's quota.";
  if (status >= 500 || status === 408) return 'Ask again later.';
  return `Check the base URL, ${keyName}, and that the model exists and takes images.`;
}

/** The original error is left off, because it can hold the request's headers. */
function connectionError(endpoint: Endpoint, error: unknown): VisionError {
  if (hasCode(error, 'CONNECT_FAILED')) {
    const cause = `the request to ${endpoint.url.host} was not sent: ${error.message}`;
    return new VisionError(cause, error.hint, 0);
  }
  const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  const { code = '', syscall } = (cause ?? {}) as Partial<NodeJS.ErrnoException>;
  const notSent = NOT_SENT.test(code) || syscall === 'connect' || messageOf(cause) === 'bad port';
  return new VisionError(
    `the request to ${endpoint.url.host} failed${serverMessage(endpoint, messageOf(cause) || code)}`,
    'Check the base URL and that the server is reachable.',
    notSent ? 0 : null,
  );
}

export function base64({ data }: VisionImage): string {
  return Buffer.from(data).toString('base64');
}

export function dataUri(image: VisionImage): string {
  return `data:${image.mimeType};base64,${base64(image)}`;
}
