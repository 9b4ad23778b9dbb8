import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { VisionError, visionFromEnv } from '@thumbwright/vision';
import { expect, onTestFinished } from 'vitest';

export const KEY = 'sk-test-0123456789/abcdef';
export const image = {
  data: Uint8Array.of(1, 2, 3),
  mimeType: 'image/png',
  width: 500,
  height: 1000,
};

export type Reply = (response: ServerResponse) => void;

export const send =
  (body: unknown, status = 200, headers = {}): Reply =>
  (response) =>
    response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body));

export const completion = (content: unknown, finish_reason = 'stop') => ({
  choices: [{ index: 0, message: { role: 'assistant', content }, finish_reason }],
  usage: { prompt_tokens: 1000, completion_tokens: 100, total_tokens: 1100 },
});

/** A server on loopback that gives each reply in turn, and the last from then on. */
export async function serve(...replies: Reply[]) {
  const requests: { url?: string; headers: IncomingHttpHeaders; body: unknown }[] = [];
  const server = createServer((request, response) => {
    void json(request).then((body) => {
      requests.push({ url: request.url, headers: request.headers, body });
      (replies[requests.length - 1] ?? replies.at(-1))!(response);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests, close };
}

/** The provider with its key set, and pointed at `url`. */
export function visionAt(provider: string, url: string, env = {}, timeoutMs?: number) {
  const variables: Record<string, object> = {
    runware: { RUNWARE_API_KEY: KEY, RUNWARE_BASE_URL: `${url}/v1` },
    openai: { OPENAI_API_KEY: KEY, OPENAI_BASE_URL: `${url}/v1/` },
    openrouter: { OPENROUTER_API_KEY: KEY, OPENROUTER_BASE_URL: url, OPENROUTER_MODEL: 'a/b' },
    'openai-compatible': {
      OPENAI_COMPATIBLE_API_KEY: KEY,
      OPENAI_COMPATIBLE_BASE_URL: `${url}/v1`,
      OPENAI_COMPATIBLE_MODEL: 'local',
    },
    anthropic: { ANTHROPIC_API_KEY: KEY, ANTHROPIC_BASE_URL: url },
    gemini: { GEMINI_API_KEY: KEY, GOOGLE_GEMINI_BASE_URL: url },
  };
  return visionFromEnv(
    { VISION_PROVIDER: provider, ...variables[provider], ...env },
    { timeoutMs },
  )!;
}

export async function failure(work: Promise<unknown>) {
  const error = await work.catch((thrown: unknown) => thrown);
  expect(error).toBeInstanceOf(VisionError);
  return error as VisionError;
}

/** The variables that lead a program to a mock. With `priced`, each completion costs $0.0012. */
export const variablesFor = (mock: { url: string }, priced = false) => ({
  VISION_PROVIDER: 'openai-compatible',
  OPENAI_COMPATIBLE_BASE_URL: `${mock.url}/v1`,
  OPENAI_COMPATIBLE_API_KEY: KEY,
  OPENAI_COMPATIBLE_MODEL: 'local',
  ...(priced && {
    OPENAI_COMPATIBLE_PRICE_PER_1M_INPUT: '1',
    OPENAI_COMPATIBLE_PRICE_PER_1M_OUTPUT: '2',
  }),
});
