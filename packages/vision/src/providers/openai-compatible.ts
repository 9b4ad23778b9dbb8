import { estimator, patches, pricingFrom } from '../pricing.ts';
import { bearer } from '../reply.ts';
import { openAiThinking } from '../thinking.ts';
import type { ProviderFactory } from '../types.ts';
import { appendPath, baseUrlFrom, keyFrom, optional, required } from '../variables.ts';
import { chatProvider, openAiImageTokens } from './chat.ts';

/** Four tiles at Together AI, the dearest flat charge for an image that we know of. */
const FLAT_IMAGE_TOKENS = 4 * 1601;

/** Any server that speaks chat completions. A local one needs no key. */
export const openaiCompatible: ProviderFactory = (env, fetcher) => {
  const url = appendPath(baseUrlFrom(env, 'OPENAI_COMPATIBLE_BASE_URL'), '/chat/completions');
  const model = required(env, 'OPENAI_COMPATIBLE_MODEL');
  const keyName = 'OPENAI_COMPATIBLE_API_KEY';
  const key = optional(env, keyName) && keyFrom(env, keyName);
  const endpoint = { url, headers: bearer(key), key, keyName, fetch: fetcher };
  const { prices, missingPrice } = pricingFrom(env, 'OPENAI_COMPATIBLE', url);
  const atOpenAi = /(^api\.openai\.com|\.openai\.azure\.com)$/.test(url.hostname);
  const limitField = atOpenAi ? 'max_completion_tokens' : 'max_tokens';
  const fields = atOpenAi ? openAiThinking(model) : {};
  return {
    provider: chatProvider({ endpoint, model, prices, fields, limitField }),
    model,
    missingPrice,
    // The model could be any, so take the dearest way of counting.
    estimateUsd: estimator(prices, (size) =>
      Math.max(FLAT_IMAGE_TOKENS, patches(size, 16), openAiImageTokens(model, size)),
    ),
  };
};
