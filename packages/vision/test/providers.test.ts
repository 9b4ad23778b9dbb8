import { describe, expect, test } from 'vitest';
import { completion, failure, image, KEY, send, serve, visionAt } from './mock.ts';

const prompt = expect.stringMatching(/^Is it red\?\n\nAnswer as briefly/);
const DATA_URI = 'data:image/png;base64,AQID';
const messages = [
  {
    role: 'user',
    content: [
      { type: 'image_url', image_url: { url: DATA_URI } },
      { type: 'text', text: prompt },
    ],
  },
];

async function exchange(provider: string, reply: unknown, env = {}) {
  const server = await serve(send(reply));
  const answer = await visionAt(provider, server.url, env).ask(image, 'Is it red?');
  return { answer, request: server.requests[0]! };
}

describe('requests and replies', () => {
  test('runware', async () => {
    const reply = { data: [{ taskType: 'caption', text: ' Yes ', cost: 0.0006 }] };
    const { answer, request } = await exchange('runware', reply);
    expect(answer).toEqual({ text: 'Yes', costUsd: 0.0006 });
    expect(request).toMatchObject({ url: '/v1', headers: { authorization: `Bearer ${KEY}` } });
    expect(request.body).toEqual([
      {
        taskType: 'caption',
        taskUUID: expect.stringMatching(/^[\da-f]{8}-[\da-f]{4}-4/),
        model: 'runware:150@2',
        inputs: { image: DATA_URI },
        prompt,
        includeCost: true,
      },
    ]);
  });

  test('openai', async () => {
    const { answer, request } = await exchange('openai', completion('Yes'));
    expect(answer).toEqual({ text: 'Yes', costUsd: 0.0032 });
    expect(request.url).toBe('/v1/chat/completions');
    expect(request.body).toEqual({
      model: 'gpt-5.6-terra',
      reasoning_effort: 'none',
      messages,
      max_completion_tokens: 1024,
    });
  });

  test('openrouter', async () => {
    const reply = { ...completion('Yes'), usage: { cost: 0.0002, cost_details: null } };
    const { answer, request } = await exchange('openrouter', reply);
    expect(answer).toEqual({ text: 'Yes', costUsd: 0.0002 });
    expect(request.body).toEqual({ model: 'a/b', messages, max_completion_tokens: 1024 });
  });

  test('openai-compatible, with no key and no prices', async () => {
    const env = { OPENAI_COMPATIBLE_API_KEY: '', OPENAI_API_KEY: KEY, VISION_MAX_TOKENS: '64' };
    const { answer, request } = await exchange('openai-compatible', completion('Yes'), env);
    expect(answer).toEqual({ text: 'Yes', costUsd: 0 });
    expect(request.headers.authorization).toBeUndefined();
    expect(request.body).toEqual({ model: 'local', messages, max_tokens: 64 });
  });

  test('anthropic', async () => {
    const { answer, request } = await exchange('anthropic', {
      content: [
        { type: 'thinking', thinking: 'Hm.' },
        { type: 'text', text: 'Yes' },
      ],
      stop_reason: 'end_turn',
      usage: { input_tokens: 1000, output_tokens: 100 },
    });
    expect(answer).toEqual({ text: 'Yes', costUsd: 0.00015 });
    expect(request.url).toBe('/v1/messages');
    expect(request.headers).toMatchObject({ 'x-api-key': KEY, 'anthropic-version': '2023-06-01' });
    const content = [
      { type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'AQID' } },
      { type: 'text', text: prompt },
    ];
    expect(request.body).toEqual({
      model: 'claude-haiku-5-5',
      max_tokens: 1024,
      thinking: { type: 'disabled' },
      messages: [{ role: 'user', content }],
    });
  });

  test('gemini, whose thinking is counted apart', async () => {
    const { answer, request } = await exchange('gemini', {
      candidates: [{ content: { parts: [{ text: 'Hm.', thought: true }, { text: 'Yes' }] } }],
      usageMetadata: { promptTokenCount: 1000, candidatesTokenCount: 1, thoughtsTokenCount: 99 },
    });
    expect(answer).toEqual({ text: 'Yes', costUsd: 0.00055 });
    expect(request.url).toBe('/v1beta/models/gemini-3.5-flash-lite:generateContent');
    expect(request.headers['x-goog-api-key']).toBe(KEY);
    const parts = [{ inlineData: { mimeType: 'image/png', data: 'AQID' } }, { text: prompt }];
    expect(request.body).toEqual({
      contents: [{ role: 'user', parts }],
      generationConfig: { maxOutputTokens: 1024, thinkingConfig: { thinkingLevel: 'MINIMAL' } },
    });
  });

  test.each([
    [completion('<think>Red, I think.</think>\nYes'), 'Yes'],
    [completion([{ type: 'thinking' }, { type: 'text', text: 'Yes' }]), 'Yes'],
    [completion('It is a', 'length'), 'It is a…'],
    [completion('a'.repeat(5000)), `${'a'.repeat(2000)}…`],
  ])('the text of a chat reply (%#)', async (reply, text) => {
    expect((await exchange('openai', reply)).answer.text).toBe(text);
  });
});

describe('cost', () => {
  const tokens = { prompt_tokens: 1000, completion_tokens: 100 };
  test.each([
    ['thinking counted only in the total', { ...tokens, total_tokens: 1500 }, 0.008],
    ['cache writes', { ...tokens, prompt_tokens_details: { cache_write_tokens: 1000 } }, 0.0037],
    [
      'an upstream key',
      { cost: 1, is_byok: true, cost_details: { upstream_inference_cost: 2 } },
      3,
    ],
    ['no usage', null, null],
    ['counts of zero', { prompt_tokens: 0, completion_tokens: 0 }, null],
    ['odd counts', { prompt_tokens: 'many', completion_tokens: -1 }, null],
  ])('%s', async (_name, usage, costUsd) => {
    const { answer } = await exchange('openai', { ...completion('Yes'), usage });
    expect(answer).toEqual({ text: 'Yes', costUsd });
  });

  test("one model's prices never apply to another", async () => {
    const env = { OPENAI_MODEL: 'gpt-other' };
    expect(visionAt('openai', 'https://models.example', env).estimateUsd(image, '?')).toBeNull();
    const priced = { ...env, OPENAI_PRICE_PER_1M_INPUT: '1', OPENAI_PRICE_PER_1M_OUTPUT: '10' };
    expect((await exchange('openai', completion('Yes'), priced)).answer.costUsd).toBe(0.002);
  });

  test.each([
    ['openai', 'OPENAI', 'OPENAI_MODEL'],
    ['openai-compatible', 'OPENAI_COMPATIBLE', 'OPENAI_COMPATIBLE_MODEL'],
    ['anthropic', 'ANTHROPIC', 'ANTHROPIC_VISION_MODEL'],
    ['gemini', 'GEMINI', 'GEMINI_VISION_MODEL'],
  ])('an unlisted %s model is free only on loopback', (provider, prefix, variable) => {
    const at = (host: string) => {
      const vision = visionAt(provider, `http://${host}:8080`, { [variable]: 'unlisted' });
      return [vision.estimateUsd(image, '?'), vision.missingPrice];
    };
    for (const host of ['127.0.0.1', 'LocalHost', '[::1]', '127.1'])
      expect(at(host), host).toEqual([0, undefined]);
    for (const host of ['models.example', 'localhost.example', '127.0.0.1.example', '192.0.2.7'])
      expect(at(host), host).toEqual([
        null,
        expect.stringContaining(`${prefix}_PRICE_PER_1M_INPUT`),
      ]);
  });

  // Image tokens for 1080x2400 by each provider's published rule, and its prices.
  test.each([
    ['openai', 34 * 75 * 1.2 * 1.25, 2, 12],
    ['anthropic', 39 * 86, 0.1, 0.5],
    ['gemini', 1120, 0.3, 2.5],
  ])('the %s estimate covers the longest answer', (provider, imageTokens, input, output) => {
    const question = '大'.repeat(500);
    const worst = ((imageTokens + 1500) * input + 1024 * output) / 1e6;
    const vision = visionAt(provider, 'http://127.0.0.1');
    const estimate = vision.estimateUsd({ width: 1080, height: 2400 }, question);
    expect(estimate).toBeGreaterThan(worst);
    expect(estimate).toBeLessThan(worst * 1.5);
  });
});

describe('failures inside a 200', () => {
  const error = { code: 502, message: 'Upstream broke' };
  const cut = { content: { role: 'model' }, finishReason: 'MAX_TOKENS' };
  const usageMetadata = { promptTokenCount: 1000 };
  const refused = { input_tokens: 1000, output_tokens: 0 };
  test.each([
    ['openrouter', { error }, /Upstream broke/, null],
    ['openrouter', { choices: [{ error }], usage: { cost: 0.1 } }, /Upstream broke/, 0.1],
    ['openai', completion(''), /empty/, 0.0032],
    ['openai', completion(null, 'length'), /output limit/, 0.0032],
    ['openai', completion('<think>Let me', 'length'), /output limit/, 0.0032],
    ['openai', completion(7), /no usable answer/, 0.0032],
    ['openai', { choices: [{ message: { content: null, refusal: 'I cannot' } }] }, /cannot/, null],
    ['runware', { errors: [{ code: 'invalidApiKey', message: 'Bad key' }] }, /Bad key/, 0],
    ['runware', { errors: [{ code: 'timeoutProvider', message: 'Slow' }] }, /Slow/, null],
    ['runware', { data: [{ text: '', cost: 0.0006 }] }, /empty/, 0.0006],
    ['anthropic', { content: [], stop_reason: 'refusal', usage: refused }, /refusal/, 0.0001],
    ['gemini', { candidates: [cut], usageMetadata }, /output limit/, 0.0003],
    ['gemini', { promptFeedback: { blockReason: 'SAFETY' }, usageMetadata }, /SAFETY/, 0.0003],
  ])('%s (%#)', async (provider, reply, message, costUsd) => {
    const server = await serve(send(reply));
    expect(await failure(visionAt(provider, server.url).ask(image, '?'))).toMatchObject({
      code: 'VISION_FAILED',
      message: expect.stringMatching(message),
      costUsd,
    });
    expect(server.requests).toHaveLength(1);
  });
});
