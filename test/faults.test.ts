// A short stretch of the fault run, and proof that its counts can be other than zero.
import { expect, onTestFinished, test } from 'vitest';
import { NODE } from '#harness';
import { openFixture } from '../scripts/faults/fixture.ts';
import { playRound } from '../scripts/faults/round.ts';

async function fixture(backend) {
  const opened = await openFixture({ backend, server: 'simulated', api: 35, node: NODE });
  onTestFinished(opened.close);
  return opened;
}
const countsIn = ({ findings }) => findings.map(({ count }) => count);

test.each(['adb', 'agent'])('faults do no harm on %s', { timeout: 180_000 }, async (backend) => {
  const outcome = await playRound(await fixture(backend), { seed: 1, calls: 50, faultEvery: 2 });
  expect(countsIn(outcome), JSON.stringify(outcome.findings)).toEqual([]);
  expect(outcome.tally.landings).toBeGreaterThan(5);
});

test('a server that taps twice, or only says that it tapped, is caught', async () => {
  const honest = await fixture('agent');
  let taps = 0;
  const call = async (tool, args, signal) => {
    if (tool !== 'tap') return honest.call(tool, args, signal);
    if (++taps % 2) return { ok: true, text: 'tapped it: changed' };
    await honest.phone.shell('input tap 400 900');
    return honest.call(tool, args, signal);
  };
  const outcome = await playRound({ ...honest, call }, { seed: 1, calls: 30, faultNames: [] });
  expect(countsIn(outcome)).toEqual(expect.arrayContaining(['wrong taps', 'false successes']));
});
