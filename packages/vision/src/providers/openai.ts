import { estimator, pricingFrom, type Prices } from '../pricing.ts';
import { bearer, type Endpoint } from '../reply.ts';
import { openAiThinking } from '../thinking.ts';
import type { Env, ProviderFactory } from '../types.ts';
import { appendPath, baseUrlFrom, keyFrom, optional } from '../variables.ts';
import { chatProvider, openAiImageTokens } from './chat.ts';
import { RUNWARE_URL, runwareEndpoint } from './runware.ts';

const PRICES = new Map<string, Prices>([
  ['gpt-5.6-terra', { input: 2, output: 12 }],
  ['gpt-5.6-luna', { input: 0.2, output: 1.2 }],
  ['openai:gpt@5.6-terra', { input: 2, output: 12 }],
]);

/** OpenAI itself, or Runware's chat endpoint. The host decides which key is sent. */
export const openai: ProviderFactory = (env, fetcher) => {
  const viaRunware = goesToRunware(env);
  const base = viaRunware ? runwareEndpoint(env, fetcher) : openAiEndpoint(env, fetcher);
  const endpoint = { ...base, url: appendPath(base.url, '/chat/completions') };
  const model =
    optional(env, 'OPENAI_MODEL') ?? (viaRunware ? 'openai:gpt@5.6-terra' : 'gpt-5.6-terra');
  const { prices, missingPrice } = pricingFrom(env, 'OPENAI', base.url, PRICES.get(model));
  const fields = openAiThinking(model);
  return {
    provider: chatProvider({
      endpoint,
      model,
      prices,
      fields,
      limitField: 'max_completion_tokens',
    }),
    model,
    missingPrice,
    estimateUsd: estimator(prices, (size) => openAiImageTokens(model, size)),
  };
};

function goesToRunware(env: Env): boolean {
  if (optional(env, 'OPENAI_BASE_URL')) {
    return baseUrlFrom(env, 'OPENAI_BASE_URL').hostname === new URL(RUNWARE_URL).hostname;
  }
  return !optional(env, 'OPENAI_API_KEY') && optional(env, 'RUNWARE_API_KEY') !== undefined;
}

function openAiEndpoint(env: Env, fetcher: typeof fetch): Endpoint {
  const keyName = 'OPENAI_API_KEY';
  const key = keyFrom(env, keyName);
  const url = baseUrlFrom(env, 'OPENAI_BASE_URL', 'https://api.openai.com/v1');
  return { url, headers: bearer(key), key, keyName, fetch: fetcher };
}
