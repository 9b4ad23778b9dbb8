import { quote } from '@thumbwright/core';
import * as z from 'zod';
import { VisionError } from './errors.ts';
import type { Answer } from './types.ts';

/** One provider's address, with the only key that may go there. */
export interface Endpoint {
  url: URL;
  headers: Record<string, string>;
  key: string | undefined;
  /** The variable that holds the key. */
  keyName: string;
  fetch: typeof fetch;
}

export function bearer(key: string | undefined): Record<string, string> {
  return key === undefined ? {} : { authorization: `Bearer ${key}` };
}

/** A count or a cost. An invalid one counts as unknown, so that it does not spoil the answer. */
export const amount = z.number().nonnegative().optional().catch(undefined);

const problem = z.union([
  z.string(),
  z.object({ message: z.string() }).transform((e) => e.message),
]);
const errorBody = z.union([
  z.object({ error: problem }).transform((body) => body.error),
  z.object({ errors: z.array(problem).min(1) }).transform((body) => body.errors.join('; ')),
  z.object({ detail: problem }).transform((body) => body.detail),
  problem,
]);

/** Local servers take stand-in keys such as "none", which an answer may rightly contain. */
const SHORTEST_REAL_KEY = 8;

export function hideKey(text: string, key: string | undefined): string {
  if (key === undefined || key.length < SHORTEST_REAL_KEY) return text;
  return text.replaceAll(key, '[key]').replaceAll(encodeURIComponent(key), '[key]');
}

/** What the server said was wrong, as `: "…"` and without the key. Empty if it said nothing. */
export function serverMessage({ key }: Endpoint, body: unknown): string {
  const message = hideKey(errorBody.safeParse(body).data ?? '', key)
    .replace(/[\w-]+/g, (word) => (word === key ? '[key]' : word))
    .trim();
  return message ? `: ${quote(message, 300)}` : '';
}

/** The body in the provider's documented shape. */
export function parseReply<T>(endpoint: Endpoint, schema: z.ZodType<T>, body: unknown): T {
  const parsed = schema.safeParse(body);
  if (parsed.success) return parsed.data;
  throw noAnswer(endpoint, body, null);
}

/** The error for a reply that came with status 200 and holds an error, or nothing that we know. */
export function noAnswer(endpoint: Endpoint, body: unknown, costUsd: number | null): VisionError {
  return new VisionError(
    `${endpoint.url.host} sent no usable answer${serverMessage(endpoint, body)}`,
    'Check the base URL and the model, then ask again.',
    costUsd,
  );
}

/**
 * The normal stop reasons: that of the chat format and Gemini, Anthropic's two, and those of
 * Together AI, TGI and Cohere.
 */
const FINISHED = /^(stop|end_turn|stop_sequence|eos|eos_token|complete)$/i;
const OUTPUT_LIMIT = /^(length|max_tokens)$/i;

/**
 * The answer, marked if the output limit cut it, or an error that says why there is none. Providers
 * keep adding reasons to refuse and filter, so only a stop that is known to be normal gives an answer.
 */
export function answerOf(
  text: string,
  stopReason: string | undefined,
  costUsd: number | null,
): Answer {
  const cutShort = OUTPUT_LIMIT.test(stopReason ?? '');
  if (stopReason && !cutShort && !FINISHED.test(stopReason)) {
    const cause = `the provider did not let the model finish its answer (stop reason ${quote(stopReason, 60)})`;
    throw new VisionError(cause, 'Reword the question, crop the picture, or use observe.', costUsd);
  }
  // Open models on plain servers put their thinking in the text.
  const answer = text.replace(/^[^]*<\/think>|^\s*<think>[^]*/, '').trim();
  if (answer) return { text: cutShort ? `${answer}…` : answer, costUsd };
  const billed = costUsd ? ', and the call was billed' : '';
  if (cutShort) {
    const cause = `the model reached the output limit before it answered${billed}`;
    throw new VisionError(cause, 'Raise VISION_MAX_TOKENS, since thinking counts too.', costUsd);
  }
  const why = stopReason ? ` (stop reason ${quote(stopReason, 60)})` : '';
  throw new VisionError(
    `the model's answer is empty${why}${billed}`,
    'Reword the question.',
    costUsd,
  );
}
