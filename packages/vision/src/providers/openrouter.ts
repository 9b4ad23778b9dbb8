import { bearer } from '../reply.ts';
import type { ProviderFactory } from '../types.ts';
import { appendPath, baseUrlFrom, keyFrom, required } from '../variables.ts';
import { chatProvider } from './chat.ts';

/** The price depends on where OpenRouter routes the call, so it is known only from the reply. */
export const openrouter: ProviderFactory = (env, fetcher) => {
  const keyName = 'OPENROUTER_API_KEY';
  const key = keyFrom(env, keyName);
  const model = required(env, 'OPENROUTER_MODEL');
  const base = baseUrlFrom(env, 'OPENROUTER_BASE_URL', 'https://openrouter.ai/api/v1');
  const url = appendPath(base, '/chat/completions');
  const endpoint = { url, headers: bearer(key), key, keyName, fetch: fetcher };
  return {
    provider: chatProvider({ endpoint, model, limitField: 'max_completion_tokens' }),
    model,
  };
};
