import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Vision, visionFromEnv, type VisionProvider } from '@thumbwright/vision';
import { afterAll, describe, expect, test } from 'vitest';
import { failure, image } from './mock.ts';

const KEYS = {
  RUNWARE_API_KEY: 'key-runware',
  OPENAI_API_KEY: 'key-openai',
  OPENROUTER_API_KEY: 'key-openrouter',
  ANTHROPIC_API_KEY: 'key-anthropic',
  GEMINI_API_KEY: 'key-gemini',
};
const RUNWARE_CHAT = 'https://api.runware.ai/v1/chat/completions';

/** Asks through a `fetch` that never reaches the network. */
async function attempt(env: Record<string, string>) {
  const sent: { url: string; keys: unknown }[] = [];
  const fetch: typeof globalThis.fetch = async (url, init) => {
    sent.push({ url: (url as URL).href, keys: JSON.stringify(init).match(/\bkey-\w+/g) });
    return new Response('', { status: 401 });
  };
  const vision = visionFromEnv(env, { fetch })!;
  return { vision, sent, error: await failure(vision.ask(image, '?')) };
}

test('keys that are set for other programs switch nothing on', () => {
  expect(visionFromEnv({ ...KEYS, RUNWARE_API_KEY: ' ', VISION_PROVIDER: '' })).toBeUndefined();
  expect(visionFromEnv({ ...KEYS, VISION_PROVIDER: 'none' })).toBeUndefined();
  expect(visionFromEnv(KEYS)).toMatchObject({ name: 'runware', model: 'runware:150@2' });
});

test.each([
  ['runware', {}, 'https://api.runware.ai/v1', ['key-runware']],
  ['OpenAI', {}, 'https://api.openai.com/v1/chat/completions', ['key-openai']],
  ['openai', { OPENAI_API_KEY: '' }, RUNWARE_CHAT, ['key-runware']],
  ['openai', { OPENAI_BASE_URL: 'https://api.runware.ai/v1' }, RUNWARE_CHAT, ['key-runware']],
  [
    'openai',
    { OPENAI_BASE_URL: 'https://proxy.test/v1/chat/completions?api-version=1' },
    'https://proxy.test/v1/chat/completions?api-version=1',
    ['key-openai'],
  ],
  [
    'openrouter',
    { OPENROUTER_MODEL: 'a/b', OPENAI_BASE_URL: 'https://proxy.test' },
    'https://openrouter.ai/api/v1/chat/completions',
    ['key-openrouter'],
  ],
  [
    'openai-compatible',
    { OPENAI_COMPATIBLE_BASE_URL: 'http://box.test/v1', OPENAI_COMPATIBLE_MODEL: 'm' },
    'http://box.test/v1/chat/completions',
    null,
  ],
  ['anthropic', {}, 'https://api.anthropic.com/v1/messages', ['key-anthropic']],
  [
    'gemini',
    { GEMINI_VISION_MODEL: 'models/g' },
    'https://generativelanguage.googleapis.com/v1beta/models/g:generateContent',
    ['key-gemini'],
  ],
])('%s with %j sends only the key of its host', async (provider, env, url, keys) => {
  const { sent } = await attempt({ ...KEYS, VISION_PROVIDER: provider, ...env });
  expect(sent).toEqual([{ url, keys }]);
});

test.each([
  ['runware', { RUNWARE_API_KEY: '' }, 'RUNWARE_API_KEY'],
  ['openai', { OPENAI_API_KEY: '', OPENAI_BASE_URL: 'https://proxy.test' }, 'OPENAI_API_KEY'],
  ['openai', { RUNWARE_API_KEY: '', OPENAI_BASE_URL: RUNWARE_CHAT }, 'RUNWARE_API_KEY'],
  ['openai', { OPENAI_API_KEY: 'key-one\nkey-two' }, 'OPENAI_API_KEY'],
  ['openai', { OPENAI_BASE_URL: 'localhost:8080' }, 'OPENAI_BASE_URL'],
  ['openai', { OPENAI_BASE_URL: 'https://me:key-secret@proxy.test' }, 'OPENAI_BASE_URL'],
  ['openai', { OPENAI_PRICE_PER_1M_INPUT: '2,5' }, 'OPENAI_PRICE_PER_1M_INPUT'],
  ['openai', { OPENAI_MODEL: 'x', OPENAI_PRICE_PER_1M_INPUT: '2' }, 'OPENAI_PRICE_PER_1M_OUTPUT'],
  ['openrouter', {}, 'OPENROUTER_MODEL'],
  ['openai-compatible', {}, 'OPENAI_COMPATIBLE_BASE_URL'],
  ['gemini', { VISION_MAX_TOKENS: '0' }, 'VISION_MAX_TOKENS'],
  ['./relative.js', {}, 'VISION_PROVIDER'],
])('%s with %j is not set up, and sends nothing', async (provider, env, variable) => {
  const { vision, sent, error } = await attempt({ ...KEYS, VISION_PROVIDER: provider, ...env });
  const expected = { code: 'VISION_NOT_SET_UP', message: expect.stringContaining(variable) };
  expect(error).toMatchObject({ ...expected, costUsd: 0 });
  expect(error.message).not.toContain('key-');
  await expect(vision.check()).rejects.toMatchObject(expected);
  expect(sent).toEqual([]);
});

describe('a custom provider', () => {
  const folder = mkdtempSync(join(tmpdir(), 'vision-'));
  afterAll(() => rmSync(folder, { recursive: true }));

  function fromFile(name: string, source?: string) {
    if (source) writeFileSync(join(folder, name), source);
    return visionFromEnv({ VISION_PROVIDER: join(folder, name) })!;
  }

  test('is loaded from a path', async () => {
    const source = 'export default async (r) => ({ text: `${r.image.width}`, costUsd: 0.5 });';
    const vision = fromFile('mine.mjs', source);
    expect(vision.name).toBe('mine.mjs');
    expect(vision.estimateUsd(image, '?')).toBeNull();
    expect(await vision.ask(image, '?')).toEqual({ text: '500', costUsd: 0.5 });
  });

  test.each([
    ['missing.mjs', undefined],
    ['named.mjs', 'export const ask = () => {};'],
  ])('%s is not set up', async (name, source) => {
    const error = await failure(fromFile(name, source).ask(image, '?'));
    expect(error).toMatchObject({ code: 'VISION_NOT_SET_UP', costUsd: 0 });
  });

  test.each<[string, () => unknown, number | null]>([
    ['ignores the signal', () => new Promise(() => {}), null],
    ['throws', () => JSON.parse('{'), null],
    ['throws with a cost', () => Promise.reject(Object.assign(new Error(), { costUsd: 0 })), 0],
    ['returns nothing', async () => undefined, null],
    ['returns no text', async () => ({ text: ' ', costUsd: 0.1 }), 0.1],
  ])('that %s fails with a cost', async (_name, provider, costUsd) => {
    const vision = new Vision(provider as VisionProvider, { timeoutMs: 50 });
    expect(await failure(vision.ask(image, '?'))).toMatchObject({ code: 'VISION_FAILED', costUsd });
  });
});
