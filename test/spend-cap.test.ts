import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { ledgerFromEnv } from '@thumbwright/ledger';
import { describe, expect, onTestFinished, test } from 'vitest';

const NAMES = ['a', 'b', 'c', 'd'];
const DEAREST_USD = 0.014;
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** A provider that keeps its own bill, and never answers a question from `stalled`. */
async function startProvider(firstAnswerTokens: number) {
  const bill = new Map<string, number>();
  const server = createServer((request, response) => {
    void text(request).then((body) => {
      const question = /"text":"(\w+-\d+)/.exec(body)![1]!;
      if (question.startsWith('stalled')) return void server.emit('stalled');
      // Answers grow dearer as the run goes on, so a guess from earlier calls is too low.
      const completion_tokens = Math.min(1000, firstAnswerTokens + 20 * bill.size);
      const cost = (1000 * 2 + completion_tokens * 12) / 1e6;
      bill.set(question, cost);
      const viaOpenRouter = request.url!.startsWith('/openrouter');
      const usage = { prompt_tokens: 1000, completion_tokens, ...(viaOpenRouter && { cost }) };
      const reply = JSON.stringify({ choices: [{ message: { content: 'yes' } }], usage });
      setTimeout(() => response.end(reply), 5 + (bill.size % 4) * 5);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { server, bill, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

async function setUp(provider: string, capUsd: number, firstAnswerTokens = 200) {
  const { server, bill, url } = await startProvider(firstAnswerTokens);
  const home = mkdtempSync(join(tmpdir(), 'spend-cap-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const env = {
    VISION_PROVIDER: provider,
    OPENAI_API_KEY: 'test',
    OPENAI_BASE_URL: `${url}/openai`,
    OPENROUTER_API_KEY: 'test',
    OPENROUTER_BASE_URL: `${url}/openrouter`,
    OPENROUTER_MODEL: 'test/model',
    VISION_SESSION_CAP_USD: String(capUsd),
  };

  async function start(name: string, questions: number) {
    const script = new URL('spend-cap-asker.mjs', import.meta.url);
    const child = fork(script, [name, String(questions), home], { env, execArgv: [] });
    onTestFinished(() => void child.kill());
    const exited = once(child, 'exit');
    const next = async () => (await Promise.race([once(child, 'message'), exited]))[0];
    expect(await next(), 'the packages must be built').toBe('ready');
    const run = (): Promise<{ answered: number; refused: number }> => {
      child.send('go');
      return next();
    };
    return { child, exited, run };
  }

  const rows = (): { type: string; question: string; costUsd: number; heldUsd: number | null }[] =>
    readFileSync(join(home, 'ledger.jsonl'), 'utf8')
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  const settled = () =>
    new Map(rows().flatMap((row) => (row.type === 'settle' ? [[row.question, row.costUsd]] : [])));
  return { server, bill, start, rows, settled, report: () => ledgerFromEnv(env, home).report() };
}

// openai has an upper estimate, so never passes the cap. openrouter has none.
describe.each([
  { provider: 'openai', excessUsd: 0 },
  { provider: 'openrouter', excessUsd: DEAREST_USD },
])('$provider', ({ provider, excessUsd }) => {
  test.each([
    { when: 'after many calls', capUsd: 1, firstAnswerTokens: 200 },
    { when: 'in the opening rush', capUsd: 0.02, firstAnswerTokens: 1000 },
  ])(
    'four processes of 50 questions hold a cap met $when',
    async ({ capUsd, firstAnswerTokens }) => {
      const { bill, start, settled, report } = await setUp(provider, capUsd, firstAnswerTokens);
      const askers = await Promise.all(NAMES.map((name) => start(name, 50)));
      const tallies = await Promise.all(askers.map((asker) => asker.run()));

      const billedUsd = sum([...bill.values()]);
      expect(billedUsd).toBeLessThanOrEqual(capUsd + excessUsd);
      expect(billedUsd).toBeGreaterThan(0.6 * capUsd);
      expect(sum(tallies.map((tally) => tally.answered))).toBe(bill.size);
      expect(sum(tallies.map((tally) => tally.refused))).toBe(200 - bill.size);
      expect(settled()).toEqual(bill);
      expect(await report()).toMatchObject({
        todayUsd: expect.closeTo(billedUsd, 8),
        calls: bill.size,
        skippedLines: 0,
      });
    },
  );

  test('a process killed mid-call loses no row and blocks no one', async () => {
    const { server, bill, start, rows, settled, report } = await setUp(provider, 10);
    const victim = await start('stalled', 1);
    const others = await Promise.all(NAMES.slice(1).map((name) => start(name, 50)));
    void victim.run();
    await once(server, 'stalled');
    const running = Promise.all(others.map((asker) => asker.run()));
    victim.child.kill('SIGKILL');
    await victim.exited;
    // At once, and not only when the reservation's lease runs out.
    expect((await report()).abandoned.calls).toBe(1);

    expect(await running).toEqual(Array.from(others, () => ({ answered: 50, refused: 0 })));
    expect(settled()).toEqual(bill);
    const heldUsd = rows().find((row) => row.question === 'stalled-0')!.heldUsd ?? 0;
    expect(heldUsd > 0).toBe(provider === 'openai');
    expect(await report()).toMatchObject({
      todayUsd: expect.closeTo(sum([...bill.values()]) + heldUsd, 8),
      calls: 151,
      open: { calls: 0 },
      skippedLines: 0,
    });
  });
});
