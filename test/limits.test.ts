// The limits of docs/limits.md that no other test meets.
import { parseDump, readTree } from '@thumbwright/ui-tree';
import { expect, test } from 'vitest';
import { serve } from '#harness';
import { folderWith } from './suites.ts';

const text = (at) => `<node text="Row ${at}" bounds="[0,${at * 10}][100,${at * 10 + 10}]"/>`;
const wide = (nodes) =>
  `<hierarchy>${Array.from({ length: nodes }, (_, at) => text(at)).join('')}</hierarchy>`;
const deep = (levels) =>
  `<hierarchy>${'<node bounds="[0,0][100,100]">'.repeat(levels - 1)}${text(0)}${'</node>'.repeat(levels - 1)}</hierarchy>`;

test('a tree is read whole up to its limits, and refused past them', () => {
  expect(readTree(parseDump(wide(20_000))).elements).toHaveLength(20_000);
  expect(readTree(parseDump(deep(500))).elements).toMatchObject([{ label: 'Row 0' }]);
  expect(() => parseDump(wide(21_000))).toThrow('over 20000 nodes');
  expect(() => parseDump(deep(5000))).toThrow('nested too deeply');
});

test('text, targets, batches and suites past their limits never reach the device', async () => {
  const root = folderWith({ 'huge/cases.csv': Buffer.alloc(20_000_001, 'a') });
  const { fails, phone } = await serve({ flags: ['--profile', 'suite', '--host-root', root] });
  await fails('BAD_ARGUMENT', 'type_text', { text: 'a'.repeat(10_001) });
  await fails('BAD_TARGET', 'tap', { target: 'a'.repeat(4001) });
  await fails('BAD_ARGUMENT', 'batch', { steps: Array(101).fill({ tool: 'press_key', key: 'A' }) });
  expect(await fails('BAD_SUITE', 'run_suite', { path: 'huge' })).toContain('over 20 MB');
  const loop = { keyword: 'Run Loop', params: ['Any', '10001'] };
  expect(await fails('BAD_SUITE', 'run_keyword', loop)).toContain('at most 10000');
  expect(phone.events).toEqual([]);
});
