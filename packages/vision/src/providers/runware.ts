import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { dataUri, post } from '../http.ts';
import { amount, answerOf, bearer, noAnswer, parseReply, type Endpoint } from '../reply.ts';
import type { Env, ProviderFactory, VisionProvider } from '../types.ts';
import { baseUrlFrom, keyFrom, optional } from '../variables.ts';

export const RUNWARE_URL = 'https://api.runware.ai/v1';

const replySchema = z.object({
  data: z
    .array(
      z.object({ text: z.string().nullish(), finishReason: z.string().nullish(), cost: amount }),
    )
    .nullish(),
  errors: z.array(z.object({ code: z.unknown().optional() })).nullish(),
});

export function runwareEndpoint(env: Env, fetcher: typeof fetch): Endpoint {
  const keyName = 'RUNWARE_API_KEY';
  const key = keyFrom(env, keyName);
  const url = baseUrlFrom(env, 'RUNWARE_BASE_URL', RUNWARE_URL);
  return { url, headers: bearer(key), key, keyName, fetch: fetcher };
}

/** Runware's caption task. It takes no output limit, so no estimate could be an upper one. */
export const runware: ProviderFactory = (env, fetcher) => {
  const endpoint = runwareEndpoint(env, fetcher);
  const model = optional(env, 'RUNWARE_VISION_MODEL') ?? 'runware:150@2';

  const provider: VisionProvider = async ({ image, prompt, signal }) => {
    const task = {
      taskType: 'caption',
      taskUUID: randomUUID(),
      model,
      // As in the README of Runware's Python SDK, for this task and the default model.
      inputs: { image: dataUri(image) },
      prompt,
      includeCost: true,
    };
    const body = await post(endpoint, [task], signal);
    const { data, errors } = parseReply(endpoint, replySchema, body);
    const result = data?.find(({ text, cost }) => typeof text === 'string' || cost !== undefined);
    if (result && !errors?.length)
      return answerOf(result.text ?? '', result.finishReason ?? undefined, result.cost ?? null);
    // These codes reject a task before it runs. Others, such as a timeout, may come after.
    const rejected = errors?.some(({ code }) =>
      /^(invalid|missing|insufficient)/.test(String(code)),
    );
    throw noAnswer(endpoint, body, result?.cost ?? (rejected ? 0 : null));
  };
  return { provider, model };
};
