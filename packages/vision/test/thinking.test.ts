import { expect, test } from 'vitest';
import { completion, failure, image, send, serve, visionAt } from './mock.ts';

const level = (thinkingLevel: string) => ({ thinkingLevel });

test.each([
  ['openai', {}, 'none'],
  ['openai', { OPENAI_MODEL: 'openai:gpt@5.6-terra' }, 'none'],
  ['openai', { OPENAI_MODEL: 'gpt-4o' }, undefined],
  ['openai', { OPENAI_MODEL: 'gpt-5.6-pro' }, undefined],
  ['openai-compatible', { OPENAI_COMPATIBLE_MODEL: 'gpt-5.6-terra' }, undefined],
  ['anthropic', {}, { type: 'disabled' }],
  ['anthropic', { ANTHROPIC_VISION_MODEL: 'claude-opus-5-5' }, undefined],
  ['gemini', {}, level('MINIMAL')],
  ['gemini', { GEMINI_VISION_MODEL: 'gemini-3.7-flash' }, level('LOW')],
  ['gemini', { GEMINI_VISION_MODEL: 'gemini-2.5-flash' }, undefined],
])('%s with %j is asked to think %j', async (provider, env, wanted) => {
  const mock = await serve(send({}, 400));
  await failure(visionAt(provider, mock.url, env).ask(image, 'Is it red?'));
  const [{ body }] = mock.requests;
  expect(body.reasoning_effort ?? body.thinking ?? body.generationConfig?.thinkingConfig).toEqual(
    wanted,
  );
});

test('an answer that thinking left empty is said to be billed', async () => {
  const mock = await serve(send(completion('', 'length')));
  expect(await failure(visionAt('openai', mock.url).ask(image, 'Is it red?'))).toMatchObject({
    message: expect.stringMatching(/output limit.*billed/),
    hint: expect.stringContaining('VISION_MAX_TOKENS'),
    costUsd: 0.0032,
  });
});

test("Gemini's RetryInfo sets the pause, and one that is too long is passed on", async () => {
  const busy = (retryDelay: string) => {
    const details = [{}, { '@type': 'type.googleapis.com/google.rpc.RetryInfo', retryDelay }];
    return send({ error: { code: 429, message: 'Quota exceeded', details } }, 429);
  };
  const mock = await serve(busy('0.01s'), busy('41.5s'));
  const error = await failure(visionAt('gemini', mock.url).ask(image, 'Is it red?'));
  expect([error.hint, mock.requests.length]).toEqual(['Ask again in 42 s.', 2]);
});
