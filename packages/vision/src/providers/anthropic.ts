import * as z from 'zod';
import { base64, post } from '../http.ts';
import { costOf, estimator, patches, pricingFrom, type Prices } from '../pricing.ts';
import { amount, answerOf, noAnswer, parseReply } from '../reply.ts';
import { anthropicThinking } from '../thinking.ts';
import type { ProviderFactory, VisionProvider } from '../types.ts';
import { appendPath, baseUrlFrom, keyFrom, optional } from '../variables.ts';

const PRICES = new Map<string, Prices>([
  ['claude-haiku-5-5', { input: 0.1, output: 0.5 }],
  ['claude-haiku-4-5', { input: 1, output: 5 }],
]);

const replySchema = z.object({
  content: z.array(z.object({ type: z.string(), text: z.string().optional() })).nullish(),
  stop_reason: z.string().nullish(),
  // `output_tokens` includes thinking.
  usage: z.object({ input_tokens: amount, output_tokens: amount }).nullish(),
});

export const anthropic: ProviderFactory = (env, fetcher) => {
  const keyName = 'ANTHROPIC_API_KEY';
  const key = keyFrom(env, keyName);
  // Not ANTHROPIC_MODEL, which names the coding agent's own model and reaches us through it.
  const model = optional(env, 'ANTHROPIC_VISION_MODEL') ?? 'claude-haiku-5-5';
  const base = baseUrlFrom(env, 'ANTHROPIC_BASE_URL', 'https://api.anthropic.com');
  const { prices, missingPrice } = pricingFrom(env, 'ANTHROPIC', base, PRICES.get(model));
  const url = appendPath(appendPath(base, '/v1'), '/messages');
  const headers = { 'x-api-key': key, 'anthropic-version': '2023-06-01' };
  const endpoint = { url, headers, key, keyName, fetch: fetcher };

  const provider: VisionProvider = async ({ image, prompt, maxTokens, signal }) => {
    const source = { type: 'base64', media_type: image.mimeType, data: base64(image) };
    const blocks = [
      { type: 'image', source },
      { type: 'text', text: prompt },
    ];
    const messages = [{ role: 'user', content: blocks }];
    const request = { model, max_tokens: maxTokens, messages, ...anthropicThinking(model) };
    const body = await post(endpoint, request, signal);
    const { content, stop_reason, usage } = parseReply(endpoint, replySchema, body);
    const costUsd = costOf(prices, usage?.input_tokens, usage?.output_tokens);
    if (!content) throw noAnswer(endpoint, body, costUsd);
    const text = content.map((block) => (block.type === 'text' ? block.text : '')).join('');
    return answerOf(text, stop_reason ?? undefined, costUsd);
  };
  // An image costs a token for each 28-pixel square, or fewer once Claude has shrunk it.
  const estimateUsd = estimator(prices, (size) => patches(size, 28));
  return { provider, model, missingPrice, estimateUsd };
};
