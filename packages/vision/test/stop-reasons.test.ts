import { expect, test } from 'vitest';
import { completion, failure, image, send, serve, visionAt } from './mock.ts';

const TEXT = 'The total is 4';
const chat = (reason: string) => ({ ...completion(TEXT, reason), usage: { cost: 0.002 } });
const CHAT = {
  reply: chat,
  costUsd: 0.002,
  normal: 'stop eos eos_token',
  other: 'content_filter tool_calls function_call abort',
};

const PROVIDERS = Object.entries({
  openai: CHAT,
  openrouter: CHAT,
  'openai-compatible': CHAT,
  anthropic: {
    reply: (stop_reason: string) => ({
      content: [{ type: 'text', text: TEXT }],
      stop_reason,
      usage: { input_tokens: 1000, output_tokens: 100 },
    }),
    costUsd: 0.00015,
    normal: 'end_turn stop_sequence',
    other: 'refusal pause_turn tool_use model_context_window_exceeded',
  },
  gemini: {
    reply: (finishReason: string) => ({
      candidates: [{ content: { parts: [{ text: TEXT }] }, finishReason }],
      usageMetadata: { promptTokenCount: 1000, candidatesTokenCount: 100 },
    }),
    costUsd: 0.00055,
    normal: 'STOP',
    other: 'SAFETY RECITATION LANGUAGE OTHER BLOCKLIST PROHIBITED_CONTENT SPII IMAGE_SAFETY',
  },
  runware: {
    reply: (finishReason: string) => ({ data: [{ text: TEXT, finishReason, cost: 0.0006 }] }),
    costUsd: 0.0006,
    normal: 'stop',
    other: 'content_filter',
  },
});

async function visionThatGets(provider: string, reply: unknown) {
  return visionAt(provider, (await serve(send(reply))).url);
}

test.each(PROVIDERS)('%s gives an answer only after a normal stop', async (name, provider) => {
  const { reply, costUsd, normal, other } = provider;
  const ask = async (reason: string) => (await visionThatGets(name, reply(reason))).ask(image, '?');
  for (const reason of normal.split(' '))
    expect(await ask(reason)).toEqual({ text: TEXT, costUsd });
  for (const reason of [...other.split(' '), 'a_new_reason']) {
    const error = await failure(ask(reason));
    expect(error).toMatchObject({ code: 'VISION_FAILED', costUsd });
    expect(error.message).toContain(reason);
    expect(error.message).not.toContain(TEXT);
  }
});

test.each([
  { message: { content: TEXT }, finish_reason: 'stop', native_finish_reason: 'refusal' },
  {
    message: {
      content: [
        { type: 'text', text: TEXT },
        { type: 'refusal', refusal: 'No' },
      ],
    },
  },
])('a refusal beside the stop reason is an error too (%#)', async (choice) => {
  const vision = await visionThatGets('openrouter', { choices: [choice], usage: { cost: 0.002 } });
  expect(await failure(vision.ask(image, '?'))).toMatchObject({ costUsd: 0.002 });
});

test('a box that the output limit cut is no box', async () => {
  const box = '{"left": 10, "top": 20, "right": 300, "bottom": 45';
  const locate = async (reason: string) =>
    (await visionThatGets('openai', completion(box, reason))).locate(image, 'the gem');
  expect(await locate('stop')).toHaveProperty('bounds');
  expect(await failure(locate('length'))).toMatchObject({ costUsd: 0.0032 });
});
