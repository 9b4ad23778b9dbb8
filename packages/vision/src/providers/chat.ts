import type { Size } from '@thumbwright/core';
import * as z from 'zod';
import { dataUri, post } from '../http.ts';
import { costOf, patches, type Prices } from '../pricing.ts';
import { amount, answerOf, noAnswer, parseReply, type Endpoint } from '../reply.ts';
import type { VisionProvider } from '../types.ts';

const usageSchema = z.object({
  prompt_tokens: amount,
  completion_tokens: amount,
  total_tokens: amount,
  prompt_tokens_details: z.object({ cache_write_tokens: amount }).nullish(),
  cost: amount,
  is_byok: z.boolean().nullish(),
  cost_details: z.object({ upstream_inference_cost: amount }).nullish(),
});

const part = z.object({
  type: z.string().optional(),
  text: z.string().optional(),
  refusal: z.string().nullish(),
});
const choiceSchema = z.object({
  message: z
    .object({
      content: z.union([z.string(), z.array(part)]).nullish(),
      refusal: z.string().nullish(),
    })
    .nullish(),
  finish_reason: z.string().nullish(),
  native_finish_reason: z.string().nullish().catch(undefined),
  error: z.unknown().optional(),
});

/** OpenRouter passes the upstream's own stop reason beside its own, which may say only "stop". */
const UPSTREAM_REFUSAL = /refus|filter|safety|recitation|block|prohibited|spii|guardrail/i;

const replySchema = z.object({
  choices: z.array(choiceSchema).optional().catch(undefined),
  usage: usageSchema.optional().catch(undefined),
  error: z.unknown().optional(),
});

export interface ChatOptions {
  endpoint: Endpoint;
  model: string;
  /** OpenAI's reasoning models reject `max_tokens`, and some other servers know nothing else. */
  limitField: 'max_tokens' | 'max_completion_tokens';
  prices?: Prices;
  /** Further fields of the request. */
  fields?: object;
}

/** The chat completions format, which OpenAI defined and most others accept. */
export function chatProvider(options: ChatOptions): VisionProvider {
  const { endpoint, model, limitField, prices, fields } = options;
  return async ({ image, prompt, maxTokens, signal }) => {
    const content = [
      { type: 'image_url', image_url: { url: dataUri(image) } },
      { type: 'text', text: prompt },
    ];
    const messages = [{ role: 'user', content }];
    const request = { model, messages, [limitField]: maxTokens, ...fields };
    const body = await post(endpoint, request, signal);
    const { choices, usage = {}, error } = parseReply(endpoint, replySchema, body);
    const costUsd = billedUsd(usage) ?? tokensUsd(usage, prices);

    // OpenRouter sends its 200 before the model has finished, so failures come inside one.
    const choice = choices?.[0];
    if (error || !choice) throw noAnswer(endpoint, body, costUsd);
    if (choice.error || choice.finish_reason === 'error') throw noAnswer(endpoint, choice, costUsd);
    const refusal = refusalIn(choice.message);
    if (refusal) throw noAnswer(endpoint, refusal, costUsd);
    const native = choice.native_finish_reason ?? '';
    const stopReason = UPSTREAM_REFUSAL.test(native) ? native : choice.finish_reason;
    return answerOf(textOf(choice.message?.content ?? ''), stopReason ?? undefined, costUsd);
  };
}

/** The most that an OpenAI model charges for an image. */
export function openAiImageTokens(model: string, size: Size): number {
  // Older models charge by the tile, for eight tiles at most, and gpt-4o-mini 33 times as much.
  if (model.includes('4o-mini')) return 2833 + 8 * 5667;
  // Newer ones charge by the patch, times a factor whose highest published value is 2.46.
  return Math.max(85 + 8 * 170, patches(size, 32) * 2.46);
}

type Usage = z.infer<typeof usageSchema>;

function refusalIn(message: z.infer<typeof choiceSchema>['message']): string | undefined {
  const parts = Array.isArray(message?.content) ? message.content : [];
  return [message, ...parts].map((each) => each?.refusal).find(Boolean) ?? undefined;
}

function textOf(content: string | z.infer<typeof part>[]): string {
  if (typeof content === 'string') return content;
  return content.map(({ type = 'text', text = '' }) => (type === 'text' ? text : '')).join('');
}

/** OpenRouter's own figure. With the user's own upstream key, `cost` is only its fee. */
function billedUsd({ cost, is_byok, cost_details }: Usage): number | undefined {
  if (cost === undefined) return undefined;
  return cost + (is_byok ? (cost_details?.upstream_inference_cost ?? 0) : 0);
}

function tokensUsd(usage: Usage, prices: Prices | undefined): number | null {
  const { prompt_tokens: prompt = 0, completion_tokens: completion, total_tokens: total } = usage;
  // OpenAI charges a quarter more for the tokens that it writes to its prompt cache.
  const input = prompt + (usage.prompt_tokens_details?.cache_write_tokens ?? 0) / 4;
  // Some servers count thinking in the total only.
  const output = total === undefined ? completion : Math.max(completion ?? 0, total - prompt);
  return costOf(prices, input, output);
}
