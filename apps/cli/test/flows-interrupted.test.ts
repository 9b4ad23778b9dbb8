// Flows that do not simply run to their end: cancelled, without their device, or very long.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { flow, flowServer, writeFiles } from '../../../test/flows.ts';

const WAIT = 'extendedWaitUntil: { visible: Nowhere, timeout: 60000, optional: true }';
const HOLD = `- touchDown: { point: "50%,80%" }\n- ${WAIT}`;
const PATIENT = { timeout: 30_000 };
const touchesOf = ({ events }) =>
  events.filter(({ type }) => type === 'touch').map(({ action }) => action);
const untilHeld = (phone) => expect.poll(() => touchesOf(phone), PATIENT).toContain('down');

test('a cancel over MCP lifts a held finger, and a long loop lists only some of its steps', async () => {
  const { call, run, root, phone } = await flowServer();
  const path = writeFiles({ 'a.yaml': flow(HOLD, 'onFlowComplete: [back]') }, join(root, 'held'));
  const stop = new AbortController();
  const called = call('run_suite', { path, screenshots: 'none' }, { signal: stop.signal });
  await untilHeld(phone);
  stop.abort();
  await expect(called).rejects.toThrow();
  const junit = () => readFileSync(join(path, 'execution_output/junit.xml'), 'utf8');
  await expect.poll(junit, PATIENT).toContain('the run was interrupted');
  expect(junit()).not.toContain('onFlowComplete');
  await expect.poll(() => touchesOf(phone), { timeout: 10_000 }).toEqual(['down', 'cancel']);

  const long = await run(`
- repeat:
    times: 600
    commands: [assertTrue: true, assertTrue: { condition: false, optional: true }]
- assertTrue: false`);
  const [{ steps, unlisted_steps: unlistedSteps }] = long.cases;
  expect(steps.length).toBeLessThan(700);
  expect(steps.length + unlistedSteps).toBe(1202);
  expect([steps[0].notes, steps.at(-1).status]).toEqual([['600 rounds'], 'failed']);
  expect(long.text).toContain(`${unlistedSteps} steps of long loops`);
});

test('a lost device is neither forgiven nor tried again, and another takes the other flows', async () => {
  const { run, phone, simulator } = await flowServer({ devices: [{}, {}] });
  const files = {
    'config.yaml': 'executionOrder: { flowsOrder: [a, b] }',
    'a.yaml': flow(`- retry: { commands: [touchDown: { point: "50%,80%" }, ${WAIT}] }`),
    'b.yaml': flow('- back'),
    'c.yaml': flow('- assertTrue: true'),
  };
  const running = run(files, { retries: 2, devices: ['simulator', 'simulator-2'] });
  await untilHeld(phone);
  simulator.unplug('simulator');
  const { cases, text } = await running;
  expect(text).toMatch(/^NO_DEVICE/);
  expect(cases).toMatchObject([
    { status: 'failed', no_device: true, retried: [] },
    { status: 'skipped', reason: 'the device was lost' },
    { status: 'passed', device: 'simulator-2' },
  ]);
});
