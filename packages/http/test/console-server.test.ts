import { appendFileSync, mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { scratch } from '#harness';
import { InputQueue } from '../src/console/input-queue.ts';
import { TraceTail } from '../src/console/trace-tail.ts';

const place = { device: 'phone', display: 0 };
const line = (tool, more = {}) =>
  `${JSON.stringify({ version: 1, time: new Date().toISOString(), tool, args: {}, durationMs: 1, ...more })}\n`;

test('on a slow device, a drag keeps its ends and never jumps, and typing keeps every letter', async () => {
  const strides = fc.array(fc.integer({ min: -60, max: 60 }), { minLength: 1, maxLength: 60 });
  const property = fc.asyncProperty(strides, fc.string(), async (moves, text) => {
    const calls = [];
    const queue = new InputQueue(
      { call: async (_tool, args) => (calls.push(args), {}) },
      { lateMs: 60_000 },
    );
    const send = (input) => queue.send(input, performance.now());
    let x = 5000;
    const touch = (action) => send({ type: 'touch', action, x, y: 0, ...place });
    await Promise.all([
      touch('down'),
      ...moves.map((stride) => ((x += stride), touch('move'))),
      touch('up'),
      ...Array.from(text, (letter) => send({ type: 'text', text: letter, ...place })),
    ]);
    const touches = calls.filter(({ action }) => action);
    expect(touches.map(({ action }) => action).join(' ')).toMatch(/^down( move)+ up$/);
    const xs = touches.slice(0, -1).map(({ target }) => Number(/\d+/.exec(target)[0]));
    expect([xs[0], xs.at(-1)]).toEqual([5000, x]);
    expect(xs.slice(1).every((next, at) => Math.abs(next - xs[at]) <= 120)).toBe(true);
    expect(calls.slice(touches.length).map((call) => call.text)).toEqual(text ? [text] : []);
  });
  await fc.assert(property);
});

test('a trace is followed through half-written lines, damage and being set aside', async () => {
  const home = scratch();
  const file = join(home, 'traces', 'one.jsonl');
  mkdirSync(join(home, 'traces'));
  const half = line('swipe', { summary: `é\u202e${'x'.repeat(5000)}` });
  appendFileSync(
    file,
    `${line('tap')}not json\n${line('new', { version: 2 })}${half.slice(0, 30)}`,
  );
  const traces = new TraceTail(home);
  onTestFinished(() => traces.close());
  const rows = [];
  const tools = () =>
    expect.poll(async () => (rows.push(...(await traces.next())), rows.map(({ tool }) => tool)), {
      timeout: 20_000,
    });
  await tools().toEqual(['tap']);
  appendFileSync(file, half.slice(30));
  await tools().toEqual(['tap', 'swipe']);
  expect(rows[1].summary).toMatch(/^é\ufffdx{398}…$/);
  renameSync(file, join(home, 'traces', 'one.1700000000000.jsonl'));
  appendFileSync(file, line('observe'));
  await tools().toEqual(['tap', 'swipe', 'observe']);
});
