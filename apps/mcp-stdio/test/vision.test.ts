import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { cli, scratch, serve } from '#harness';
import {
  completion,
  KEY,
  send,
  serve as provider,
  variablesFor,
} from '../../../packages/vision/test/mock.ts';

/** Each answer costs $0.0012. */
async function start(replies, { env = {}, ...options } = {}) {
  const mock = await provider(...replies);
  const variables = variablesFor(mock, true);
  return { mock, ...(await serve({ ...options, env: { ...variables, ...env } })) };
}

const says = (text) => send(completion(text));

test('ask works alone, on an action and on each frame, and its cost is recorded', async () => {
  const { call, ok, mock } = await start([says('no'), says('yes\ne1 button "Pay"')], {
    flags: ['--profile', 'game'],
  });
  const { text, content } = await call('ask', { question: 'Is it ticked?' });
  expect(content).toHaveLength(1);
  const [, saved] = /^answer "no" \(\$0\.0012, \$0\.0012 today\); it saw (.+)$/.exec(text);
  expect(existsSync(saved)).toBe(true);
  expect(JSON.stringify(mock.requests[0].body)).toMatch(/Is it ticked\?.*briefly/);

  const tapped = await ok('tap', { target: 'Remember me', ask: 'Is it ticked?', wait_ms: 1 });
  expect(tapped).toMatch(/^tapped .*: changed.*\nanswer "yes\\ne1 button/);
  const recorded = await call('record_frames', { count: 2, interval_ms: 0, ask: 'Is it ticked?' });
  expect(recorded.text.match(/^answer /gm)).toHaveLength(2);
  expect(recorded.content).toHaveLength(1);
  expect(await ok('vision_spend_report')).toContain('$0.0048 of $2.0000; calls: 4');
});

test('when only the question fails, the reply says that the action happened', async () => {
  const replies = [send({ error: { message: `bad key ${KEY}` } }, 401), says(''), send('{"choi')];
  const { ok, fails, phone, home, stderr } = await start(replies, {
    flags: ['--log-level', 'trace'],
  });
  const denied = await fails('VISION_FAILED', 'tap', { target: 'Remember me', ask: 'Ticked?' });
  expect(denied).toMatch(/only the question failed.*The action was sent\.\ntapped .*: changed/);
  expect(phone.events).toHaveLength(2);
  await fails('VISION_FAILED', 'ask', { question: 'Empty?' });
  await fails('VISION_FAILED', 'ask', { question: 'Torn?' });
  expect(await ok('vision_spend_report')).toMatch(/calls: 3\nof unknown cost: 1/);
  expect(denied + stderr() + readFileSync(join(home, 'ledger.jsonl'), 'utf8')).not.toContain(KEY);
});

test('no call is made for a secure screen, past the cap, or without a key', async () => {
  const { ok, fails, phone, mock } = await start([says('yes')], {
    screen: 'secure',
    env: { VISION_MAX_CALLS: '1' },
  });
  await fails('SECURE_SCREEN', 'ask', { question: 'Balance?' });
  phone.open('home');
  await ok('ask', { question: 'Home?' });
  await fails('SPEND_CAP', 'ask', { question: 'Still?' });
  expect(mock.requests).toHaveLength(1);

  const keyless = await start([], { env: { VISION_PROVIDER: 'anthropic' } });
  expect(await keyless.fails('VISION_NOT_SET_UP', 'ask', { question: 'Any?' })).toContain(
    'ANTHROPIC_API_KEY',
  );
  await (await serve()).fails('VISION_NOT_SET_UP', 'tap', { target: 'describe=the gear' });
});

test('a filtered reply is no answer, and its cost is recorded', async () => {
  const { ok, fails } = await start([send(completion('Yes, the', 'content_filter'))]);
  expect(await fails('VISION_FAILED', 'ask', { question: 'Paid?' })).not.toContain('Yes, the');
  expect(await ok('vision_spend_report')).toContain('$0.0012 of $2.0000; calls: 1');
});

test('a remote model of unknown price needs a price or a limit on calls', async () => {
  const mock = await provider(says('yes'));
  // The server takes the model for a remote one, while every request goes to the mock.
  const preload = join(scratch(), 'fetch.mjs');
  writeFileSync(
    preload,
    `const { fetch } = globalThis;
    globalThis.fetch = (_url, init) => fetch(${JSON.stringify(mock.url)}, init);`,
  );
  const remote = (priced = false) => ({
    ...variablesFor({ url: 'https://models.example' }, priced),
    NODE_OPTIONS: `--import=${pathToFileURL(preload).href}`,
  });
  const question = { question: 'Is it on?' };

  const bare = await serve({ env: remote() });
  expect(await bare.fails('SPEND_CAP', 'ask', question)).toMatch(
    /OPENAI_COMPATIBLE_PRICE_PER_1M_INPUT.*VISION_MAX_CALLS/,
  );
  await bare.fails('SPEND_CAP', 'tap', { target: 'describe=the gear' });
  expect((await cli(['doctor', '--ocr', 'off'], bare.env)).stdout).toContain(
    'price of "local" is unknown',
  );
  expect(mock.requests).toEqual([]);

  const limited = await serve({
    env: { ...remote(), VISION_MAX_CALLS: '1' },
    flags: ['--structured'],
  });
  const answer = await limited.call('ask', question);
  expect(answer.text).toContain('(cost unknown, an unknown amount today)');
  await limited.fails('SPEND_CAP', 'ask', question);
  const report = await limited.call('vision_spend_report');
  expect(report.text).toContain('an unknown amount of $2.0000; calls: 1 of 1');
  for (const { structuredContent } of [answer, report])
    expect(JSON.stringify(structuredContent)).toContain('"today_usd":null');

  expect(await (await serve({ env: remote(true) })).ok('ask', question)).toContain('$0.0012 today');
  expect(mock.requests).toHaveLength(2);
});

test('a model on this machine is free', async () => {
  const mock = await provider(says('yes'));
  const { ok } = await serve({ env: { ...variablesFor(mock), VISION_SESSION_CAP_USD: '0' } });
  for (const question of ['On?', 'Still on?'])
    expect(await ok('ask', { question })).toContain('($0.0000, $0.0000 today)');
});

test('a description is paid for once, and then found by its picture', async () => {
  let box;
  const locate = (response) => says(JSON.stringify(box))(response);
  const { ok, fails, phone, mock } = await start([locate, says('none')], { screen: 'game' });
  const gear = phone.game.bounds.gear;
  const thousandths = ({ left, top, right, bottom }) =>
    [left / 1.08, top / 2.4, right / 1.08, bottom / 2.4].map(Math.round);
  box = thousandths(gear);
  expect(await ok('tap', { target: 'describe=the gear', expect: 'Close' })).toContain(
    'asked the vision provider ($0.0012',
  );
  await ok('tap', { target: 'Close' });
  await ok('tap', { target: 'describe=the gear', expect: 'Close' });
  expect(mock.requests).toHaveLength(1);

  expect(
    await fails('NOT_FOUND', 'tap', { target: 'describe=a dragon', timeout_ms: 500 }),
  ).toContain('$0.0012');
  expect(mock.requests).toHaveLength(2);
});
