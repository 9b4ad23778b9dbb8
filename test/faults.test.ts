// A short stretch of the fault run, and proof that its counts can be other than zero.
import { expect, onTestFinished, test } from 'vitest';
import { NODE } from '#harness';
import { openFixture } from '../scripts/faults/fixture.ts';
import { playRound } from '../scripts/faults/round.ts';

async function fixture(backend, latency?) {
  const opened = await openFixture({ backend, server: 'simulated', api: 35, latency, node: NODE });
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

test('with phone timings, replies wait for the end of a transition', async () => {
  const round = { seed: 5, calls: 6, faultNames: [], mix: 'transitions' } as const;
  const outcome = await playRound(await fixture('agent', 'usb'), round);
  expect(countsIn(outcome), JSON.stringify(outcome.findings)).toEqual([]);
  expect(outcome.tally['replies about a transition']).toBeGreaterThan(2);
});

test('a server that answers without waiting for the app is caught', async () => {
  const honest = await fixture('agent', 'usb');
  let actions = 0;
  const call = async (tool, args, signal) => {
    if (tool !== 'tap' && tool !== 'press_key') return honest.call(tool, args, signal);
    const { ok, text } = await honest.call(tool, { ...args, reply: 'none' }, signal);
    if (!ok) return { ok, text };
    // The reply of a server that reads too early: the same screen, or one with nothing on it yet.
    const early = ++actions % 2 ? 'unchanged' : 'changed, settled in 9 ms\ndisplay 0 412x916';
    return { ok, text: `did it: ${early}` };
  };
  const round = { seed: 5, calls: 4, faultNames: [], mix: 'transitions' } as const;
  expect(countsIn(await playRound({ ...honest, call }, round))).toEqual(
    expect.arrayContaining(['false unchanged', 'transitions called settled']),
  );
});
