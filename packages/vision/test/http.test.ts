import { inspect } from 'node:util';
import { describe, expect, test } from 'vitest';
import { completion, failure, image, KEY, send, serve, visionAt, type Reply } from './mock.ts';

const PROVIDERS = ['runware', 'openai', 'openrouter', 'openai-compatible', 'anthropic', 'gemini'];
const busy = (status: number, wait = '0') =>
  send({ error: 'busy' }, status, { 'retry-after': wait });

/** Without a price, a model on loopback is free. */
const PRICED = {
  OPENAI_COMPATIBLE_PRICE_PER_1M_INPUT: '1',
  OPENAI_COMPATIBLE_PRICE_PER_1M_OUTPUT: '2',
};

describe.each(PROVIDERS)('%s', (provider) => {
  test.each([
    [401, JSON.stringify({ error: { message: `Wrong key ${KEY}` } }).replace('/', '\\/'), 0],
    [400, `<html>${'x'.repeat(280)} ${KEY}</html>`, 0],
    [200, { error: { message: `See ?key=${encodeURIComponent(KEY)}` } }, null],
  ])('keeps an echoed key out of the error for a %i', async (status, body, costUsd) => {
    const server = await serve(send(body, status));
    const error = await failure(visionAt(provider, server.url, PRICED).ask(image, '?'));
    expect(error).toMatchObject({ costUsd, message: expect.stringContaining('[key]') });
    expect(inspect(error, { depth: null })).not.toContain('sk-test');
    expect(server.requests).toHaveLength(1);
  });

  test.each(['', '{"choices": [', 'null', '[]', '{}'])(
    'a 200 of %j may be billed',
    async (body) => {
      const server = await serve(send(body));
      const error = await failure(visionAt(provider, server.url, PRICED).ask(image, '?'));
      expect(error).toMatchObject({ code: 'VISION_FAILED', costUsd: null });
    },
  );
});

test('keeps an echoed key out of an answer, and leaves a stand-in key alone', async () => {
  const server = await serve(send(completion(`none ${KEY}`)));
  expect((await visionAt('openai', server.url).ask(image, '?')).text).toBe('none [key]');
  const standIn = visionAt('openai', server.url, { OPENAI_API_KEY: 'none' });
  expect((await standIn.ask(image, '?')).text).toMatch(/^none /);
});

describe('retries', () => {
  test.each([429, 500, 503, 529])('a %i is repeated, twice at most', async (status) => {
    const recovering = await serve(busy(status), busy(status), send(completion('Yes')));
    expect((await visionAt('openai', recovering.url).ask(image, '?')).text).toBe('Yes');
    const down = await serve(busy(status));
    expect((await failure(visionAt('openai', down.url).ask(image, '?'))).costUsd).toBe(0);
    expect(down.requests).toHaveLength(3);
  });

  test('backs off by itself when Retry-After is no time', async () => {
    const server = await serve(busy(503, 'soon'), send(completion('Yes')));
    expect((await visionAt('openai', server.url).ask(image, '?')).text).toBe('Yes');
  });

  const inSeconds = (seconds: number) => new Date(Date.now() + seconds * 1000).toUTCString();
  test.each([
    ['seconds', String],
    ['a date', inSeconds],
  ])('honours Retry-After in %s', async (_form, header) => {
    // Time runs out during the pause, before any second request.
    const soon = await serve(busy(429, header(12)));
    const cutShort = await failure(visionAt('openai', soon.url, {}, 1500).ask(image, '?'));
    expect(cutShort).toMatchObject({ costUsd: 0, message: expect.stringContaining('429') });
    const late = await serve(busy(429, header(600)));
    const refused = await failure(visionAt('openai', late.url).ask(image, '?'));
    expect(refused.hint).toMatch(/^Ask again in (5\d\d|600) s/);
    expect([soon.requests.length, late.requests.length]).toEqual([1, 1]);
  });

  test.each<[string, Reply]>([
    ['a bad gateway', busy(502)],
    ['a gateway timeout', busy(504)],
    ['a 500 that reports usage', send({ error: 'late', usage: { prompt_tokens: 9 } }, 500)],
    ['a dropped connection', (response) => response.destroy()],
    ['a body that breaks off', (response) => response.write('{"cho', () => response.destroy())],
    ['an oversized reply', send(completion('a'.repeat(2 << 20)))],
  ])('%s may be billed, so is not repeated', async (_name, reply) => {
    const server = await serve(reply, send(completion('Yes')));
    expect((await failure(visionAt('openai', server.url).ask(image, '?'))).costUsd).toBeNull();
    expect(server.requests).toHaveLength(1);
  });
});

test('a redirect is not followed', async () => {
  const elsewhere = await serve(send(completion('Yes')));
  const server = await serve(send('', 307, { location: elsewhere.url }));
  const error = await failure(visionAt('anthropic', server.url).ask(image, '?'));
  expect(error).toMatchObject({ costUsd: 0, hint: expect.stringContaining('Redirects') });
  expect(elsewhere.requests).toEqual([]);
});

test('a connection that is never made costs nothing', async () => {
  const server = await serve();
  const withoutTls = visionAt('openai', server.url.replace('http', 'https'));
  expect((await failure(withoutTls.ask(image, '?'))).costUsd).toBe(0);
  server.close();
  const error = await failure(visionAt('openai', server.url).ask(image, '?'));
  expect(error).toMatchObject({ costUsd: 0, message: expect.stringContaining('ECONNREFUSED') });
});

test.each<[string, Reply]>([
  ['headers', () => {}],
  ['body', (response) => response.write('{')],
])('a timeout while waiting for the %s may be billed', async (_part, reply) => {
  const server = await serve(reply);
  expect(await failure(visionAt('openai', server.url, {}, 200).ask(image, '?'))).toMatchObject({
    message: 'openai gave no answer in 200 ms',
    costUsd: null,
  });
});

test('a cancelled question may be billed only if it was sent', async () => {
  const cancel = new AbortController();
  const server = await serve(() => cancel.abort());
  const ask = () => failure(visionAt('openai', server.url).ask(image, '?', cancel.signal));
  expect(await ask()).toMatchObject({ message: 'the question was cancelled', costUsd: null });
  expect(await ask()).toMatchObject({ message: 'the question was cancelled', costUsd: 0 });
  expect(server.requests).toHaveLength(1);
});
