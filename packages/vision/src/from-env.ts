import { isAbsolute } from 'node:path';
import { fetchWithProxy } from '@thumbwright/core';
import { notSetUp, VisionError } from './errors.ts';
import { anthropic } from './providers/anthropic.ts';
import { gemini } from './providers/gemini.ts';
import { fromModule } from './providers/module.ts';
import { openaiCompatible } from './providers/openai-compatible.ts';
import { openai } from './providers/openai.ts';
import { openrouter } from './providers/openrouter.ts';
import { runware } from './providers/runware.ts';
import type { Env, ProviderFactory } from './types.ts';
import { numberFrom, optional } from './variables.ts';
import { Vision } from './vision.ts';

const PROVIDERS = new Map<string, ProviderFactory>([
  ['runware', runware],
  ['openai', openai],
  ['openrouter', openrouter],
  ['openai-compatible', openaiCompatible],
  ['anthropic', anthropic],
  ['gemini', gemini],
]);

/**
 * The provider that the variables choose, or undefined when they choose none. A wrong or missing
 * variable does not throw here: `check` and each question reject with VISION_NOT_SET_UP.
 */
export function visionFromEnv(
  env: Env,
  options: { fetch?: typeof fetch; timeoutMs?: number } = {},
): Vision | undefined {
  // Other keys are often in the environment for other programs, and must not start any spending.
  const choice =
    optional(env, 'VISION_PROVIDER') ?? (optional(env, 'RUNWARE_API_KEY') && 'runware');
  if (choice === undefined || choice.toLowerCase() === 'none') return undefined;
  const name = PROVIDERS.has(choice.toLowerCase()) ? choice.toLowerCase() : 'custom';
  try {
    const { provider, ...found } = createProvider(
      choice,
      env,
      options.fetch ?? fetchWithProxy(env),
    );
    const limits = { maxTokens: maxTokensFrom(env), timeoutMs: options.timeoutMs };
    return new Vision(provider, { name, ...found, ...limits });
  } catch (error) {
    if (!(error instanceof VisionError)) throw error;
    // A new error each time, since callers note on it whether their action was sent.
    const refuse = (): Promise<never> => Promise.reject(notSetUp(error.message, error.hint));
    return new Vision(refuse, { name, check: refuse });
  }
}

function createProvider(
  choice: string,
  env: Env,
  fetcher: typeof fetch,
): ReturnType<ProviderFactory> {
  if (isAbsolute(choice)) return fromModule(choice);
  const known = PROVIDERS.get(choice.toLowerCase());
  if (known) return known(env, fetcher);
  throw notSetUp(
    'VISION_PROVIDER names no known provider',
    `Set it to ${[...PROVIDERS.keys()].join(', ')}, none, or the absolute path of a module.`,
  );
}

function maxTokensFrom(env: Env): number | undefined {
  const tokens = numberFrom(env, 'VISION_MAX_TOKENS');
  if (tokens === undefined || (Number.isInteger(tokens) && tokens > 0)) return tokens;
  throw notSetUp('VISION_MAX_TOKENS is not a whole number above 0', 'Set it to 1024, say.');
}
