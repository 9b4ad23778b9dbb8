import type { Size } from '@thumbwright/core';
import * as z from 'zod';
import { base64, post } from '../http.ts';
import { costOf, estimator, patches, pricingFrom, type Prices } from '../pricing.ts';
import { amount, answerOf, noAnswer, parseReply } from '../reply.ts';
import { geminiThinking } from '../thinking.ts';
import type { ProviderFactory, VisionProvider } from '../types.ts';
import { appendPath, baseUrlFrom, keyFrom, optional } from '../variables.ts';

const PRICES = new Map<string, Prices>([['gemini-3.5-flash-lite', { input: 0.3, output: 2.5 }]]);

const part = z.object({ text: z.string().optional(), thought: z.boolean().optional() });
const candidate = z.object({
  content: z.object({ parts: z.array(part).optional() }).optional(),
  finishReason: z.string().optional(),
});
const replySchema = z.object({
  candidates: z.array(candidate).optional(),
  promptFeedback: z.object({ blockReason: z.string().optional() }).optional(),
  usageMetadata: z
    .object({ promptTokenCount: amount, candidatesTokenCount: amount, thoughtsTokenCount: amount })
    .optional(),
});

export const gemini: ProviderFactory = (env, fetcher) => {
  const onlyGoogleKey = !optional(env, 'GEMINI_API_KEY') && optional(env, 'GOOGLE_API_KEY');
  const keyName = onlyGoogleKey ? 'GOOGLE_API_KEY' : 'GEMINI_API_KEY';
  const key = keyFrom(env, keyName);
  // Not GEMINI_MODEL, which names the coding agent's own model and reaches us through it.
  const model =
    optional(env, 'GEMINI_VISION_MODEL')?.replace(/^models\//, '') ?? 'gemini-3.5-flash-lite';
  const base = baseUrlFrom(
    env,
    'GOOGLE_GEMINI_BASE_URL',
    'https://generativelanguage.googleapis.com',
  );
  const { prices, missingPrice } = pricingFrom(env, 'GEMINI', base, PRICES.get(model));
  const path = `/models/${encodeURIComponent(model)}:generateContent`;
  const url = appendPath(appendPath(base, '/v1beta'), path);
  // The key goes in a header, because a key in the query ends up in the logs of proxies.
  const endpoint = { url, headers: { 'x-goog-api-key': key }, key, keyName, fetch: fetcher };

  const provider: VisionProvider = async ({ image, prompt, maxTokens, signal }) => {
    const inlineData = { mimeType: image.mimeType, data: base64(image) };
    const request = {
      contents: [{ role: 'user', parts: [{ inlineData }, { text: prompt }] }],
      generationConfig: { maxOutputTokens: maxTokens, ...geminiThinking(model) },
    };
    const body = await post(endpoint, request, signal);
    const reply = parseReply(endpoint, replySchema, body);
    const { candidates, promptFeedback, usageMetadata: usage } = reply;
    // Thinking is counted apart and billed as output. Counts of zero are left out.
    const output = (usage?.candidatesTokenCount ?? 0) + (usage?.thoughtsTokenCount ?? 0);
    const costUsd = costOf(prices, usage?.promptTokenCount, output);
    const first = candidates?.[0];
    if (!first && !promptFeedback?.blockReason) throw noAnswer(endpoint, body, costUsd);
    const text = (first?.content?.parts ?? []).map((p) => (p.thought ? '' : p.text)).join('');
    return answerOf(text, promptFeedback?.blockReason ?? first?.finishReason, costUsd);
  };
  return { provider, model, missingPrice, estimateUsd: estimator(prices, imageTokens) };
};

/** Gemini 3 charges 2,240 tokens at most. Earlier models charge 258 a tile, and for the whole. */
function imageTokens(size: Size): number {
  const tile = Math.min(768, Math.max(256, Math.min(size.width, size.height) / 1.5));
  return Math.max(2240, 258 * (patches(size, tile) + 1));
}
