import { bearer } from '../reply.ts';
import type { SetUp } from '../types.ts';
import { baseUrlFrom, keyFrom, required, urlBelow } from '../variables.ts';
import { chatProvider } from './chat.ts';

/** The price depends on where OpenRouter routes the call, so it is known only from the reply. */
export const openrouter: SetUp = (env, fetcher) => {
  const keyName = 'OPENROUTER_API_KEY';
  const key = keyFrom(env, keyName);
  const model = required(env, 'OPENROUTER_MODEL');
  const base = baseUrlFrom(env, 'OPENROUTER_BASE_URL', 'https://openrouter.ai/api/v1');
  const url = urlBelow(base, '/chat/completions');
  const endpoint = { url, headers: bearer(key), key, keyName, fetch: fetcher };
  return {
    provider: chatProvider({ endpoint, model, limitField: 'max_completion_tokens' }),
    model,
  };
};
