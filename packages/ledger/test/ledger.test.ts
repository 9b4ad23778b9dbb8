import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { Ledger, ledgerFromEnv, type LedgerOptions } from '@thumbwright/ledger';
import * as fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';

const folder = mkdtempSync(join(tmpdir(), 'ledger-'));
afterAll(() => rmSync(folder, { recursive: true }));

const NOON = Date.parse('2026-03-01T12:00:00Z');
let files = 0;

/** `another` opens the same file, as a second process would. */
function setUp(options: Partial<LedgerOptions> = {}) {
  const path = join(folder, `${files++}.jsonl`);
  const clock = { time: NOON };
  const another = () => new Ledger({ path, now: () => clock.time, ...options });
  return { path, clock, another, ledger: another() };
}

const call = (estimateUsd: number | null, model = 'm') => ({
  estimateUsd,
  provider: 'p',
  model,
  question: 'Is it red?',
});

async function spend(ledger: Ledger, estimateUsd: number | null, costUsd: number | null) {
  return (await ledger.reserve(call(estimateUsd))).settle({ costUsd, answer: 'yes' });
}

const plainRow = (costUsd: unknown, timestamp = '2026-03-01T08:00:00.000Z') =>
  JSON.stringify({ timestamp, question: 'Größe?', answer: '大', costUsd });

const stillWaits = (work: Promise<unknown>) =>
  Promise.race([work.then(() => false), pause(150, true)]);

describe('a price that is unknown', () => {
  const refusal = {
    code: 'SPEND_CAP',
    message: expect.stringContaining('price of "m" is unknown'),
  };

  test('is refused from the first call, even if the model was once free', async () => {
    const { ledger } = setUp();
    await spend(ledger, 0, 0);
    const unpriced = { ...call(null), missingPrice: 'MY_PRICE' };
    await expect(ledger.reserve(unpriced)).rejects.toMatchObject({
      ...refusal,
      hint: expect.stringMatching(/MY_PRICE.*VISION_MAX_CALLS/),
    });
    expect((await ledger.report()).calls).toBe(1);
  });

  test('is refused in every process once a reply has not named it', async () => {
    const { ledger, another } = setUp();
    expect(await spend(ledger, null, null)).toEqual({
      costUsd: null,
      todayUsd: 0,
      uncountedCalls: 1,
    });
    await expect(another().reserve(call(null))).rejects.toMatchObject(refusal);
    await ledger.reserve(call(null, 'other'));
  });

  test('is refused for the day after three failures that may have been billed', async () => {
    const { ledger, clock } = setUp();
    for (const costUsd of [0, 0, 0, null, null, null])
      await (await ledger.reserve(call(null))).settle({ costUsd, error: 'no answer' });
    await expect(ledger.reserve(call(null))).rejects.toMatchObject(refusal);
    clock.time += 86_400_000;
    await ledger.reserve(call(null));
  });

  test('is capped when a model that was taken for free names a cost', async () => {
    const { ledger, another } = setUp({ capUsd: 0.25 });
    await spend(ledger, 0, 0.1);
    await spend(another(), 0, 0.1);
    await expect(another().reserve(call(0))).rejects.toMatchObject({ code: 'SPEND_CAP' });
  });
});

describe('the cap', () => {
  test('a call counts at its estimate, then at its cost', async () => {
    const { ledger, another, path } = setUp();
    const reservation = await ledger.reserve({ ...call(0.5), session: 's1' });
    expect(await another().report()).toMatchObject({ todayUsd: 0.5, open: { calls: 1, usd: 0.5 } });
    const outcome = { costUsd: 0.1, answer: 'yes', screenshot: 'f1.png' };
    expect(await reservation.settle(outcome)).toEqual({ costUsd: 0.1, todayUsd: 0.1 });
    await reservation.settle({ costUsd: 9 });
    expect(await another().report()).toMatchObject({ todayUsd: 0.1, remainingUsd: 1.9, calls: 1 });

    const lines = readFileSync(path, 'utf8').trimEnd().split('\n');
    const shared = { v: 1, timestamp: '2026-03-01T12:00:00.000Z', question: 'Is it red?' };
    expect(lines.map((line) => JSON.parse(line))).toMatchObject([
      { ...shared, type: 'reserve', estimateUsd: 0.5, session: 's1' },
      { ...shared, type: 'settle', ...outcome },
    ]);
  });

  test('refuses what does not fit, with the figures, and writes nothing for it', async () => {
    const { ledger, path } = setUp({ capUsd: 0.3 });
    await spend(ledger, 0.1, 0.1);
    await spend(ledger, 0.1, 0.1);
    await ledger.reserve(call(0.1));
    const before = readFileSync(path, 'utf8');
    await expect(ledger.reserve(call(0.01))).rejects.toMatchObject({
      code: 'SPEND_CAP',
      message: expect.stringMatching(/\$0.3000 \(\$0.1000 of it held.*\$0.3000.*\$0.0100/),
      hint: expect.stringContaining('VISION_SESSION_CAP_USD'),
    });
    expect(readFileSync(path, 'utf8')).toBe(before);
  });

  test('a cap of zero allows only free calls', async () => {
    const { ledger } = setUp({ capUsd: 0 });
    await expect(ledger.reserve(call(null))).rejects.toMatchObject({ code: 'SPEND_CAP' });
    expect(await spend(ledger, 0, 0)).toEqual({ costUsd: 0, todayUsd: 0 });
  });

  test('ledgers that claim at once get exactly what fits', async () => {
    const { another } = setUp({ capUsd: 0.5 });
    const claims = await Promise.allSettled(
      Array.from({ length: 20 }, () => another().reserve(call(0.1))),
    );
    expect(claims.filter((claim) => claim.status === 'fulfilled')).toHaveLength(5);
    expect(await another().report()).toMatchObject({ todayUsd: 0.5, calls: 5, skippedLines: 0 });
  });

  test('an unknown cost is recorded as unknown and counts at its estimate', async () => {
    const { ledger } = setUp();
    expect(await spend(ledger, 0.2, null)).toEqual({ costUsd: null, todayUsd: 0.2 });
    expect(await spend(ledger, 0.2, NaN)).toEqual({ costUsd: null, todayUsd: 0.4 });
    expect(await ledger.report()).toMatchObject({ calls: 2, unknownCostCalls: 2 });
  });

  test('an abandoned reservation counts until the UTC day ends', async () => {
    const { ledger, clock } = setUp();
    const reservation = await ledger.reserve(call(0.7));
    clock.time = Date.parse('2026-03-01T23:59:59.999Z');
    expect(await ledger.report()).toMatchObject({ todayUsd: 0.7, abandoned: { calls: 1 } });
    clock.time += 1;
    await reservation.settle({ costUsd: 0.6 });
    expect(await ledger.report()).toMatchObject({ date: '2026-03-02', todayUsd: 0, calls: 0 });
  });

  test('the limit on calls stops those whose cost is never known', async () => {
    const { ledger } = setUp({ maxCalls: 2 });
    await spend(ledger, null, null);
    await spend(ledger, null, null);
    await expect(ledger.reserve(call(null))).rejects.toMatchObject({
      code: 'SPEND_CAP',
      hint: expect.stringContaining('VISION_MAX_CALLS'),
    });
  });

  test('any run of calls gives every reader the same total, within the cap', async () => {
    const step = fc.record({
      cents: fc.integer({ min: 1, max: 40 }),
      end: fc.constantFrom('cheap', 'unknown', 'open'),
    });
    await fc.assert(
      fc.asyncProperty(fc.array(step, { maxLength: 12 }), async (steps) => {
        const { ledger, another } = setUp({ capUsd: 1 });
        const rivals = [ledger, another()];
        let total = 0;
        for (const [index, { cents, end }] of steps.entries()) {
          const held = await rivals[index % 2]!.reserve(call(cents / 100)).catch(() => undefined);
          expect(held !== undefined).toBe(total + cents <= 100);
          if (!held) continue;
          if (end !== 'open') await held.settle({ costUsd: end === 'cheap' ? 0.01 : null });
          total += end === 'cheap' ? 1 : cents;
        }
        for (const reader of [...rivals, another()]) {
          expect((await reader.report()).todayUsd).toBe(total / 100);
        }
      }),
      { numRuns: 25 },
    );
  });
});

describe('calls without an estimate', () => {
  test('go one at a time until a cost is known, then hold the highest cost', async () => {
    const { ledger, another } = setUp();
    await (await ledger.reserve(call(null))).settle({ costUsd: 0, error: 'HTTP 429' });
    const first = await ledger.reserve(call(null));
    const second = another().reserve(call(null));
    expect(await stillWaits(second)).toBe(true);
    await first.settle({ costUsd: 0.03 });
    await (await second).settle({ costUsd: 0.01 });
    await Promise.all([ledger.reserve(call(null)), ledger.reserve(call(null))]);
    expect((await ledger.report()).open).toEqual({ calls: 2, usd: 0.06 });
  });

  test('take turns again near the cap, where a low guess could pass it', async () => {
    const { ledger } = setUp({ capUsd: 0.1 });
    await spend(ledger, null, 0.01);
    const first = await ledger.reserve(call(null));
    const second = ledger.reserve(call(null));
    const refusal = second.catch((error: unknown) => error);
    expect(await stillWaits(second)).toBe(true);
    await first.settle({ costUsd: 0.2 });
    expect(await refusal).toMatchObject({ code: 'SPEND_CAP' });
  });

  test('run side by side when the model never names a cost', async () => {
    const { ledger } = setUp({ maxCalls: 10 });
    await spend(ledger, null, null);
    await Promise.all([ledger.reserve(call(null)), ledger.reserve(call(null))]);
    expect((await ledger.report()).open).toEqual({ calls: 2, usd: 0 });
  });

  test('stop waiting on cancellation, and when the reservation is abandoned', async () => {
    const { ledger, clock } = setUp();
    await ledger.reserve(call(null));
    const cancelled = ledger.reserve(call(null), AbortSignal.timeout(30));
    await expect(cancelled).rejects.toMatchObject({ code: 'CANCELLED' });
    clock.time += 46_000;
    await ledger.reserve(call(null));
    expect(await ledger.report()).toMatchObject({ open: { calls: 1 }, abandoned: { calls: 1 } });
  });
});

describe('alerts', () => {
  test('follow what is normal for the model', async () => {
    const { ledger } = setUp();
    expect((await spend(ledger, 0.02, 0.006)).alert).toBeUndefined();
    expect((await spend(ledger, 0.02, 0.007)).alert).toBeUndefined();
    expect((await spend(ledger, 0.02, 0.019)).alert).toMatch(/\$0.0190.*usually costs \$0.0070/);
    const dearer = await ledger.reserve(call(0.2, 'other'));
    expect((await dearer.settle({ costUsd: 0.1 })).alert).toBeUndefined();
  });

  test('fire above the threshold that the user set, not at it', async () => {
    const { ledger } = setUp({ alertUsd: 0.002 });
    expect((await spend(ledger, 0.02, 0.002)).alert).toBeUndefined();
    expect((await spend(ledger, 0.02, 0.0021)).alert).toContain('VISION_ALERT_USD');
  });
});

describe('the file', () => {
  test('reads plain rows, however an editor saved them', async () => {
    const { ledger, path } = setUp();
    const rows = [
      plainRow(0.1),
      plainRow(null),
      plainRow('0.2'),
      plainRow(5, '2026-03-01T01:00:00+02:00'),
      '',
      'not json',
      plainRow(-3),
      plainRow(7, '01/03/2026'),
      plainRow(0.4, '2026-03-01 23:30:00'),
    ];
    writeFileSync(path, `\ufeff${rows.join('\r\n')}`);
    const expected = { todayUsd: 0.7, calls: 4, unknownCostCalls: 1, skippedLines: 3 };
    expect(await ledger.report()).toMatchObject(expected);
    expect((await spend(ledger, 0.1, 0.1)).todayUsd).toBe(0.8);
  });

  test('a line torn at any byte loses no later row', async () => {
    const sample = setUp();
    await spend(sample.ledger, 0.5, 0.25);
    const whole = readFileSync(sample.path);
    const torn = Buffer.from(plainRow(1));
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 1, max: torn.length - 1 }), async (length) => {
        const { ledger, another, path } = setUp();
        writeFileSync(path, torn.subarray(0, length));
        expect(await ledger.report()).toMatchObject({ todayUsd: 0, skippedLines: 1 });
        await spend(ledger, 0.5, 0.1);
        // A writer that checked for a torn line just before this one appeared.
        appendFileSync(path, Buffer.concat([torn.subarray(0, length), whole]));
        for (const reader of [ledger, another()]) {
          expect(await reader.report()).toMatchObject({
            todayUsd: 0.35,
            calls: 2,
            skippedLines: 2,
          });
        }
      }),
      { numRuns: 30 },
    );
  });

  test('a row caught half written is read once it is whole', async () => {
    const { ledger, path } = setUp();
    writeFileSync(path, plainRow(0.1).slice(0, 30));
    await ledger.report();
    appendFileSync(path, `${plainRow(0.1).slice(30)}\n`);
    expect(await ledger.report()).toMatchObject({ todayUsd: 0.1, skippedLines: 0 });
  });

  test('follows a file that is replaced or deleted', async () => {
    const { ledger, path } = setUp();
    await spend(ledger, 0.5, 0.5);
    writeFileSync(path, `${plainRow(0.01)}\n`.repeat(20));
    expect((await ledger.report()).todayUsd).toBe(0.2);
    const reservation = await ledger.reserve(call(0.5));
    rmSync(path);
    expect((await reservation.settle({ costUsd: 0.3 })).todayUsd).toBe(0.3);
  });

  test('reads 100,000 rows once, and after that only what is new', async () => {
    const { ledger, another, path } = setUp();
    writeFileSync(path, `${plainRow(0.00001)}\n`.repeat(100_000));
    expect(await ledger.report()).toMatchObject({ todayUsd: 1, calls: 100_000 });
    // Only a reader that starts from the top can notice a change to the first row.
    writeFileSync(path, 'x', { flag: 'r+' });
    await spend(ledger, 0.5, 0.5);
    expect((await ledger.report()).calls).toBe(100_001);
    expect((await another().report()).calls).toBe(100_000);
  });

  test.each([
    ['UTF-16', Buffer.from(`\ufeff${plainRow(1)}\n`, 'utf16le')],
    ['one JSON object a line', `[${plainRow(1)}]`],
    ['one JSON object a line', JSON.stringify(JSON.parse(plainRow(1)), null, 2)],
    ['newer version', '{"v":2,"timestamp":"2026-03-01T08:00:00Z","cents":150}\n'],
  ])('allows no call when it cannot count the spend: %s', async (cause, content) => {
    const { ledger, path } = setUp();
    writeFileSync(path, content);
    await expect(ledger.reserve(call(0.1))).rejects.toMatchObject({
      code: 'STORAGE_FAILED',
      message: expect.stringContaining(cause),
    });
  });

  test('allows no call when it cannot be written, but keeps an answer that is paid for', async () => {
    const parent = join(folder, 'parent');
    const ledger = new Ledger({ path: join(parent, 'ledger.jsonl') });
    const reservation = await ledger.reserve(call(0.1));
    rmSync(parent, { recursive: true });
    writeFileSync(parent, '');
    expect((await reservation.settle({ costUsd: 0.01 })).alert).toContain('cannot be written');
    await expect(ledger.reserve(call(0.1))).rejects.toMatchObject({ code: 'STORAGE_FAILED' });
  });
});

describe('ledgerFromEnv', () => {
  test('has defaults, and reads each variable', async () => {
    expect(await ledgerFromEnv({ VISION_ALERT_USD: ' ' }, folder).report()).toMatchObject({
      path: join(folder, 'ledger.jsonl'),
      capUsd: 2,
      alertUsd: undefined,
      maxCalls: undefined,
    });
    const env = { VISION_SESSION_CAP_USD: '$5.00', VISION_ALERT_USD: '.01', VISION_MAX_CALLS: '0' };
    const ledger = ledgerFromEnv({ ...env, VISION_LOG_PATH: 'a/b.jsonl' }, folder);
    const expected = { path: join(folder, 'a', 'b.jsonl'), capUsd: 5, alertUsd: 0.01, maxCalls: 0 };
    expect(await ledger.report()).toMatchObject(expected);
    const atHome = ledgerFromEnv({ VISION_LOG_PATH: '~/no-such-ledger.jsonl' }, folder);
    expect((await atHome.report()).path).toBe(join(homedir(), 'no-such-ledger.jsonl'));
  });

  test.each([
    ['VISION_SESSION_CAP_USD', '2,50'],
    ['VISION_SESSION_CAP_USD', 'Infinity'],
    ['VISION_ALERT_USD', '-1'],
    ['VISION_MAX_CALLS', '1.5'],
  ])('refuses %s=%s', (name, value) => {
    expect(() => ledgerFromEnv({ [name]: value }, folder)).toThrow(
      expect.objectContaining({ code: 'BAD_CONFIG', message: `${name} is "${value}"` }),
    );
  });
});
